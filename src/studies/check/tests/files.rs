use super::*;
use crate::stats::{Figure, Noise};

/// Never change this file: every release must read what the first wrote.
const FORMAT_1: &str = include_str!("../../../../tests/fixtures/baseline-format-1.toml");

#[test]
fn the_first_format_still_opens() {
    let file = BaselineFile::parse(FORMAT_1).unwrap();
    let baseline = &file.0["first"];
    assert_eq!((baseline.model.as_str(), baseline.seed, baseline.games), ("candlebre", 7, 50_000));
    let figure = |mean, n, noise| Some(Figure { mean, n, noise });
    assert_eq!(baseline.metrics["turns"], figure(131.25, 50_000, Noise::Spread(28.5)));
    assert_eq!(baseline.metrics["win_rate.fury"], figure(0.9, 50_000, Noise::Trials(50_000.0)));
    assert_eq!(baseline.metrics["mission_success.thin"], figure(0.4125, 310, Noise::Trials(402.0)));
    assert_eq!(baseline.metrics["mission_success.untried"], None);
    assert_eq!(baseline.keys["honor.drift"], "0.75");
}

#[test]
fn a_baseline_reads_back_as_it_was_whatever_its_names() {
    for (seed, games) in [(1, 1), (2, 2), (3, 500)] {
        let mut baseline = record(&Synthetic::new(0.2), seed, games);
        baseline.keys.insert("a.\"b\"".into(), "two\nlines 'é' \\".into());
        let file = BaselineFile([("v1.2 \"x\"/y".into(), baseline)].into());
        assert_eq!(BaselineFile::parse(&file.to_toml()).as_ref(), Ok(&file));
    }
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let resaved = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    assert_eq!(BaselineFile::parse(&resaved).unwrap(), BaselineFile::parse(FORMAT_1).unwrap());
}

#[test]
fn damage_is_named() {
    for (old, new, cause) in [
        ("baseline_format = 1", "baseline_format = 2", "newer release"),
        ("baseline_format = 1", "", "did not write it"),
        ("seed = 7", "<<<<<<< HEAD", "line 6"),
        ("games = 50000", "games = 0", "`games` is 0"),
        ("mean = 0.9", "mean = 90", "`win_rate.fury`"),
        ("spread = 28.5", "spread = nan", "`turns`"),
        ("spread = 28.5", "sprad = 28.5", "sprad"),
        ("n = 310", "n = 50001", "`mission_success.thin`"),
    ] {
        let message = BaselineFile::parse(&FORMAT_1.replace(old, new)).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
