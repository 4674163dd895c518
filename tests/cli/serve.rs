//! The workbench's server, asked as its page asks. `tests/browser/workbench.mjs` drives the page itself.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};

use super::*;

struct Workbench {
    child: Child,
    stdout: BufReader<ChildStdout>,
    host: String,
    secret: String,
}

impl Workbench {
    fn start(sandbox: &Sandbox, args: &str) -> Self {
        let line = format!("serve --threads 1 {args}");
        let mut child = sandbox.command(&words(&line)).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, mut first) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut first).unwrap();
        let address: Vec<&str> = first.split_once("http://").expect(&first).1.split('/').collect();
        Self { host: address[0].into(), secret: address[1].into(), child, stdout }
    }

    /// The status and the body.
    fn send(&self, request: &str, headers: &[String], body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let message = format!(
            "{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(message.as_bytes()).unwrap();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn own_headers(&self) -> [String; 2] {
        [format!("Host: {}", self.host), format!("Origin: http://{}", self.host)]
    }

    fn ask(&self, name: &str, mut details: Value) -> Value {
        details["ask"] = name.into();
        let (_, body) =
            self.send(&format!("POST /{}/api", self.secret), &self.own_headers(), &details.to_string());
        serde_json::from_str(&body).unwrap()
    }

    #[track_caller]
    fn act(&self, name: &str, details: Value) {
        assert_eq!(self.ask(name, details), json!({}));
    }

    #[track_caller]
    fn set(&self, key: &str, value: &str) {
        self.act("set", json!({ "key": key, "value": value }));
    }

    #[track_caller]
    fn refusal(&self, name: &str, details: Value) -> String {
        self.ask(name, details)["refusal"].as_str().expect("a refusal").into()
    }

    /// Asks after each piece of news, until the answer is as `wanted`.
    #[track_caller]
    fn until(&self, name: &str, details: Value, wanted: impl Fn(&Value) -> bool) -> Value {
        let (mut seen, mut quiet) = (json!({ "rules": 0, "results": 0 }), 0);
        loop {
            let news = self.ask("news", seen.clone());
            quiet = if news == seen { quiet + 1 } else { 0 };
            seen = news;
            let answer = self.ask(name, details.clone());
            if wanted(&answer) {
                return answer;
            }
            assert!(quiet < 15, "it stays {answer}");
        }
    }

    fn rules_once(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.until("rules", json!({}), wanted)
    }

    fn finished(&self) -> Value {
        self.until("results", json!({ "drawn": {} }), |look| {
            look["state"] == "done" || look["state"] == "failed"
        })
    }

    /// Each changed key, with its value.
    fn changes(rules: &Value) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        rules["changes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| text(&row["key"]) + "=" + &text(&row["now"]))
            .collect()
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn a_request_needs_the_secret_the_host_and_the_origin() {
    let sandbox = Sandbox::new();
    let (bench, other) =
        (Workbench::start(&sandbox, "murder --games 1"), Workbench::start(&sandbox, "murder --games 1"));
    assert!(bench.host.starts_with("127.0.0.1:") && bench.secret.len() == 32 && bench.secret != other.secret);
    let (page, api, [host, origin]) =
        (format!("GET /{}/", bench.secret), format!("POST /{}/api", bench.secret), bench.own_headers());
    let status = |request: &str, headers: &[&str]| {
        let headers: Vec<String> = headers.iter().map(|&header| header.into()).collect();
        bench.send(request, &headers, r#"{"ask": "rules"}"#).0
    };
    assert_eq!([status(&page, &[&host]), status(&api, &[&host, &origin])], [200; 2]);
    assert_eq!(status(&page, &[&host.replace("127.0.0.1", "localhost")]), 200);
    for (request, headers) in [
        ("GET /", &[&*host][..]),
        (&format!("GET /{}/", other.secret), &[&host]),
        (&page, &[]),
        (&page, &[&host.replace("127.0.0.1", "elsewhere.invalid")]),
        (&page, &[&other.own_headers()[0]]),
        (&api, &[&host]),
        (&api, &[&host, "Origin: null"]),
        (&api, &[&host, &other.own_headers()[1]]),
    ] {
        assert_eq!(status(request, headers), 403, "{request} with {headers:?}");
    }

    sandbox.write("private.csv", "a");
    bench.finished();
    bench.ask("export", json!({}));
    let download = |name: &str| status(&format!("{page}results/{name}"), &[&host]);
    assert_eq!([download("summary.csv"), download("../../../private.csv")], [200, 404]);
    for name in ["../outside", "inner/new", "/new", ".hidden", ""] {
        assert_mentions(&bench.refusal("save", json!({ "name": name })), &["cannot name a new file"]);
    }
    assert_mentions(&bench.refusal("nonsense", json!({})), &["cannot read that request"]);

    let port = bench.host.split_once(':').unwrap().1;
    assert_mentions(&sandbox.refused(&["serve", "--port", port]), &["is in use"]);
    assert_mentions(&sandbox.refused(&words("serve --set honor.gift=1+")), &["broken formula"]);
}

#[test]
fn every_model_downloads_the_files_that_the_shown_command_writes() {
    for (model, key, value) in [
        ("baseline", "run.turns", "12"),
        ("murder", "murder.success.base", "10"),
        ("tribute", "run.seed", "5"),
        ("skirmish", "run.seed", "5"),
        ("colony", "run.seed", "5"),
    ] {
        let sandbox = Sandbox::new();
        let bench = Workbench::start(&sandbox, &format!("{model} --games 3"));
        bench.set(key, value);
        let look = bench.finished();
        let command = format!("run {model} --set {key}={value} --games 3");
        assert_eq!(look["command"], format!("candlesim {command} --report"));
        let folder = bench.ask("export", json!({}))["folder"].as_str().unwrap().to_owned();
        sandbox.ok(&words(&format!("{command} --threads 1 --out again")));
        for (name, text) in sandbox.files("again").into_iter().filter(|(name, _)| name != "manifest.json") {
            assert_eq!(sandbox.read(&format!("{folder}/{name}")), text, "{name} of {model}");
        }
        assert!(sandbox.path(&folder).join("report.xlsx").is_file());
    }
}

#[test]
fn changes_are_undone_a_gesture_at_a_time_and_a_bad_one_changes_nothing() {
    let sandbox = Sandbox::new();
    let bench = Workbench::start(&sandbox, "murder --games 200");
    let changes = || Workbench::changes(&bench.ask("rules", json!({})));
    for value in 1..=100 {
        bench.act(
            "set",
            json!({ "key": "murder.success.base", "value": value.to_string(), "gesture": "drag" }),
        );
    }
    let moved = bench.finished()["moved"].to_string();
    assert_mentions(&moved, &["kill_rate", "▲"]);
    let broken = json!({ "key": "murder.success.base", "value": "3 * (" });
    assert_mentions(&bench.refusal("set", broken), &["broken formula"]);
    assert_eq!(changes(), ["murder.success.base=100"]);

    bench.act("undo", json!({}));
    assert!(changes().is_empty() && bench.finished()["verdict"].is_null());
    bench.act("redo", json!({}));
    bench.act("pin", json!({}));
    bench.set("run.seed", "2");
    // The pinned rules are played on the new seed too.
    assert!(bench.finished()["verdict"].is_null());
}

#[test]
fn a_formula_that_fails_in_play_is_reported_and_can_be_mended() {
    let sandbox = Sandbox::new();
    let bench = Workbench::start(&sandbox, "baseline --games 2 --set run.turns=10");
    bench.set("units.attack_bonus", "1 / (game.turn - game.turn)");
    assert_mentions(bench.finished()["fault"].as_str().unwrap(), &["in game 0", "attack_bonus"]);
    bench.act("undo", json!({}));
    assert_eq!(bench.finished()["games"], 2);
}

const MINE: &str = "# Mine.\nrun.turns = 5\n\n[honor] # Fame\n# Slowly.\ndrift = 0.02 # a turn\n\n[factions.fury]\nsetup = { gold = 1 }\n";

#[test]
fn saving_keeps_the_comments_and_the_line_endings() {
    for ending in ["\n", "\r\n"] {
        let sandbox = Sandbox::new();
        sandbox.write("mine.toml", MINE.replace('\n', ending));
        let bench = Workbench::start(&sandbox, "mine.toml --games 1");
        bench.set("honor.drift", "0.5");
        bench.set("honor.gift", "min(10, value / 50)");
        bench.set("factions.fury.setup.gold", "2");
        bench.set("factions.fury.honor.treaty", "3");
        bench.set("victory.honor", "300");
        bench.act("save", json!({}));
        let expected = "# Mine.\nrun.turns = 5\n\n[honor] # Fame\n# Slowly.\ndrift = 0.5 # a turn\n\
            gift = \"min(10, value / 50)\"\n\n[factions.fury]\nsetup = { gold = 2 }\nhonor.treaty = 3\n\n[victory]\nhonor = 300\n";
        assert_eq!(sandbox.read("mine.toml"), expected.replace('\n', ending));
        assert_eq!(bench.ask("rules", json!({}))["has_unsaved"], false);
        assert_eq!(sandbox.list(""), ["mine.toml"]);
    }
}

#[test]
fn an_edit_in_a_file_is_followed_and_never_saved_over() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", MINE);
    sandbox.write("sheet.csv", "key,value\nsetup.army,7\n");
    let bench = Workbench::start(&sandbox, "mine.toml --rules sheet.csv --games 1");
    bench.set("honor.drift", "0.5");
    bench.set("honor.treaty", "3");

    for half_saved in ["", "run.turns = 5\n[hon"] {
        sandbox.write("mine.toml", half_saved);
        assert_mentions(&bench.refusal("save", json!({})), &["nothing was saved", "mine.toml"]);
        assert_eq!(sandbox.read("mine.toml"), half_saved);
    }
    sandbox.write("mine.toml", MINE.replace("0.02", "0.07"));
    let rules = bench.rules_once(|rules| rules["trouble"].is_null());
    assert_eq!(Workbench::changes(&rules), ["honor.treaty=3", "honor.drift=0.07"]);
    assert_mentions(rules["notice"].as_str().unwrap(), &["honor.drift", "Undo"]);

    // With no time for it to notice.
    sandbox.write("mine.toml", format!("# Newer.\n{}", MINE.replace("0.02", "0.08")));
    bench.act("save", json!({}));
    assert_mentions(&sandbox.read("mine.toml"), &["# Newer.", "drift = 0.08", "treaty = 3"]);

    sandbox.write("sheet.csv", "key,value\nsetup.army,12\n");
    bench.rules_once(|rules| Workbench::changes(rules).contains(&"setup.army=12".into()));
    bench.set("setup.army", "13");
    bench.act("save", json!({}));
    let rules = bench.ask("rules", json!({}));
    assert_mentions(rules["notice"].as_str().unwrap(), &["sheet outranks", "setup.army"]);
    assert_eq!(rules["has_unsaved"], true);
}

#[test]
fn a_built_in_scenario_is_saved_as_a_new_file_which_is_then_served() {
    let sandbox = Sandbox::new();
    sandbox.write("taken.toml", "# Someone's.");
    let bench = Workbench::start(&sandbox, "duel --games 1");
    bench.set("factions.*.player", "saint");
    assert_mentions(&bench.refusal("save", json!({ "name": "taken" })), &["taken.toml", "already exists"]);
    bench.act("save", json!({ "name": "new" }));
    bench.set("run.turns", "9");
    bench.act("save", json!({}));
    let rules = |args: &str| sandbox.ok(&words(&format!("rules {args} --changed")));
    assert_eq!(rules("new.toml"), rules("duel --set factions.*.player=saint --set run.turns=9"));
    assert_eq!(sandbox.read("taken.toml"), "# Someone's.");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_in_mid_play_and_prints_what_was_not_saved() {
    let sandbox = Sandbox::new();
    let mut bench = Workbench::start(&sandbox, "baseline");
    bench.set("honor.drift", "0.5");
    assert!(Command::new("kill").args(["-INT", &bench.child.id().to_string()]).status().unwrap().success());
    let mut rest = String::new();
    bench.stdout.read_to_string(&mut rest).unwrap();
    assert!(bench.child.wait().unwrap().success());
    assert_mentions(&rest, &["candlesim run baseline --set honor.drift=0.5"]);
    assert!(sandbox.list("").is_empty());
}

#[test]
fn a_game_on_the_map_agrees_with_its_row_and_hides_what_a_faction_cannot_see() {
    let sandbox = Sandbox::new();
    let bench = Workbench::start(&sandbox, "baseline --games 1");
    sandbox.ok(&words("run baseline --games 3 --threads 1 --out run"));
    let (row, game) = (&sandbox.rows("run/games.csv")[2], bench.ask("game", json!({ "game": 2 })));
    let list = |value: &Value| value.as_array().unwrap().clone();
    let frames = list(&game["playback"]["frames"]);
    let last = frames.last().unwrap();
    assert_eq!(last["turn"].to_string(), row["turns"]);
    for (faction, name) in list(&game["playback"]["factions"]).iter().enumerate() {
        let held = list(&last["owners"]).iter().filter(|&owner| *owner == json!(faction)).count();
        let column =
            row.keys().find(|column| column.contains("provinces") && column.contains(name.as_str().unwrap()));
        assert_eq!(held.to_string(), row[column.unwrap()]);
    }
    // At the start a faction sees its three homes and the eight provinces around them.
    let seen = |sight: &Value| list(&sight["troops"]).iter().filter(|troops| !troops.is_null()).count();
    assert_eq!([seen(&frames[0]["truth"]), seen(&frames[0]["beliefs"][0])], [60, 11]);

    sandbox.ok(&words("replay multiplayer --game 0 --html game.html"));
    assert!((100_000..2_000_000).contains(&sandbox.read("game.html").len()));
    assert_mentions(&sandbox.refused(&words("replay baseline --game 0 --html game.html")), &["--force"]);
    assert_mentions(
        &sandbox.refused(&words("replay murder --game 0 --html other.html")),
        &["not played on a map"],
    );
}
