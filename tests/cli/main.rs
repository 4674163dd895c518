//! Runs the real binary as a user would. A module per topic; the helpers are here.

mod across;
mod bad_input;
mod bots;
mod causes;
mod check;
mod companions;
mod compare;
mod determinism;
mod dialect;
mod doubt;
mod editors;
mod eval;
mod excel;
mod explain;
mod exploit;
mod folder;
mod forecast;
mod history;
mod init;
mod layers;
mod learning;
mod limits;
mod living;
mod lost_data;
mod metrics;
mod own_rules;
mod positions;
mod printed_commands;
mod released;
mod replay;
mod report;
mod resume;
mod rules;
mod run;
mod sensitivity;
mod serve;
mod shards;
mod sheet;
mod sweep;
mod tampering;
mod tune;
mod tutorial;
mod until;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

/// An empty working folder in which to run commands.
struct Sandbox(TempDir);

/// How a command ended.
#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A CSV row, by column name.
type Row = BTreeMap<String, String>;

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn rows(&self, name: &str) -> Vec<Row> {
        parse_csv(&self.read(name))
    }

    fn manifest(&self, folder: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{folder}/manifest.json"))).unwrap()
    }

    fn pretend_another_build(&self, folder: &str) {
        let mut manifest = self.manifest(folder);
        manifest["build"] = "0.0.9".into();
        self.write(&format!("{folder}/manifest.json"), manifest.to_string());
    }

    /// The names in a folder, hidden ones too, sorted.
    fn list(&self, folder: &str) -> Vec<String> {
        names_in(&self.path(folder))
    }

    /// The text of every file in a folder, by name.
    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        self.list(folder)
            .into_iter()
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_candlesim"));
        command.current_dir(self.0.path()).args(args).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, args: &[&str]) -> Outcome {
        let output = self.command(args).output().unwrap();
        Outcome {
            status: output.status.code().expect("an exit status, not a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command that must succeed, and returns its stdout.
    #[track_caller]
    fn ok(&self, args: &[&str]) -> String {
        let outcome = self.run(args);
        assert_eq!(outcome.status, 0, "{args:?}: {}", outcome.stderr);
        outcome.stdout
    }

    /// Runs a command that must be refused as bad input, and returns its stderr.
    #[track_caller]
    fn refused(&self, args: &[&str]) -> String {
        let outcome = self.run(args);
        assert_eq!(outcome.status, 2, "{args:?}: {}{}", outcome.stdout, outcome.stderr);
        outcome.stderr
    }
}

/// The arguments of a command line that has no quoting.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

#[test]
fn every_help_page_has_examples() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok(&["--help"]);
    assert_mentions(&help, &["Examples:"]);
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        assert_mentions(&sandbox.ok(&[command, "--help"]), &["Examples:", &format!("candlesim {command}")]);
    }
}
