use super::*;

#[test]
fn a_bad_file_is_refused_at_its_line_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("[honor]\ndrfit = 0.1", "did you mean `honor.drift`?"),
        ("[honor]\ndrift = true", "takes a number"),
        ("[honor]\ndrift = 7", "from 0 to 1"),
        ("[honor]\ndrift = 0,5", "not valid TOML"),
        ("[honor]\ngift = 'value /'", "broken formula in `honor.gift`"),
        ("[honor]\ngift = 'gold / 50'", "Its inputs are value"),
        ("[factions.fury]\nrun.turns = 5", "whole game"),
        ("[factions.furry]\nplayer = 'saint'", "did you mean `fury`?"),
        ("[factions.fury]\nplayer = 'siant'", "saint"),
        ("[[expect]]\nmetric = 'winrate.*'\nmin = 0.1", "did you mean `win_rate.*`?"),
        ("\n```toml", "code fence"),
        ("[honor]\ndrift = 0.5 // more", "starts with `#`"),
        ("[honor]\ndrift: 0.5", "`key = value`"),
        ("[honor]\ndrift = 0.5;", "without `;`"),
        ("\nkey,value,origin", "--rules"),
        ("\nextends = 'bad.toml'", "circle"),
        ("\nextends = 'gone.toml'", "neither a file nor built in"),
    ] {
        sandbox.write("bad.toml", text);
        for command in ["validate", "run"] {
            assert_mentions(&sandbox.refused(&[command, "bad.toml"]), &["error: ", "bad.toml:2:", cause]);
        }
    }
    assert_eq!(sandbox.list("."), ["bad.toml"]);
}

#[test]
fn an_unknown_key_in_a_flag_suggests_the_nearest() {
    let message = Sandbox::new().refused(&["run", "baseline", "--set", "honor.drif=0.1"]);
    assert_mentions(&message, &["--set honor.drif=0.1", "did you mean `honor.drift`?"]);
}

#[test]
fn a_missing_file_suggests_a_built_in_scenario() {
    assert_mentions(
        &Sandbox::new().refused(&["validate", "baselin"]),
        &["`baselin`", "did you mean `baseline`?"],
    );
}

#[test]
fn validate_reports_on_every_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "honor.drift = 2");
    sandbox.write("b.toml", "extends = 'baseline'\nhonor.drift = 0.02");
    sandbox.write("c.toml", "honour.drift = 0");
    let outcome = sandbox.run(&["validate", "a.toml", "b.toml", "c.toml"]);
    assert_eq!(
        (outcome.status, outcome.stdout.as_str()),
        (2, "b.toml: ok (1 key differs from the defaults)\n")
    );
    assert_mentions(
        &outcome.stderr,
        &["a.toml:1:", "c.toml:1:", "`factions.council.honor.drift` stays 0.03", "2 of 3"],
    );
}

#[test]
fn control_characters_in_a_file_or_its_name_never_reach_a_log() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "\"\\u001b[31m\\r\" = 1 # \u{9b}31m");
    let message = sandbox.refused(&["validate", "bad.toml", "gone\x1b[2J\x07.toml"]);
    assert_mentions(&message, &["unknown key", "gone\\u{1b}"]);
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

#[test]
fn every_built_in_scenario_is_valid_and_its_own_sheet_changes_nothing() {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/models");
    let roots = names_in(&models).into_iter().map(|model| models.join(model).join("scenarios"));
    let inside = |root: PathBuf| names_in(&root).into_iter().map(move |name| (root.clone(), name));
    let mut names: Vec<_> = roots.filter(|root| root.is_dir()).flat_map(inside).collect();
    assert!(!names.is_empty());
    while let Some((root, name)) = names.pop() {
        if let Some(name) = name.strip_suffix(".toml") {
            let sandbox = Sandbox::new();
            sandbox.write("rules.csv", sandbox.ok(&["rules", name, "--format", "csv"]));
            let [plain, with_sheet] = [&[][..], &["--rules", "rules.csv"]].map(|flags| {
                let outcome = sandbox.run(&[&["validate", name], flags].concat());
                (outcome.status, outcome.stdout, outcome.stderr)
            });
            assert_eq!((plain.0, &plain), (0, &with_sheet));
        } else if root.join(&name).is_dir() {
            names.extend(
                names_in(&root.join(&name)).iter().map(|inner| (root.clone(), format!("{name}/{inner}"))),
            );
        }
    }
}

#[test]
fn the_example_in_the_manual_is_valid() {
    let manual = include_str!("../../docs/scenarios.md");
    let example = manual.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("example.toml", example);
    let outcome = sandbox.run(&["validate", "example.toml"]);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
}

#[test]
fn values_that_would_label_a_row_without_being_played_are_refused() {
    let sandbox = Sandbox::new();
    for study in
        ["sweep baseline", "tune baseline --expect turns=1..2", "sensitivity baseline --metric turns"]
    {
        for (flags, cause) in [
            ("factions.fury.setup.honor=0..100 --vary factions.*.setup.honor=10..20", "`*` first"),
            ("setup.honor=0..100 --vary factions.*.setup.honor=10..20", "every faction has its own"),
            ("personas.sain.aggression=0..1", "did you mean `saint`?"),
            ("personas.hermit.aggression=0..1", "takes no part"),
        ] {
            assert_mentions(&sandbox.refused(&words(&format!("{study} --vary {flags}"))), &[cause]);
        }
    }
    for (values, cause) in [
        ("10-50", "10..50"),
        ("1,1.0,2", "twice, once as `1.0`"),
        ("0.5,1/2", "twice"),
        ("500,1,000", "comma in `1,000`"),
        ("500,800,1,200", "comma in `1,200`"),
    ] {
        assert_mentions(
            &sandbox.refused(&["sweep", "baseline", "--vary", &format!("setup.honor={values}")]),
            &[cause],
        );
    }
    sandbox.ok(&words(
        "sweep baseline --set run.turns=2 --games 2 --vary personas.hermit.land=0,1 --vary factions.*.player=saint \
         --vary factions.fury.player=villain,hermit --vary setup.honor=1,100",
    ));
}

#[test]
fn a_slip_in_a_saved_scenario_is_played_until_the_file_is_edited() {
    use sha2::{Digest, Sha256};

    let (sandbox, text) = (Sandbox::new(), "honor.gift = 'min(1,000, value)'\n");
    let digest = hex::encode(Sha256::digest(text));
    sandbox.write("old/scenario.toml", text);
    sandbox
        .write("old/manifest.json", serde_json::json!({ "files": { "scenario.toml": digest } }).to_string());
    sandbox.write("tuned.toml", "extends = 'old/scenario.toml'");
    assert_eq!(sandbox.ok(&words("eval honor.gift value=500 --scenario tuned.toml")), "0\n");
    let said = sandbox.ok(&words("run old/scenario.toml --set run.turns=1 --games 1 --out new"));
    assert_mentions(&said, &["old/scenario, seed 1"]);
    sandbox.ok(&words("validate new/scenario.toml"));
    sandbox.write("old/scenario.toml", format!("{text}run.turns = 9"));
    assert_mentions(&sandbox.refused(&words("validate old/scenario.toml")), &["comma in `1,000`"]);
}
