use super::career::{Career, Trial};
use crate::{
    error::Result,
    mechanics::murder::{
        character::{Mark, Marks},
        rules::{Awareness, Check, Meeting, Policy},
        scene::{Outcome, odds},
    },
    model::GameKey,
    models::conformance::tally_of,
    named::all,
    scenario::Scenario,
    table::Cell,
};

/// Two characters without a mark, in a setting that adds nothing, with no guards and no fakes.
const PLAIN: &str = "murderer.drawn=false victim.drawn=false career.settings=garden career.victims=1 \
                     guards.policy=never guards.fake_share=0";

fn scenario(changes: &str) -> Result<Scenario> {
    Scenario::load(
        "murder",
        &changes.split_whitespace().map(|set| format!("murder.{set}")).collect::<Vec<_>>(),
    )
}

fn load(changes: &str) -> Result<Trial> {
    scenario(changes)?.root().read("murder")
}

fn careers(changes: &str, games: u64) -> Vec<Career> {
    let trial = load(changes).unwrap();
    let play = |game| {
        let mut career = Career::default();
        trial.play(GameKey { seed: 1, game }, &mut career, |_, _, _| {});
        career
    };
    (0..games).map(play).collect()
}

fn career(changes: &str) -> Career {
    careers(&format!("{PLAIN} {changes}"), 1).remove(0)
}

fn meeting(changes: &str) -> Meeting {
    career(changes).ordeals[0].attempt.meeting
}

/// The number in `column` of the row that begins with `labels`.
fn looked_up(changes: &str, games: u64, table: &str, rows: &[(&[&str], &str)]) -> Vec<f64> {
    let model = scenario(&format!("{PLAIN} {changes}")).unwrap().compile().unwrap();
    let table =
        model.tables(&tally_of(&*model, games)).into_iter().find(|found| found.name == table).unwrap();
    let look_up = |&(labels, column): &(&[&str], &str)| {
        let labels: Vec<Cell> = labels.iter().map(|&label| label.into()).collect();
        let row = table.rows.iter().find(|row| row.starts_with(&labels)).unwrap();
        match row[table.columns.iter().position(|own| own.name == column).unwrap()] {
            Cell::Number(number) => number,
            ref other => panic!("{other:?}"),
        }
    };
    rows.iter().map(look_up).collect()
}

#[track_caller]
fn assert_near(found: impl IntoIterator<Item = f64>, expected: &[f64], tolerance: f64) {
    let found: Vec<f64> = found.into_iter().collect();
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{found:?}, not {expected:?}"
    );
}

#[test]
fn every_modifier_of_the_design_has_its_stated_sign() {
    const WARY: &str = "genius quick shrewd assassin master_schemer intrigue_focus paranoid cynical high_intrigue \
        high_learning high_martial high_diplomacy very_high_intrigue_1 very_high_intrigue_2 very_high_intrigue_3";
    const CUNNING: &str =
        "elusive_shadow high_intrigue very_high_intrigue_1 very_high_intrigue_2 very_high_intrigue_3";
    const REALM: &str = "realm_intrigue_1 realm_intrigue_2 realm_intrigue_3 realm_intrigue_4";
    let keys = scenario("").unwrap();
    for (table, sign, marks) in [
        ("suspicious.victim", 1.0, &*format!("{WARY} intrigue_education")),
        ("suspicious.victim", -1.0, "trustful"),
        ("suspicious.murderer", 1.0, "honest"),
        ("suspicious.murderer", -1.0, "deceitful"),
        ("alerted.victim", 1.0, &format!("{WARY} elusive_shadow")),
        ("alerted.victim", -1.0, "trustful"),
        ("alerted.murderer", 1.0, "honest"),
        ("alerted.murderer", -1.0, "deceitful"),
        ("success.murderer", 1.0, &format!("assassin schemer cruel {CUNNING}")),
        ("success.murderer", -1.0, "known_murderer failed_murderer low_intrigue"),
        ("success.victim", 1.0, "dull"),
        ("success.victim", -1.0, &format!("shrewd intrigue_focus {CUNNING} {REALM}")),
        ("if_suspicious", -1.0, "success"),
        ("if_alerted", -1.0, "success"),
    ] {
        for mark in marks.split_whitespace() {
            let points: f64 = keys.root().read(&format!("murder.{table}.{mark}")).unwrap();
            assert!(points * sign > 0.0, "{table}.{mark}");
        }
    }
}

#[test]
fn paranoia_and_genius_far_outweigh_cynicism_over_a_base_of_five_percent() {
    let rules = load("").unwrap().rules;
    let chance = |check, victim: &[Mark]| {
        let meeting = Meeting { victim: victim.iter().copied().collect(), ..Meeting::default() };
        rules.chance(check, &meeting, Awareness::Unaware)
    };
    assert_eq!(chance(Check::Alerted, &[]), 0.05);
    for check in [Check::Alerted, Check::Suspicious] {
        let [paranoid, genius, cynical] = [Mark::Paranoid, Mark::Genius, Mark::Cynical]
            .map(|mark| chance(check, &[mark]) - chance(check, &[]));
        assert!(paranoid.min(genius) > 4.0 * cynical);
    }
}

