//! Follows docs/positions.md, and saves positions as a user would.

use super::*;

const MANUAL: &str = include_str!("../../docs/positions.md");

fn blocks(language: &str) -> impl Iterator<Item = &str> {
    MANUAL.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn with_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("infamy.toml", blocks("toml").next().unwrap());
    sandbox
}

#[test]
fn the_manual_s_commands_work_and_a_saved_game_ends_as_it_did() {
    let sandbox = with_example();
    let screens: Vec<String> =
        blocks("sh").flat_map(str::lines).map(|line| sandbox.ok(&words(line)[1..])).collect();
    assert_mentions(&screens[0], &["turns 60 to 70", "Seat is fixed"]);
    for table in ["infamy/honor.csv", "infamy/relations.csv"] {
        let turns = sandbox.rows(table).into_iter().map(|row| row["turn"].parse::<u32>().unwrap());
        assert_eq!(turns.min(), Some(60), "{table}");
    }
    let fury = sandbox.rows("infamy/honor.csv").into_iter().find(|row| row["faction"] == "fury").unwrap();
    assert_eq!(fury["mean"].parse(), Ok(-90.0));
    assert_mentions(&sandbox.read("infamy/scenario.toml"), &["[start.pacts.council.fury]\nstatus = \"war\""]);

    let honor = sandbox.rows("honor/sweep.csv").into_iter().filter(|row| row["metric"] == "honor_final.fury");
    let honor: Vec<f64> = honor.map(|row| row["mean"].parse().unwrap()).collect();
    assert!(honor.len() == 3 && honor[0] < -40.0 && honor[2] > 40.0, "{honor:?}");

    let (whole, rest) = (sandbox.ok(&words("replay infamy --game 7")), screens.last().unwrap());
    assert_mentions(&whole, &["The position after turn 60", "fury and council are at war"]);
    assert_mentions(rest, &["The position after turn 65"]);
    let from_turn_66 = |text: &str| text[text.find("Turn 66").unwrap()..].to_owned();
    // A season's review gives trends since the last one that was told, and turning points are those of what was told.
    let is_of_the_game = |line: &&str| !line.contains("toward") && !line.starts_with("Turning point");
    let told = |text: &str| from_turn_66(text).lines().filter(is_of_the_game).collect::<String>();
    assert_eq!(told(&whole), told(rest));
}

#[test]
fn a_changed_position_is_a_changed_rule() {
    let sandbox = with_example();
    sandbox.write("peace.toml", "extends = \"infamy.toml\"\nstart.pacts.fury.council.status = \"peace\"");
    sandbox.ok(&words("compare infamy.toml peace.toml --games 4 --set run.turns=62 --out out"));
    let changed: Vec<String> =
        sandbox.rows("out/changed_keys.csv").iter().map(|row| row["key"].clone()).collect();
    assert_eq!(changed, ["start.pacts.council.fury.status"]);
}

#[test]
fn saving_loses_no_file_and_says_what_it_needs() {
    let sandbox = with_example();
    sandbox.write("notes.toml", "mine");
    let save = |rest: &str| sandbox.refused(&words(&format!("replay infamy.toml --game 0 {rest}")));
    assert_mentions(&save("--turn 61 --save notes.toml"), &["already exists", "--force"]);
    assert_mentions(&save("--turn 61 --save infamy.toml --force"), &["infamy.toml"]);
    assert_mentions(&save("--save new.toml"), &["--turn"]);
    assert_mentions(&save("--turn 61..62 --save new.toml"), &["one turn"]);
    assert_mentions(&save("--turn 70 --save new.toml"), &["ends in turn 70"]);
    assert_mentions(
        &sandbox.refused(&words("replay tribute --game 0 --turn 1 --save new.toml")),
        &["`tribute` cannot"],
    );
    assert_eq!(sandbox.list("."), ["infamy.toml", "notes.toml"]);
    assert_eq!(
        (&*sandbox.read("notes.toml"), Some(&*sandbox.read("infamy.toml"))),
        ("mine", blocks("toml").next())
    );

    sandbox.ok(&words("replay infamy.toml --game 0 --turn 61 --save notes.toml --force"));
    assert_mentions(&sandbox.read("notes.toml"), &["candlesim replay FILE --game 0", "turn = 61"]);
}
