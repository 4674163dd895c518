//! Files on disk, `extends`, and saving.

use std::fs;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const BASE: (&str, &str) =
    ("base.toml", "model = 'sample'\nhonor.cap = 1\nhonor.hold = 1\ndescription = 'Base'");

/// Writes the files to a fresh folder and loads the first.
fn load_first(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Scenario> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    Scenario::load(folder.path().join(files[0].0).to_str().unwrap(), &[])
}

#[test]
fn a_file_overrides_the_one_that_it_extends_by_a_relative_path() {
    let scenario =
        load_first(&[("deep/mine.toml", "extends = '../base.toml'\nhonor.cap = 2"), BASE]).unwrap();
    assert_eq!(["honor.cap", "honor.hold"].map(|key| scenario.root().read::<f64>(key).unwrap()), [2.0, 1.0]);
    assert_eq!((scenario.name(), scenario.model(), scenario.description()), ("mine", "sample", ""));
}

#[test]
fn expectations_are_inherited_replaced_by_metric_or_cleared() {
    let base =
        ("base.toml", "model = 'sample'\nexpect = [{ metric = 'a', min = 1 }, { metric = 'b', min = 1 }]");
    let minima = |own: &str| {
        let scenario = load_first(&[("mine.toml", &*format!("extends = 'base.toml'\n{own}")), base]).unwrap();
        scenario
            .expectations()
            .iter()
            .map(|each| format!("{}{}", each.metric, each.min.unwrap()))
            .collect::<String>()
    };
    assert_eq!(minima(""), "a1b1");
    assert_eq!(minima("[[expect]]\nmetric = 'a'\nmin = 2"), "b1a2");
    assert_eq!(minima("expect = []"), "");
}

#[test]
fn a_named_expectation_gives_way_only_to_its_name_and_survives_saving() {
    let base = "model = 'sample'\nexpect = [{ metric = 'a', with = 'honor.cap=2', min = 1 }, \
        { name = 'x', metric = 'a', min = 1 }, { name = 'y \"z\"', metric = 'a', max = 9 }]";
    let labels = |own: &str| {
        let own = format!("extends = 'base.toml'\nexpect = [{own}]");
        let scenario = load_first(&[("mine.toml", &*own), ("base.toml", base)]).unwrap();
        let saved = crate::scenario::Scenario::from_text("saved", &scenario.to_toml()).unwrap();
        let each = saved.all_expectations().iter().map(|each| format!("{}/{}", each.label(), each.metric));
        each.collect::<Vec<_>>().join("; ")
    };
    let difference = "change in a with honor.cap=2 at least 1/a";
    assert_eq!(labels("{ name = 'x', metric = 'b', min = 2 }"), format!("y \"z\"/a; x/b; {difference}"));
    assert_eq!(labels("{ metric = 'a', min = 2 }"), format!("x/a; y \"z\"/a; a at least 2/a; {difference}"));
    assert_eq!(
        labels("{ name = 'w', metric = 'a', with = ['honor.cap=2'], min = 2 }"),
        "x/a; y \"z\"/a; w/a"
    );
}

#[test]
fn a_cycle_of_extends_is_refused_with_its_chain() {
    let files = [("a.toml", "extends = 'sub/b.toml'"), ("sub/b.toml", "extends = '../a.toml'")];
    assert_refused(load_first(&files), &["circle", "a.toml -> ", "b.toml -> ", "b.toml:1:"]);
}

#[test]
fn files_past_the_limits_are_refused() {
    let chain: Vec<_> =
        (0..20).map(|n| (format!("{n}.toml"), format!("extends = '{}.toml'", n + 1))).collect();
    let chain: Vec<_> = chain.iter().map(|(name, text)| (name.as_str(), text)).collect();
    assert_refused(load_first(&chain), &["at most 16 files"]);
    assert_refused(load_first(&[("big.toml", "#".repeat((1 << 20) + 1))]), &["1 MiB"]);
    assert_refused(load(&format!("honor.levels = {}", "[".repeat(100_000))), &["not valid TOML"]);
    assert_refused(load(&format!("{}a = 1", "a.".repeat(100_000))), &["not valid TOML"]);
}

#[test]
fn a_missing_file_suggests_a_neighbour_or_a_built_in() {
    assert_refused(
        load_first(&[("a.toml", "extends = 'base'"), BASE]),
        &["a.toml:1:", "did you mean `base.toml`?"],
    );
    assert_refused(Scenario::load("basline", &[]), &["did you mean `baseline`?"]);
}

#[test]
fn a_wrong_model_or_a_newer_format_is_refused() {
    assert_refused(
        Scenario::from_text("a.toml", "model = 'sampel'"),
        &["a.toml:1:", "did you mean `sample`?"],
    );
    assert_refused(
        load_first(&[("a.toml", "extends = 'base.toml'\nmodel = 'x'"), BASE]),
        &["a.toml:2:", "`sample`"],
    );
    assert_refused(load("description = 5\nformat = 2"), &["newer release"]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same_or_names_its_encoding() {
    let text = "model = 'sample'\n[letter]\naccept = '''\nlevel\n + 1'''\n";
    let windows = load_first(&[("a.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")))]).unwrap();
    assert_eq!(windows.to_toml(), load_first(&[("a.toml", text)]).unwrap().to_toml());
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load_first(&[("a.toml", utf16)]).unwrap().to_toml(), windows.to_toml());
    assert_refused(load_first(&[("a.toml", b"\n# caf\xe9")]), &["a.toml", "line 2", "UTF-8"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_saved_scenario_loads_as_the_same_scenario(
        cap in prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::ZERO,
        seed in 0..=i64::MAX,
        title in "[a-z'\"\\\\ é#=]{0,8}",
        extra in prop::sample::subsequence(vec![
            "setup.factions=council,fury,élan", "personas.mine.aggression=a", "factions.fury.params.a=3",
            "factions.*.letter.accept=-level  * a", "factions.fury.honor.drift=2 * drift", "honor.levels=[]",
        ], 0..=6),
    ) {
        let title = value::toml_text(&title);
        let text = format!("description = {title}\nhonor.title = {title}\nparams.a = 2\nexpect = [{{ metric = 'm*', max = 0.1 }}]");
        let mut sets = vec![format!("honor.cap={cap:e}"), format!("run.seed={seed}")];
        sets.extend(extra.into_iter().map(String::from));
        let scenario = load(&text).unwrap().with(&sets).unwrap();
        let saved = scenario.to_toml();
        let again = Scenario::from_text("saved.toml", &saved).unwrap();
        prop_assert!(saved.starts_with("format = 1\n"));
        prop_assert_eq!(again.to_toml(), saved);
        prop_assert_eq!(again.root().read::<f64>("honor.cap").unwrap(), cap);
        prop_assert_eq!(again.seed(), seed as u64);
        prop_assert_eq!(again.expectations()[0].max, Some(0.1));
        prop_assert!(again.keys().map(|key| (key.name, key.value)).eq(scenario.keys().map(|key| (key.name, key.value))));
    }
}
