//! What shells and editors are given.

use serde_json::{Value, json};

use super::*;

/// What a model's schema says of a dotted key, unless it forbids it.
fn look_up<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    key.split('.').try_fold(schema, |table, part| {
        let found = table["properties"].get(part).unwrap_or(&table["additionalProperties"]);
        match found["$ref"].as_str() {
            Some(pointer) => schema.pointer(&pointer[1..]),
            None => found.is_object().then_some(found),
        }
    })
}

fn schema(flags: &[&str]) -> Value {
    serde_json::from_str(&Sandbox::new().ok(&[&["schema"], flags].concat())).unwrap()
}

#[test]
fn the_schema_describes_every_key_of_every_model() {
    let all = schema(&[]);
    assert!(all["anyOf"].as_array().unwrap().len() >= 5);
    for mut model in all["anyOf"].as_array().unwrap().iter().cloned() {
        model["definitions"] = all["definitions"].clone();
        let sandbox = Sandbox::new();
        sandbox.write("plain.toml", format!("model = {}", model["properties"]["model"]["const"]));
        for row in parse_csv(&sandbox.ok(&words("rules plain.toml --format csv"))) {
            let key = look_up(&model, &row["key"]).unwrap_or_else(|| panic!("{row:?}"));
            assert!(key["description"].is_string(), "{row:?}");
        }
    }
}

#[test]
fn the_schema_takes_new_members_but_no_misspelt_or_misplaced_key() {
    let schema = schema(&["--model", "candlebre"]);
    let drift = look_up(&schema, "factions.elves.honor.drift").unwrap();
    assert_eq!(
        [&drift["minimum"], &drift["maximum"], &drift["default"]],
        [&json!(0.0), &json!(1.0), &json!(0.01)]
    );
    for key in ["params.mine", "factions.*.params.mine", "personas.hermit.aggression", "extends"] {
        assert!(look_up(&schema, key).is_some(), "{key}");
    }
    for key in ["honor.drfit", "factions.fury.run.turns", "personas.hermit.agression", "murder.alerted.base"]
    {
        assert_eq!(look_up(&schema, key), None, "{key}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_choices() {
    let sandbox = Sandbox::new();
    sandbox.write("script.bash", sandbox.ok(&words("completions bash")));
    let offered = |line: &str| {
        let script = r#"source script.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _candlesim candlesim "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}""#;
        let mut bash = Command::new("bash");
        bash.current_dir(sandbox.path(".")).args(["-c", script, "bash"]).args(words(line));
        String::from_utf8(bash.output().unwrap().stdout).unwrap()
    };
    let lines = ["candlesim sens", "candlesim run --rul", "candlesim rules --format c"];
    assert_eq!(lines.map(offered), ["sensitivity\n", "--rules\n", "csv\n"]);
}

#[test]
fn the_schema_takes_a_dotted_key_in_quotes() {
    let schema = schema(&["--model", "candlebre"]);
    let patterns = schema["patternProperties"].as_object().unwrap();
    let honor = patterns.keys().find(|pattern| pattern.starts_with(r"^honor\.(")).unwrap();
    assert_mentions(honor, &["|drift|", r"|levels(\.("]);
    assert!(patterns.keys().any(|pattern| pattern.starts_with(r"^factions\.([^.]+(\.(")));
}
