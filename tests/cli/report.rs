//! `report` and `--report`. tests/browser/ checks what a browser makes of the page.

use std::{fs, io::Read};

use super::{Sandbox, assert_mentions, words};

const SHORT_RUN: &str = "run baseline --games 4 --set run.turns=4 --quiet --out out";
const BASE: &str = "murder.success.base";

fn after(line: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(line));
    sandbox
}

fn reported(line: &str) -> Sandbox {
    let sandbox = after(&format!("{line} --out out"));
    sandbox.ok(&["report", "out"]);
    sandbox
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// A file inside a folder's workbook.
fn part(sandbox: &Sandbox, folder: &str, name: &str) -> String {
    let file = fs::File::open(sandbox.path(folder).join("report.xlsx")).unwrap();
    let mut text = String::new();
    zip::ZipArchive::new(file).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn sheet_names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let workbook = part(sandbox, folder, "xl/workbook.xml");
    between(&workbook, "<sheet name=\"", "\"").into_iter().map(String::from).collect()
}

fn sheet(sandbox: &Sandbox, name: &str) -> String {
    let place = sheet_names(sandbox, "out").iter().position(|own| own == name).unwrap();
    part(sandbox, "out", &format!("xl/worksheets/sheet{}.xml", place + 1))
}

fn data(sandbox: &Sandbox, folder: &str) -> serde_json::Value {
    let html = sandbox.read(&format!("{folder}/report.html"));
    serde_json::from_str(between(&html, "type=\"application/json\">", "</script>")[0]).unwrap()
}

fn edit_manifest(sandbox: &Sandbox, edit: impl FnOnce(&mut serde_json::Value)) {
    let mut manifest = serde_json::from_str(&sandbox.read("out/manifest.json")).unwrap();
    edit(&mut manifest);
    sandbox.write("out/manifest.json", manifest.to_string());
}

/// The findings of a run in which the factions won these shares of so many games.
fn findings_for(sandbox: &Sandbox, rates: [f64; 5], games: u32) -> String {
    let names = ["fury", "castillar", "wizards", "council", "mourngrym"];
    let wins = names.iter().zip(rates).map(|(name, rate)| format!("win_rate.{name},{rate},0,1,{games}\n"));
    sandbox.write("out/summary.csv", format!("metric,mean,ci_low,ci_high,n\n{}", wins.collect::<String>()));
    sandbox.ok(&["report", "out"])
}

#[test]
fn a_faction_is_too_strong_only_beyond_the_luck_of_five() {
    let sandbox = after(SHORT_RUN);
    // One standard error at 1,000 games is 1.26 points. Alone, 2.1 of them would count; among five it takes 2.6.
    let unclear = findings_for(&sandbox, [0.227, 0.193, 0.193, 0.193, 0.194], 1000);
    assert_mentions(&unclear, &["too few to tell"]);
    let clear = findings_for(&sandbox, [0.24, 0.2, 0.2, 0.2, 0.16], 1000);
    assert_mentions(&clear, &["fury is too strong.", "mourngrym is too weak."]);
    assert_mentions(&findings_for(&sandbox, [0.2; 5], 10_000), &["No faction is too strong or too weak."]);
    // Somebody wins the first two games one time in five.
    assert_mentions(&findings_for(&sandbox, [1.0, 0.0, 0.0, 0.0, 0.0], 2), &["too few to tell"]);
}

#[test]
fn the_levels_show_pinned_chances_and_success_by_level() {
    let sandbox = after(SHORT_RUN);
    let columns = "mission,faction,attempts,successes,caught,success_rate,ci_low,ci_high,mean_chance";
    sandbox.write("out/missions.csv", format!("{columns}\nsnoop,all,40,30,0,0.75,0.6,0.9,0.75\n"));
    let levels = "mission,level,attempts,successes,success_rate,ci_low,ci_high,mean_chance,at_zero,at_one\n\
                  snoop,0,20,10,0.5,0.3,0.7,0.5,0,0\nsnoop,3,20,20,1,0.8,1,1,0,20\n";
    sandbox.write("out/mission_levels.csv", levels);
    assert_mentions(&sandbox.ok(&["report", "out"]), &["The chance of “snoop” is often pinned at 100%."]);

    let data = data(&sandbox, "out");
    let figure = data["figures"].as_array().unwrap().iter().find(|figure| figure["id"] == "mission-levels");
    let chart = &figure.unwrap()["views"][0]["panels"][0]["chart"];
    assert_eq!(chart["columns"], serde_json::json!(["0", "3"]));
    assert_eq!([&chart["cells"][0]["value"], &chart["cells"][1]["value"]], [0.5, 1.0]);
}

#[test]
fn factions_thresholds_and_bands_come_from_the_folder() {
    let sandbox = Sandbox::new();
    let rules =
        "extends = 'duel'\nhonor.levels.second.from = 7\nrelations.bands.kindly.from = 33\nrun.turns = 3";
    sandbox.write("mine.toml", rules);
    sandbox.ok(&words("run mine.toml --games 2 --out first"));
    fs::remove_file(sandbox.path("mine.toml")).unwrap();
    fs::rename(sandbox.path("first"), sandbox.path("moved")).unwrap();
    sandbox.ok(&["report", "moved"]);
    assert_mentions(
        &sandbox.read("moved/report.html"),
        &[r#""label":"Honorable Lord","from":7.0,"to":81.0"#, r#""label":"kindly","from":33.0,"to":62.0"#],
    );
}

fn figure(data: &serde_json::Value, id: &str) -> String {
    data["figures"].as_array().unwrap().iter().find(|figure| figure["id"] == id).expect(id).to_string()
}

#[test]
fn a_scenarios_own_missions_causes_and_victories_are_drawn_and_judged() {
    let sandbox = Sandbox::new();
    let rules = "extends = 'own-rules'\nrun.turns = 12\nsetup.research.espionage = 4\nsetup.gold = 4000
        actions.poison_well.cost = 1\nactions.poison_well.success = ['rival.gold -= 300', 'me.gold += 300']
        triggers.war_weariness.when = 1\nvictories.league = { when = 'game.turn >= 10', turns = 1 }";
    sandbox.write("mine.toml", rules);
    sandbox.ok(&words("run mine.toml --games 3 --out out"));
    assert_mentions(&sandbox.ok(&["report", "out"]), &["“league”"]);
    let data = data(&sandbox, "out");
    for id in ["missions", "mission-payoffs", "actions"] {
        assert_mentions(&figure(&data, id), &["poison well"]);
    }
    assert_mentions(&figure(&data, "honor-causes"), &["war weariness"]);
    assert_mentions(
        &figure(&data, "length"),
        &[r#""name":"league","values":[0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,1.0]"#],
    );
}

#[test]
fn the_leader_is_judged_halfway_and_missions_are_ranked_by_payoff() {
    let sandbox = after(SHORT_RUN);
    let leaders = "1,90,80,0.25,0.1,0.4\n2,90,80,0.5,0.4,0.6\n3,90,80,0.75,0.6,0.9\n";
    sandbox.write(
        "out/leaders.csv",
        format!("turn,games,games_led,win_rate,ci_low,ci_high\n0,90,0,,,\n{leaders}"),
    );
    let columns = sandbox.read("out/mission_payoffs.csv").lines().next().unwrap().to_owned();
    let row =
        |mission, attempts, payoff| format!("{mission},all,{attempts},0,0,0,0,0,0,0,0,1,1,1,{payoff}\n");
    let rows =
        [row("demolish", 50, "0.5,0.4,0.6"), row("subvert", 9, "90,80,99"), row("steal_gold", 50, "7,6,8")];
    sandbox.write("out/mission_payoffs.csv", format!("{columns}\n{}", rows.concat()));
    let findings = sandbox.ok(&["report", "out"]);
    assert_mentions(&findings, &["The leader at turn 2, halfway", "wins 50", "“steal gold” pays best"]);
    let overlapping = rows.concat().replace("0.4,0.6", "0.4,6.5");
    sandbox.write("out/mission_payoffs.csv", format!("{columns}\n{overlapping}"));
    assert_mentions(&sandbox.ok(&["report", "out"]), &["No mission clearly pays best"]);
    let payoffs = figure(&data(&sandbox, "out"), "mission-payoffs");
    assert_eq!(
        between(&payoffs, r#""label":""#, "\"")[..4],
        ["breaks even", "subvert", "steal gold", "demolish"]
    );
}

#[test]
fn a_scenarios_own_metrics_open_the_page_and_one_without_cases_is_pointed_out() {
    let sandbox = Sandbox::new();
    let rules = "extends = 'tribute'\n[metrics.seven]\nabout = 'a week'\nvalue = 7
        [metrics.none]\nwhere = 'ai_power < 0'\nvalue = 'paid'";
    sandbox.write("asked.toml", rules);
    sandbox.ok(&words("run asked.toml --games 20 --out out"));
    assert_mentions(&sandbox.ok(&["report", "out"]), &["“seven” is 7", "“none” has no cases."]);
    let first = &data(&sandbox, "out")["figures"][0];
    assert_eq!([&first["id"], &first["views"][0]["panels"][0]["title"]], ["own-metrics", "A week"]);
}

/// Also that every column of every table is explained.
#[cfg(unix)]
#[test]
fn the_command_in_each_report_gives_the_same_results() {
    let sandbox = Sandbox::new();
    sandbox.write("aim.toml", "model = 'murder'\n[[expect]]\nmetric = 'kill_rate'\nmax = 0.9");
    sandbox.ok(&words("check murder --baseline old/kept.toml --update --games 50"));
    let lines = [
        "run baseline --games 2 --trace 1 --set run.turns=3 --csv-dialect semicolon".into(),
        "run murder --games 5 --seed 9".into(),
        "run tribute --games 5 --shard 2/3".into(),
        "run baseline --games 1 --shard 1/9".into(),
        "run murder --games 1 --shard 1/9".into(),
        "run skirmish --games 1".into(),
        "run colony --games 1".into(),
        "compare murder --set-b run.seed=2 --games 9".into(),
        format!("sweep murder --vary {BASE}=1..90 --samples 3 --metric outcome.* --games 5"),
        format!("sensitivity murder --metric kill_rate --vary {BASE}=1..90 --samples 4 --games 4"),
        "sensitivity murder --metric kill_rate --vary murder.worth.* --method morris --samples 2 --games 2"
            .into(),
        format!("tune aim.toml --vary {BASE}=1..90 --expect career.slain=..0.9 --rounds 1 --games 64"),
        "exploit tribute --games 5".into(),
        "check murder --baseline old/kept.toml --games 50 --fail-fast".into(),
    ];
    for (number, line) in lines.iter().enumerate() {
        let folder = format!("out{number}");
        sandbox.ok(&words(&format!("{line} --out {folder} --report")));
        fs::copy(sandbox.path("old/kept.toml"), sandbox.path(&folder).join("kept.toml")).unwrap();
        let html = sandbox.read(&format!("{folder}/report.html"));
        let command = quick_xml::escape::unescape(between(&html, "<pre><code>", "</code>")[0]).unwrap();
        let script = command.replacen("candlesim", "\"$0\"", 1).replace(" --report", "");
        let mut shell = std::process::Command::new("sh");
        let ran =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_candlesim")]).current_dir(sandbox.path(&folder));
        assert!(ran.output().unwrap().status.success(), "{command}");
        let [first, again] = ["", "/again"].map(|inner| {
            let manifest = sandbox.read(&format!("{folder}{inner}/manifest.json"));
            serde_json::from_str::<serde_json::Value>(&manifest).unwrap()["fingerprint"].clone()
        });
        assert_eq!(first, again, "{line}, then {command}");

        for table in data(&sandbox, &folder)["tables"].as_array().unwrap() {
            assert_ne!(table["about"], "", "{}", table["name"]);
            for column in table["listing"]["columns"].as_array().into_iter().flatten() {
                let is_key = column["name"].as_str().unwrap().contains('.');
                let is_unknown = column["about"].as_str().unwrap().starts_with("The value given to this key");
                assert_eq!(is_unknown, is_key, "{} of {}", column["name"], table["name"]);
            }
        }
    }
}

#[test]
fn a_verdict_reads_the_same_on_the_screen_and_on_the_page() {
    let sandbox = Sandbox::new();
    sandbox.write("aim.toml", "model = 'murder'\n[[expect]]\nmetric = 'kill_rate'\nmax = 0.9");
    let lines = [
        format!("compare murder --set-b {BASE}=1 --games 300"),
        format!("sweep murder --vary {BASE}=1,90 --games 100"),
        format!("sensitivity murder --metric kill_rate --vary {BASE}=1..90 --samples 8 --games 20"),
        format!(
            "sensitivity murder --metric kill_rate --vary {BASE}=1..90 --method morris --samples 8 --games 20"
        ),
        format!("tune murder --vary {BASE}=1..90 --expect kill_rate=..0.2 --rounds 1 --games 64"),
        "exploit tribute --games 50".into(),
        "check aim.toml --games 100".into(),
    ];
    for line in lines {
        let screen = sandbox.ok(&words(&format!("{line} --out out --force --report")));
        let html = sandbox.read("out/report.html");
        let verdict = quick_xml::escape::unescape(between(&html, "<h3>", "</h3>")[0]).unwrap();
        assert_mentions(&screen, &[&verdict]);
    }
}

#[test]
fn the_terminals_notes_are_on_the_page_and_in_the_workbook() {
    const KEPT: &str = "`honor.drift` is set, but `factions.council.honor.drift` stays 0.03.";
    let notes = |line: &str| {
        let sandbox = reported(&format!("{line} --games 1 --set run.turns=2"));
        let (html, workbook) =
            (sandbox.read("out/report.html"), part(&sandbox, "out", "xl/sharedStrings.xml"));
        let notes = between(&html, "<b>Note: </b>", "</p>");
        assert_mentions(&workbook, &notes);
        notes.join("\n")
    };
    assert_eq!(notes("run baseline"), "");
    assert_eq!(notes("run baseline --set honor.drift=0.02"), KEPT);
    assert_eq!(notes("run baseline --set honor.drift=0.02 --set factions.council.honor.drift=0.04"), "");
    assert_eq!(notes("compare baseline --set-b honor.drift=0.02"), format!("In B, {KEPT}"));
    let own = notes("compare baseline --set factions.council.honor.drift=0.5 --set-b honor.drift=0.02");
    assert_eq!(own, format!("In B, {}", KEPT.replace("0.03", "0.5")));
}

/// As a number, it would reach the browser as 9007199254740992.
#[test]
fn a_long_seed_keeps_every_digit_in_the_pages_tables() {
    let sandbox = reported("sweep murder --vary run.seed=1,9007199254740993 --games 2");
    assert_mentions(&data(&sandbox, "out")["tables"].to_string(), &["\"9007199254740993\""]);
}

#[test]
fn a_large_sweep_opens_on_wins_endings_and_what_is_expected() {
    let sandbox = Sandbox::new();
    sandbox.write("aim.toml", "run.turns = 1\n[[expect]]\nmetric = 'honor_final.realm'\nmax = 50");
    sandbox.ok(&words(
        "sweep aim.toml --vary honor.treaty=0..10:1 --vary setup.gold=0..10:1 --games 1 --out out --report",
    ));
    let figures = data(&sandbox, "out")["figures"].clone();
    let each = |list: &serde_json::Value, field: &str| {
        list.as_array()
            .unwrap()
            .iter()
            .map(|item| item[field].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(each(&figures, "id"), "wins endings expected response rules");
    assert_eq!(
        [0, 1, 2].map(|place| each(&figures[place]["views"][0]["panels"], "title")),
        ["fury castillar wizards council mourngrym", "conquest honor time", "honor_final.realm"]
    );
    assert_eq!(figures[0]["views"][0]["panels"][0]["chart"]["cells"].as_array().unwrap().len(), 121);
}

#[test]
fn a_missed_expectation_links_to_the_view_that_holds_it() {
    let sandbox = Sandbox::new();
    sandbox.write("aim.toml", "model = 'murder'\n[[expect]]\nmetric = 'kill_rate'\nmax = 0.01");
    sandbox.ok(&words("run aim.toml --games 50 --out out --report"));
    let html = sandbox.read("out/report.html");
    let view: usize = between(&html, "href=\"#outcomes\" data-view=\"", "\"")[0].parse().unwrap();
    let data = data(&sandbox, "out");
    let outcomes =
        data["figures"].as_array().unwrap().iter().find(|figure| figure["id"] == "outcomes").unwrap();
    assert_ne!(view, 0);
    assert_mentions(&outcomes["views"][view].to_string(), &["\"label\":\"kill_rate\""]);
}

#[test]
fn a_missed_precision_is_told_before_the_findings() {
    let sandbox = Sandbox::new();
    sandbox.run(&words("run tribute --until demand_rate=0.001 --games 50 --out out --report"));
    let html = sandbox.read("out/report.html");
    let caution = quick_xml::escape::unescape(between(&html, "<p class=\"caution\">", "</p>")[0]).unwrap();
    assert_mentions(&caution, &["demand_rate"]);
    assert_eq!(sandbox.manifest("out")["shortfall"], *caution);
}

#[test]
fn the_workbook_has_numbers_frozen_headers_filters_and_charts() {
    let sandbox = reported("run tribute --games 30");
    let names = ["Findings", "Charts", "Chart data", "Columns", "summary", "demands", "faults", "games"];
    assert_eq!(sheet_names(&sandbox, "out"), names);
    let (summary, rows) = (sheet(&sandbox, "summary"), sandbox.rows("out/summary.csv"));
    let filter = format!("<autoFilter ref=\"A1:E{}\"", rows.len() + 1);
    assert_mentions(&summary, &["state=\"frozen\"", &filter]);
    let cell = between(&summary, "<c r=\"B3\" s=\"", "</c>")[0];
    assert!(cell.ends_with(&format!("\"><v>{}</v>", rows[1]["mean"])), "{cell}");
    assert_mentions(&part(&sandbox, "out", "xl/charts/chart1.xml"), &["'Chart data'!$B$2"]);
}

#[test]
fn a_long_table_is_split_across_sheets_and_loses_no_row() {
    let sandbox = after("run murder --games 250 --out out");
    sandbox.ok(&words("report out --sheet-rows 100"));
    let games = ["games", "games (2)", "games (3)"].map(|name| {
        let sheet = sheet(&sandbox, name);
        let rows = between(&sheet, "<row ", "</row>");
        assert!(rows[0].contains("false_accusations"));
        rows[1..].iter().map(|row| between(row, "<v>", "</v>")[0].parse().unwrap()).collect::<Vec<u32>>()
    });
    assert_eq!(games.each_ref().map(Vec::len), [100, 100, 50]);
    assert!(games.concat().into_iter().eq(0..250));
    assert_mentions(&part(&sandbox, "out", "xl/sharedStrings.xml"), &["games.csv is split across 3 sheets"]);
}

#[test]
fn a_designers_text_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", "description = '=1+1 </script><img src=x>'\nrun.turns = 2");
    sandbox.ok(&words("sweep odd.toml --vary honor.levels.first.honorable==A1,<b> --games 1 --out out"));
    sandbox.ok(&["report", "out"]);
    let html = sandbox.read("out/report.html");
    assert!(html.contains("=1+1 &lt;/script&gt;&lt;img src=x&gt;") && !html.contains("<img src=x"));
    assert_mentions(&sheet(&sandbox, "sweep"), &["<t>=A1</t>", "<t>&lt;b&gt;</t>"]);
    for name in sheet_names(&sandbox, "out") {
        assert!(!sheet(&sandbox, &name).contains("<f>"), "{name} has a formula");
    }
}

#[test]
fn a_table_saved_by_a_spreadsheet_reads_the_same_and_is_pointed_out() {
    let sandbox = reported("run tribute --games 30");
    let before = data(&sandbox, "out")["figures"].clone();
    let resaved = sandbox.read("out/demands.csv").replace(",0.5,", ",5E-01,").replace('\n', "\r\n");
    sandbox.write("out/demands.csv", format!("\u{feff}{resaved},,,,,,,\r\n"));
    assert_mentions(&sandbox.ok(&["report", "out"]), &["demands.csv changed after"]);
    assert_eq!(data(&sandbox, "out")["figures"], before);
}

#[test]
fn damage_is_named_and_leaves_the_old_report() {
    let sandbox = reported("run tribute --games 5");
    let (names, html) = (sandbox.list("out"), sandbox.read("out/report.html"));
    let summary = sandbox.read("out/summary.csv");
    for (damaged, cause) in [
        (summary.replace(',', ";"), "save it with `,`"),
        (summary.replace("ci_low", "low"), "no column `ci_low`"),
        (format!("{summary}turns,12%,1,2,3\n"), "`mean` should be a plain number, not `12%`"),
        (format!("{summary}turns,1\n"), "is damaged"),
        (String::new(), "is empty"),
    ] {
        sandbox.write("out/summary.csv", damaged);
        assert_mentions(&sandbox.refused(&["report", "out"]), &["summary.csv", cause]);
        assert!(sandbox.list("out") == names && sandbox.read("out/report.html") == html);
    }
    fs::remove_file(sandbox.path("out/summary.csv")).unwrap();
    assert_mentions(&sandbox.refused(&["report", "out"]), &["summary.csv is missing"]);
    assert_mentions(&sandbox.refused(&["report", "."]), &["no manifest.json"]);
    assert_mentions(&sandbox.refused(&["report", "nowhere"]), &["not a folder"]);
}

#[test]
fn a_report_repeats_keeps_edits_and_leaves_with_its_results() {
    let sandbox = after("run tribute --games 5 --out out");
    let plain = sandbox.files("out");
    sandbox.ok(&["report", "out"]);
    let manifest = sandbox.read("out/manifest.json");
    assert_mentions(&manifest, &between(&plain["manifest.json"], "\"fingerprint\"", ","));

    sandbox.write("out/report.xlsx", "my own work");
    assert_mentions(&sandbox.refused(&["report", "out"]), &["report.xlsx", "--force"]);
    assert_eq!(sandbox.read("out/report.xlsx"), "my own work");
    sandbox.ok(&["report", "out", "--force"]);
    assert_eq!(sandbox.read("out/manifest.json"), manifest);

    sandbox.ok(&words("run tribute --games 5 --out out --force"));
    assert_eq!(sandbox.files("out"), plain);
}

#[test]
fn an_unfinished_job_says_so_before_its_findings() {
    let sandbox = after("run tribute --games 9 --shard 2/3 --out out");
    edit_manifest(&sandbox, |manifest| manifest["partial"] = true.into());
    sandbox.ok(&["report", "out"]);
    let html = sandbox.read("out/report.html");
    assert_mentions(
        between(&html, "<header>", "</header>")[0],
        &["interrupted after 3 games", "only shard 2/3"],
    );

    let sandbox = after("exploit tribute --games 2 --out out");
    edit_manifest(&sandbox, |manifest| {
        manifest["partial"] = true.into();
        manifest["files"].as_object_mut().unwrap().retain(|name, _| name == "scenario.toml");
    });
    assert_mentions(&sandbox.ok(&["report", "out"]), &["It has no results yet"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_io_failure_that_leaves_no_trace() {
    let sandbox = after("run tribute --games 9000 --out out");
    let names = sandbox.list("out");
    // The page fits under this limit on a file's size, and the rows of games.csv do not.
    let script = "trap '' XFSZ; ulimit -f 2000; \"$0\" report out";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_candlesim")]).current_dir(sandbox.path(""));
    let output = shell.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.starts_with("error: cannot write out/report.xlsx"), "{stderr}");
    assert_eq!((output.status.code(), sandbox.list("out")), (Some(4), names));
}

#[test]
fn an_answer_that_nobody_may_give_is_not_called_unused() {
    let sandbox = Sandbox::new();
    for (scenario, actions) in
        [("baseline", 107), ("readings/gifts-may-be-declined", 109), ("multiplayer", 112)]
    {
        sandbox
            .ok(&words(&format!("run {scenario} --games 20 --set run.turns=2 --out out --force --report")));
        assert_mentions(&sandbox.read("out/report.html"), &[&format!("of {actions} actions")]);
    }
}

#[test]
fn a_game_won_with_less_land_is_not_called_lopsided() {
    let sandbox = Sandbox::new();
    let rules = "run.turns = 30\nvictory.honor = 500\nfactions.fury.setup.honor = 900";
    sandbox.write("saintly.toml", rules);
    let screen = sandbox.ok(&words("run saintly.toml --games 1 --out out"));
    let game = &sandbox.rows("out/games.csv")[0];
    let provinces = |faction: &str| game[&format!("provinces_{faction}")].parse::<u32>().unwrap();
    assert_eq!(game["winner"], "fury");
    assert!(
        ["castillar", "wizards", "council", "mourngrym"]
            .iter()
            .any(|rival| provinces(rival) >= provinces("fury"))
    );
    assert!(screen.contains("the shortest") && !screen.contains("lopsided"), "{screen}");
}
