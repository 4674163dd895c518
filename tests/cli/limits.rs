use super::*;

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn two_to_eight_factions_of_any_name_play_on_600_provinces() {
    const NAMES: [&str; 8] = ["élan", "東国", "राज्य", "params", "Fire", "fury", "sun-temple", "standing"];
    let sandbox = Sandbox::new();
    // A grid 30 wide and 20 high.
    let across =
        joined(600, |n| if n % 30 < 29 { format!("[{}, {}],", n + 1, n + 2) } else { String::new() });
    let down = joined(570, |n| format!("[{}, {}],", n + 1, n + 31));
    let homes = joined(8, |seat| format!("[{}],", 1 + 75 * seat));
    sandbox.write(
        "grid.toml",
        format!("[map]\nsectors = 1\nprovinces = 600\nborders = [{across}{down}]\nhomes = [{homes}]"),
    );
    for (count, turns) in [(2, 2000), (8, 40)] {
        let names = &NAMES[..count];
        let sets = format!("--set setup.factions={} --set run.turns={turns}", names.join(","));
        let no_early_end = "--set victory.honor=100000 --set victory.conquest_share=1";
        sandbox.ok(&words(&format!("run grid.toml --games 1 --out out --force {sets} {no_early_end}")));
        let game = &sandbox.rows("out/games.csv")[0];
        assert!(names.contains(&&*game["winner"]));
        assert!(game["turns"] == turns.to_string() || game["victory"] == "conquest", "{game:?}");
        let held: u32 =
            names.iter().map(|name| game[&format!("provinces_{name}")].parse::<u32>().unwrap()).sum();
        assert!(held > count as u32 && held <= 600, "{held}");
        sandbox.ok(&words("validate out/scenario.toml"));
    }
}

#[test]
fn a_scenario_past_a_limit_is_refused_in_few_words() {
    let sandbox = Sandbox::new();
    let long = "a".repeat(300_000);
    let doubling = |n: usize| format!("params.p{n} = 'p{0} + p{0}'\n", n + 1);
    for (text, cause) in [
        ("run.turns = 2001".into(), "from 1 to 2000"),
        ("map = { sectors = 26, provinces = 40 }".into(), "limit is 1024"),
        ("setup.factions = ['solo']".into(), "2 to 8 factions"),
        (format!("setup.factions = [{}]", joined(9, |n| format!("'f{n}',"))), "2 to 8 factions"),
        ("setup.factions = ['a b', 'c']".into(), "has ' '"),
        (format!("[personas.{}]", &long[..101]), "at most 100 characters"),
        (format!("factions.fury.player = '{long}'"), "at most 1000 characters"),
        (format!("map.borders = [[{}]]", "1,".repeat(10_001)), "at most 10000 items"),
        (format!("honor.gift = '{}1'", "1+".repeat(2000)), "at most 4000 characters"),
        (format!("honor.gift = '{}1'", "-".repeat(33)), "at most 32 levels"),
        (joined(101, doubling) + "params.p101 = 0", "more than 100 keys"),
        (joined(1001, |n| format!("params.p{n} = 1\n")), "at most 1000 params"),
        ("[[expect]]\nmetric = 'turns'\nmin = 1\n".repeat(1001), "at most 1000 expectations"),
        (
            format!("personas.'*'.plan.strategies = [{}]", "'spymaster',".repeat(10_000)),
            "every key written out",
        ),
        // Each key once held a copy of its table's name: 15 GB.
        (format!("[{long}]\n{}", joined(50_000, |n| format!("k{n}=1\n"))), "at most 500 characters"),
        (format!("'{}' = 1", "a.".repeat(400_000)), "at most 500 characters"),
    ] {
        sandbox.write("big.toml", text);
        let message = sandbox.refused(&words("validate big.toml"));
        assert_mentions(&message, &[cause]);
        assert!(message.len() < 1000, "{cause}: {} bytes", message.len());
    }
}

#[test]
fn params_that_each_use_the_next_twice_are_worked_out_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tree.toml",
        joined(99, |n| format!("params.p{n} = '(p{0} + p{0}) / 2'\n", n + 1)) + "params.p99 = 3",
    );
    assert_eq!(sandbox.ok(&words("eval params.p0 --scenario tree.toml")), "3\n");
}

/// Showing the place once took 56 bytes for each line of the file.
#[cfg(target_os = "linux")]
#[test]
fn a_mistake_far_down_a_sheet_is_shown_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("long.csv", format!("key,value{}honor.drift,9", "\n".repeat(8_000_000)));
    let script = "ulimit -v 300000; exec \"$0\" validate baseline --rules long.csv";
    let mut shell = Command::new("sh");
    shell.current_dir(sandbox.path(".")).args(["-c", script, env!("CARGO_BIN_EXE_candlesim")]);
    assert_mentions(&String::from_utf8_lossy(&shell.output().unwrap().stderr), &["long.csv:8000001:13"]);
}

#[test]
fn ranges_past_a_limit_are_refused() {
    let sandbox = Sandbox::new();
    for (command, cause) in [
        ("eval honor.gift value=0..1e300", "limit of 100000"),
        ("eval honor.gift value=1e17..100000000000000016", "step is too small"),
        ("eval honor.slaughter prisoners=1..1000 level=1..101", "limit of 100000"),
        ("sweep baseline --vary honor.drift=0..1:1e-300", "limit of 10000"),
        ("sweep baseline --vary run.turns=1..101 --vary setup.army=1..100", "10,000 points"),
        ("sweep baseline --vary run.turns=1..2 --games 1000000000", "1,000,000,000"),
    ] {
        assert_mentions(&sandbox.refused(&words(command)), &[cause]);
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused_at_its_limit() {
    use std::{io::Write, process::Stdio};

    let sandbox = Sandbox::new();
    for (command, limit) in [
        ("validate /dev/stdin", "1 MiB"),
        ("validate baseline --rules /dev/stdin", "16 MiB"),
        ("check baseline --baseline /dev/stdin", "16 MiB"),
    ] {
        let mut child =
            sandbox.command(&words(command)).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        while pipe.write_all(&[b'\n'; 1 << 16]).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &[limit]);
    }
}