#[test]
fn thresholds_are_reached_at_the_stated_scores() {
    let marks = |skill: &str, score| meeting(&format!("victim.{skill}={score}")).victim.iter().count();
    assert_eq!(
        [4, 5, 11, 12, 14, 15, 17, 18, 20, 21].map(|score| marks("intrigue", score)),
        [1, 0, 0, 1, 1, 2, 2, 3, 3, 4]
    );
    assert_eq!(
        [29, 30, 34, 35, 39, 40, 44, 45].map(|score| marks("realm_intrigue", score)),
        [0, 1, 1, 2, 2, 3, 3, 4]
    );
    for skill in ["diplomacy", "martial", "learning"] {
        assert_eq!([11, 12].map(|score| marks(skill, score)), [0, 1]);
    }
}

/// Unaware 0.8075, suspicious 0.1425 and alerted 0.05. They are killed 60%, 45% and 30% of the time, dirtily in
/// 25%, 40% and 55% of those, and notice 40%, 65% and 85% of failures. A quarter of revenges kill.
const PLAIN_ODDS: [f64; 6] = [0.0, 0.4086, 0.155_025, 0.226_481_25, 0.157_420_312_5, 0.052_473_437_5];

#[test]
fn exact_odds_match_a_case_worked_by_hand() {
    let rules = load("").unwrap().rules;
    assert_near(odds(&rules, &meeting(""), Policy::Never).into_values(), &PLAIN_ODDS, 1e-12);
    let foiled = all().map(|policy| odds(&rules, &meeting(""), policy)[Outcome::Foiled]);
    assert_near(foiled, &[0.0, 0.05, 0.1925, 1.0], 1e-12);
}

#[test]
fn modifiers_of_both_characters_and_the_setting_add_up() {
    let meeting = meeting(
        "murderer.traits=deceitful,cruel murderer.intrigue=15 victim.traits=elusive_shadow victim.realm_intrigue=36 \
         career.settings=bedchamber",
    );
    let rules = load("").unwrap().rules;
    let chances = [Check::Alerted, Check::Suspicious, Check::Success]
        .map(|check| 100.0 * rules.chance(check, &meeting, Awareness::Alerted));
    // 5 + 8 - 3; 15 + 6 - 8 + 5; 60 + 5 + 5 + 4 - 10 - 3 - 3 + 10 - 30.
    assert_near(chances, &[10.0, 18.0, 38.0], 1e-9);
}

#[test]
fn dice_agree_with_the_exact_odds_over_a_population() {
    let (rules, careers) = (load("").unwrap().rules, careers("", 4000));
    let ordeals = || careers.iter().flat_map(|career| &career.ordeals);
    let attempts = ordeals().count() as f64;
    for outcome in all::<Outcome>() {
        let due: f64 =
            ordeals().map(|ordeal| odds(&rules, &ordeal.attempt.meeting, Policy::WhenAlerted)[outcome]).sum();
        let seen = ordeals().filter(|ordeal| ordeal.outcome == outcome).count() as f64;
        assert_near([seen], &[due], 4.0 * (due * (1.0 - due / attempts)).sqrt());
    }
}

#[test]
fn drawn_traits_have_their_shares_and_never_their_opposites() {
    let careers =
        careers("career.victims=1 population.paranoid=0.7 population.trustful=0.3 victim.traits=dull", 4000);
    let victims = || careers.iter().map(|career| career.ordeals[0].victim);
    assert!(victims().all(|victim| victim.has(Mark::Paranoid) != victim.has(Mark::Trustful)));
    let share = |mark| victims().filter(|victim| victim.has(mark)).count() as f64 / 4000.0;
    assert_near([Mark::Paranoid, Mark::Cruel].map(share), &[0.7, 0.12], 0.03);
    assert_eq!([Mark::Dull, Mark::Shrewd].map(share), [1.0, 0.0]);
}

