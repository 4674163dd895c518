use super::*;

#[test]
fn the_starter_is_valid_as_written_and_with_every_line_brought_to_life() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["init"]);
    assert_mentions(&sandbox.ok(&["validate", "scenario.toml"]), &["ok (0 keys differ"]);

    let starter = sandbox.read("scenario.toml");
    assert_mentions(&starter, &["\n# honor.drift = 0.01\n", "\n# [[expect]]\n"]);
    sandbox.write("all.toml", starter.replace("\n# ", "\n"));
    // The example of a param is the one difference.
    assert_mentions(&sandbox.ok(&["validate", "all.toml"]), &["ok (1 key differs"]);
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "# my work");
    assert_mentions(&sandbox.refused(&["init", "mine.toml"]), &["mine.toml", "--force"]);
    assert_mentions(
        &sandbox.refused(&["init", "mine.toml", "--force", "--model", "candelbre"]),
        &["`candlebre`?"],
    );
    assert_eq!(sandbox.read("mine.toml"), "# my work");
    sandbox.ok(&["init", "mine.toml", "--force"]);
    assert_mentions(&sandbox.read("mine.toml"), &["model = \"candlebre\""]);
}

#[test]
fn a_file_that_cannot_be_written_is_an_io_failure() {
    assert_eq!(Sandbox::new().run(&["init", "no/such/folder.toml"]).status, 4);
}
