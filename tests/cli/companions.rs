//! What a companion model's run puts in its tables, the studies can see as a metric.

use super::*;

/// Each of `tables` is a file, a column of it, and the name of a row's metric if it has one.
type Source = (&'static str, &'static str, fn(&Row) -> Option<String>);

fn assert_tables_are_metrics(run: &str, tables: &[Source]) {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(&format!("run {run} --out out")));
    let summary: BTreeMap<String, String> = sandbox
        .rows("out/summary.csv")
        .into_iter()
        .map(|row| (row["metric"].clone(), row["mean"].clone()))
        .collect();
    for (file, column, metric) in tables {
        let rows = sandbox.rows(&format!("out/{file}.csv"));
        let named: Vec<_> = rows.iter().filter_map(|row| Some((metric(row)?, &row[*column]))).collect();
        assert!(!named.is_empty(), "{file}");
        for (metric, value) in named {
            assert_eq!(summary.get(&metric), Some(value), "{metric}");
        }
    }
}

fn metric(family: &str, row: &Row, columns: &[&str]) -> Option<String> {
    Some(columns.iter().fold(family.to_owned(), |name, column| format!("{name}.{}", row[*column])))
}

#[test]
fn every_duel_is_a_metric() {
    const DUEL: &[&str] = &["attacker", "defender", "terrain"];
    assert_tables_are_metrics(
        "skirmish --games 2",
        &[
            ("matrix", "win", |row| metric("duel_win", row, DUEL)),
            ("matrix", "value_per_cost", |row| metric("duel_value", row, DUEL)),
        ],
    );
}

#[test]
fn every_level_of_a_colony_is_measured() {
    fn at_the_end(row: &Row) -> Option<&Row> {
        Some(row).filter(|row| row["turn"] == "60")
    }
    assert_tables_are_metrics(
        "colony --games 5 --set colony.turns=60 --set colony.difficulty=talent",
        &[
            ("colonies", "mean", |row| {
                metric(&format!("{}_at", row["measure"]), at_the_end(row)?, &["side", "level"])
            }),
            ("handicaps", "ai_lead", |row| metric("ai_lead_at", at_the_end(row)?, &["measure", "level"])),
            ("eco_damage", "damaged", |row| metric("eco_damaged_at", row, &["side", "level"])),
        ],
    );
}

#[test]
fn every_trait_policy_setting_and_attempt_of_a_murder_is_a_metric() {
    assert_tables_are_metrics(
        "murder --games 200",
        &[
            ("traits", "effect", |row| metric("trait_effect", row, &["side", "trait", "chance"])),
            ("funnel", "share", |row| metric("funnel", row, &["setting", "awareness", "outcome"])),
            ("careers", "rate", |row| metric("attempt", row, &["attempt", "measure"])),
            ("guards", "mean", |row| match &*row["measure"] {
                "killed" => metric("policy_kill_rate", row, &["policy"]),
                "false_accusations" => metric("policy_accusations", row, &["policy"]),
                "loss" => metric("policy_loss", row, &["policy"]),
                _ => None,
            }),
        ],
    );
}

#[test]
fn every_band_and_fault_of_a_tribute_is_a_metric() {
    fn fault(row: &Row, version: &str) -> Option<String> {
        let family = if ["gold_wasted", "player_gain"].contains(&&*row["measure"]) { "gold" } else { "rate" };
        Some(format!("fault_{family}.{}.{version}", row["measure"]))
    }
    assert_tables_are_metrics(
        "tribute --games 500 --set tribute.report.balances=1,2",
        &[
            ("faults", "faithful", |row| fault(row, "faithful")),
            ("faults", "mended", |row| fault(row, "mended")),
            ("demands", "mean", |row| {
                let band =
                    format!("{}.{}", row["balance_from"].parse::<u32>().unwrap() + 1, row["difficulty"]);
                Some(match row["measure"].strip_suffix("_rate") {
                    Some(made) => format!("band_rate.{band}.{made}"),
                    None => format!("band_demand.{band}"),
                })
            }),
        ],
    );
}

#[test]
fn a_comparison_shows_each_claim_that_stops_holding() {
    let sandbox = Sandbox::new();
    let stronger = "roster.impact_rover.strength=50";
    let said = sandbox.ok(&words(&format!("compare skirmish --set-b {stronger} --games 30 --out compare")));
    assert_mentions(&said, &["duel_win.", "claims_held"]);

    let holding = |flags: &str| -> Vec<String> {
        sandbox.ok(&words(&format!("run skirmish --games 1 --out run --force{flags}")));
        let rows = sandbox.rows("run/claims.csv").into_iter();
        rows.filter(|row| row["verdict"] == "holds").map(|row| format!("claim.{}", row["claim"])).collect()
    };
    let (mut lost, kept) = (holding(""), holding(&format!(" --set {stronger}")));
    lost.retain(|claim| !kept.contains(claim));
    lost.dedup();
    assert_eq!(lost.len(), 7);
    lost.iter().for_each(|claim| assert_mentions(&said, &[claim]));
}

#[test]
fn a_study_gets_a_costly_metric_by_naming_it() {
    let sandbox = Sandbox::new();
    let duel = "duel_win.laser_infantry.laser_infantry.flat";
    sandbox
        .ok(&words(&format!("sweep skirmish --vary skirmish.turns=1,2 --games 2 --metric {duel} --out out")));
    assert_eq!(sandbox.rows("out/sweep.csv").iter().filter(|row| row["metric"] == duel).count(), 2);
    assert_mentions(&sandbox.refused(&words("sensitivity skirmish --metric duel_wn.*")), &["`duel_win.*`"]);
}
