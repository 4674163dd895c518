//! Follows docs/tutorial.md, and checks what it says that the reader will see.

use super::*;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

fn blocks(language: &str) -> impl Iterator<Item = &str> {
    TUTORIAL.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_tutorial_leads_from_a_lopsided_game_to_a_gate_that_fails_when_the_fix_is_undone() {
    let sandbox = Sandbox::new();
    sandbox.write("short.toml", blocks("toml").next().unwrap());
    let mut last_screen = String::new();
    for line in blocks("sh").flat_map(str::lines) {
        let (command, status) = line.strip_suffix("  # fails").map_or((line, 0), |command| (command, 1));
        let outcome = sandbox.run(&words(command)[1..]);
        assert_eq!(outcome.status, status, "{command}\n{}{}", outcome.stdout, outcome.stderr);
        last_screen = outcome.stdout;
    }
    let row = |file: &str, metric: &str| {
        sandbox.rows(file).into_iter().find(|row| row["metric"] == metric).unwrap()
    };
    let number = |row: Row, column: &str| row[column].parse::<f64>().unwrap();

    assert!(number(row("first/summary.csv", "win_rate.council"), "ci_low") > 0.32);
    assert_eq!(row("cause/compare.csv", "win_rate.council")["significant"], "1");
    assert_eq!(row("cause/compare_causes.csv", "honor_cause.council.renown")["significant"], "1");
    assert!(sandbox.rows("fix/tune.csv").iter().all(|row| row["verdict"] == "met"));
    assert_mentions(&last_screen, &["win_rate.council", "factions.council.honor.gain_factor"]);
}