#[test]
fn a_career_brings_skill_fame_and_death() {
    let brought = |changes: &str, mark| -> Vec<bool> {
        let career = career(&format!("career.victims=4 alerted.base=0 suspicious.base=0 {changes}"));
        career.ordeals.iter().map(|ordeal| ordeal.attempt.meeting.murderer.has(mark)).collect()
    };
    assert_eq!(brought("success.base=100 dirty.base=0", Mark::Assassin), [false, false, false, true]);
    assert_eq!(brought("success.base=100 dirty.base=0", Mark::KnownMurderer), [false; 4]);
    assert_eq!(brought("success.base=100 dirty.base=100", Mark::KnownMurderer), [false, true, true, true]);
    assert_eq!(
        brought("success.base=0 noticed.base=100 revenge.base=0", Mark::FailedMurderer),
        [false, true, true, true]
    );
    assert_eq!(brought("success.base=0 noticed.base=100 revenge.base=100", Mark::FailedMurderer), [false]);
    let unseen = "success.base=0 noticed.base=0 revenge.base=100 wounded.base=100";
    assert_eq!(brought(unseen, Mark::FailedMurderer), [false; 4]);
    assert_eq!(brought(&format!("{unseen} recovery=0"), Mark::Wounded), [false, true, true, true]);
    assert_eq!(brought(&format!("{unseen} recovery=100"), Mark::Wounded), [false; 4]);
}

#[test]
fn accusing_an_innocent_costs_prestige_and_scars_the_accuser_once() {
    let changes = "guards.policy=always guards.fake_share=0.6 accusation.paranoid=100 accusation.craven=100";
    let careers = careers(&format!("{PLAIN} {changes} victim.traits=trustful"), 200);
    for ordeal in careers.iter().map(|career| &career.ordeals[0]) {
        let scarred = ordeal.fakes > 0;
        assert_eq!(ordeal.outcome, Outcome::Foiled);
        assert_eq!(ordeal.loss, 250.0 * f64::from(ordeal.fakes) + 150.0 * f64::from(scarred));
        let traits = if scarred { &[Mark::Paranoid, Mark::Craven][..] } else { &[Mark::Trustful] };
        assert_eq!(ordeal.attempt.meeting.victim, traits.iter().copied().collect::<Marks>());
    }
    assert!(careers.iter().any(|career| career.ordeals[0].fakes > 1));
}

#[test]
fn guard_policies_lose_what_hand_arithmetic_says() {
    let rows = all::<Policy>().map(|policy| [policy.into(), "loss"]).collect::<Vec<[&str; 2]>>();
    let rows: Vec<_> = rows.iter().map(|labels| (&labels[..], "mean")).collect();
    let losses =
        looked_up("guards.fake_share=0.5 accusation.paranoid=0 accusation.craven=0", 10_000, "guards", &rows);
    // One fake a victim, at 250 if it is believed: 1%, 10.9% and all of them. A death is 1,000.
    assert_near(losses, &[563.625, 548.625 + 2.5, 484.5 + 27.25, 250.0], 18.0);
}

#[test]
fn a_traits_effect_is_the_change_in_the_exact_odds() {
    let rows: [(&[&str], _); 3] = [
        (&["victim", "paranoid", "kill"], "effect"),
        (&["murderer", "assassin", "kill"], "effect"),
        (&["murderer", "brave", "kill"], "effect"),
    ];
    // Paranoid: unaware 0.4125, suspicious 0.3375 and alerted 0.25 are killed 0.474375 of the time.
    assert_near(looked_up("", 2, "traits", &rows), &[0.474_375 - 0.563_625, 0.2, 0.0], 1e-8);
}

#[test]
fn the_funnel_splits_attempts_by_setting_and_awareness() {
    let rows: [(&[&str], _); 3] = [
        (&["garden", "unaware", "clean"], "share"),
        (&["hunt", "unaware", "clean"], "share"),
        (&["all", "alerted", "foiled"], "share"),
    ];
    let shares = looked_up("career.settings=garden,hunt guards.policy=when_alerted", 10_000, "funnel", &rows);
    assert_near(shares[..2].to_vec(), &[0.8075 * 0.6 * 0.75, 0.8075 * 0.55 * 0.85], 0.025);
    assert_near([shares[2]], &[0.05], 0.009);
}

#[test]
fn unknown_names_are_refused_with_the_choices() {
    for (changes, wanted) in [
        ("victim.traits=paranoyd", "did you mean `paranoid`? The choices are trustful, paranoid,"),
        ("victim.traits=high_martial", "unknown trait `high_martial`"),
        ("success.victim.lucky=5", "unknown trait or threshold `lucky`; the choices are"),
        ("population.lucky=0.5", "unknown trait `lucky`"),
        ("murderer.traits=honest,deceitful", "nobody is both honest and deceitful"),
        ("population.honest=0.9", "add up to more than 1"),
        ("career.settings=moon", "the choices are feast, hunt,"),
        ("career.settings=[]", "at least one setting"),
        ("guards.policy=sometimes", "never, when_alerted, when_suspicious, always"),
    ] {
        let message = load(changes).err().unwrap().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn a_modifier_can_be_added_for_any_trait() {
    let changes = "alerted.victim.cruel=7";
    assert_eq!(scenario(changes).unwrap().notes(), [""; 0]);
    let chance = load(changes).unwrap().rules.chance(
        Check::Alerted,
        &meeting("victim.traits=cruel"),
        Awareness::Unaware,
    );
    assert_eq!(chance, 0.12);
}
