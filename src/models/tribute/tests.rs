//! Each of the thirteen points, on audiences worked by hand.

use super::{
    Tribute,
    audience::{Audience, Concession, Ending, Proposal},
};
use crate::{model::GameKey, scenario::Scenario};

/// An AI with 100 more attack than the player, on Prince, and nothing else of note. The player refuses all.
const PLAIN: &str = "difficulty=prince turn=100 vendetta=0 at_war=0 met_before=0 turned_away_before=0 \
    player.power=100 player.attack=50 player.cities=5 player.nukes=0 player.treasury=2000 \
    ai.power=200 ai.attack=150 ai.cities=5 ai.nukes=0 ai.treasury=400 \
    ai.aggression=0 ai.republic=0 ai.capital=1 ai.advances=0 others.count=0 units.count=0 \
    others.at_war_with_ai=0 others.at_peace_with_player=0 \
    policy.pay=0 policy.cancel_peace=0 policy.accept_peace=0 policy.hire=0";

const WEAK_AI: &str = "ai.power=50 ai.attack=10";

fn load(changes: &str) -> crate::error::Result<Tribute> {
    let sets: Vec<String> = changes.split_whitespace().map(|set| format!("tribute.{set}")).collect();
    Tribute::compile(&Scenario::load("tribute", &sets)?)
}

fn held(changes: &str, games: u64) -> Vec<Audience> {
    let model = load(changes).unwrap();
    (0..games).map(|game| model.hold(GameKey { seed: 1, game }).1).collect()
}

fn audience(changes: &str) -> Audience {
    held(&format!("{PLAIN} {changes}"), 1).remove(0)
}

/// Within four standard errors of `expected`.
#[track_caller]
fn assert_rate(changes: &str, expected: f64, hit: impl Fn(&Audience) -> bool) {
    const GAMES: f64 = 4000.0;
    let hits = held(&format!("{PLAIN} {changes}"), GAMES as u64).into_iter().filter(hit).count() as f64;
    let error = (expected * (1.0 - expected) / GAMES).sqrt();
    assert!((hits / GAMES - expected).abs() <= 4.0 * error, "{hits} of {GAMES}, not {expected}");
}

#[test]
fn dominance_needs_all_five_conditions() {
    let dominant = |change: &str| audience(&format!("{WEAK_AI} turn=201 ai.cities=2 {change}")).dominant;
    assert!(dominant(""));
    for change in
        ["others.count=1 others.power=101", "player.cities=4", "ai.cities=1", "player.nukes=1", "turn=200"]
    {
        assert!(!dominant(change), "{change}");
    }
}

#[test]
fn a_dominant_player_meets_demands_from_the_weak_and_seldom_peace() {
    let scene = format!("{WEAK_AI} turn=201 ai.aggression=-1");
    let refused = audience(&scene);
    assert_eq!((refused.stance.fear, refused.stance.afraid), (1.0, false));
    assert_eq!((refused.demand, refused.ending()), (150.0, Ending::War));
    assert_rate(&format!("{scene} policy.pay=1"), 0.1, |audience| audience.peace_offered);
}

#[test]
fn nuclear_weapons_halve_and_then_scale_the_tribute() {
    let tribute = |changes| audience(changes).stance.tribute;
    assert_eq!(tribute("player.nukes=1 ai.nukes=3"), 150.0);
    assert_eq!(tribute("player.nukes=4 ai.nukes=2"), 25.0);
    assert_eq!([tribute("player.nukes=4"), tribute("ai.nukes=4")], [100.0; 2]);
    // 7 / 2 = 3, and 3 * 3 / 2 = 4, whichever the sign.
    assert_eq!(tribute("ai.attack=57 player.nukes=2 ai.nukes=3"), 4.0);
    assert_eq!(tribute("ai.attack=43 player.nukes=2 ai.nukes=3"), -4.0);
}

#[test]
fn the_demand_grows_with_difficulty_and_vendetta_up_to_its_cap() {
    let levels = ["chieftain", "warlord", "prince", "king", "emperor"];
    let demands =
        |changes: &str| levels.map(|level| audience(&format!("difficulty={level} {changes}")).demand);
    // 100, 200, 300, 400 and 500 over 32 are 3, 6, 9, 12 and 15.
    assert_eq!(demands(""), [150.0, 300.0, 450.0, 600.0, 750.0]);
    // Doubled before the division: 6, 12, 18, 25 and 31.
    assert_eq!(demands("vendetta=1"), [300.0, 600.0, 900.0, 1000.0, 1000.0]);
    assert_eq!(demands("ai.attack=10"), [0.0; 5]);
}

#[test]
fn fear_adds_up_from_temper_vendetta_and_enemies() {
    let fear = |changes: &str| audience(changes).stance.fear;
    assert_eq!([fear(""), fear("ai.power=100"), fear("vendetta=1 ai.aggression=1")], [-1.0, 0.0, -4.0]);
    let enemy = |power| fear(&format!("others.count=1 others.at_war_with_ai=1 others.power={power}"));
    assert_eq!([50, 51, 200, 201].map(enemy), [-1.0, 0.0, 0.0, 1.0]);
    assert_eq!(fear("others.count=3 others.power=999 others.at_war_with_ai=n!=2"), 3.0);
}

#[test]
fn a_frightened_ai_never_attacks_and_drops_half_its_demands() {
    let scene = "others.count=1 others.at_war_with_ai=1 others.power=201";
    assert_rate(scene, 0.0, |audience| audience.attacks);
    assert_rate(scene, 0.5, |audience| audience.demand == 0.0);
    assert_rate("ai.power=100", 1.0, |audience| audience.attacks && audience.demand == 450.0);
}

#[test]
fn a_republic_revolts_or_holds_back_unless_it_has_a_vendetta() {
    let republic = |changes: &str| {
        let audience = audience(&format!("ai.republic=1 {changes}"));
        (audience.revolution, audience.attacks)
    };
    assert_eq!(republic("ai.power=150"), (true, true));
    assert_eq!(republic("ai.power=149"), (false, false));
    assert_eq!(republic("ai.power=50 turn=201"), (true, true));
    assert_eq!(republic("ai.power=149 vendetta=1"), (false, true));
    assert_eq!(republic("ai.attack=10"), (false, false));
}

#[test]
fn the_last_suitable_enemy_is_named_and_agreeing_waives_half_the_demands() {
    let scene = "others.count=4 others.power=1 others.at_war_with_ai=n!=3 others.at_peace_with_player=n<4";
    assert_eq!(audience(scene).request, Some((1, false)));
    assert_rate(scene, 0.0, |audience| audience.demand == 0.0);
    let agreeing = format!("{scene} policy.cancel_peace=1");
    assert_rate(&agreeing, 0.5, |audience| audience.demand == 0.0);
    assert_rate(&agreeing, 1.0, Audience::cancelled_peace);
}

#[test]
fn paying_averts_war_but_only_with_the_gold_in_hand() {
    let paid = audience("policy.pay=1 policy.accept_peace=1 player.treasury=450");
    assert_eq!((paid.ending(), paid.gain), (Ending::Peace, -450.0));
    let poor = audience("policy.pay=1 policy.accept_peace=1 player.treasury=449");
    assert_eq!((poor.ending(), poor.gain), (Ending::War, -300.0));
}

#[test]
fn concessions_come_only_at_the_very_first_meeting() {
    let offer = |changes: &str| {
        let audience = audience(&format!("{WEAK_AI} {changes}"));
        (audience.concession, audience.gold_conceded, audience.advances_conceded)
    };
    assert_eq!(offer(""), (Some(Concession::Cash), 200.0, 0.0));
    assert_eq!(offer("ai.advances=3 ai.cities=2"), (Some(Concession::Advance), 0.0, 1.0));
    assert_eq!(offer("ai.advances=3 ai.cities=1"), (Some(Concession::Grovel), 400.0, 3.0));
    for change in ["met_before=1", "turned_away_before=1", "policy.accept_peace=1", "ai.power=101"] {
        assert_eq!(offer(&format!("ai.cities=1 {change}")), (None, 0.0, 0.0), "{change}");
    }
}

#[test]
fn peace_on_chieftain_disbands_the_units_close_to_the_players_cities() {
    let disbanded = |changes: &str| {
        let units =
            "units.count=4 units.to_player=n units.to_others=9 policy.accept_peace=1 difficulty=chieftain";
        audience(&format!("{WEAK_AI} {units} {changes}")).disbanded
    };
    assert_eq!(disbanded(""), 2);
    assert_eq!(disbanded("units.to_others=2"), 1);
    assert_eq!([disbanded("difficulty=warlord"), disbanded("policy.accept_peace=0 met_before=1")], [0, 0]);
}

fn proposal(changes: &str) -> Option<Proposal> {
    audience(&format!("{WEAK_AI} policy.accept_peace=1 policy.hire=1 {changes}")).proposal
}

#[test]
fn only_the_original_opens_an_empty_menu() {
    assert_eq!(proposal(""), Some(Proposal::EmptyMenu));
    assert_eq!(proposal("mend=mercenary,schism"), Some(Proposal::EmptyMenu));
    assert_eq!([proposal("faithful=false"), proposal("mend=menu")], [None; 2]);
}

#[test]
fn a_mercenary_takes_the_gold_and_fights_only_when_mended() {
    let hire =
        |changes: &str| proposal(&format!("others.count=2 others.power=301/n ai.treasury=599 {changes}"));
    // 150 * 5 / 50 = 15 steps.
    assert_eq!(hire(""), Some(Proposal::Paid { target: 0, price: 750.0, war: false }));
    assert_eq!(hire("faithful=false"), Some(Proposal::Paid { target: 0, price: 750.0, war: true }));
    assert_eq!(hire("player.treasury=749"), Some(Proposal::TooDear { target: 0, price: 750.0 }));
    for (changes, price) in [
        ("ai.treasury=99", 100.0),
        ("others.power=1", 100.0),
        ("others.power=299 ai.treasury=100", 100.0),
        ("others.power=300 ai.treasury=100", 150.0),
        ("others.power=1e5 ai.treasury=1e5", 499_950.0),
    ] {
        let quoted = hire(&format!("player.treasury=1e6 {changes}"));
        assert!(
            matches!(quoted, Some(Proposal::Paid { price: asked, .. }) if asked == price),
            "{changes}: {quoted:?}"
        );
    }
}

#[test]
fn the_originals_advice_on_civil_war_errs_both_ways() {
    // Whether it is advised in the original, and when mended.
    let advised = |changes: &str| {
        ["true", "false"].map(|faithful| {
            audience(&format!("others.count=1 others.power=150 faithful={faithful} {changes}")).schism_advised
        })
    };
    assert_eq!(advised(""), [true, true]);
    assert_eq!(advised("others.power=10"), [false, true]);
    assert_eq!([advised("others.count=5"), advised("ai.capital=0")], [[true, false]; 2]);
    for change in ["ai.cities=4", "instant_advice=0", "policy.pay=1", "player.power=200"] {
        assert_eq!(advised(change), [false, false], "{change}");
    }
}

#[test]
fn mending_changes_nothing_before_the_peace() {
    for (faithful, mended) in held("", 2000).into_iter().zip(held("faithful=false", 2000)) {
        assert!(faithful.demand % 50.0 == 0.0 && (0.0..=1000.0).contains(&faithful.demand));
        let Audience { proposal, schism_advised, gain, .. } = faithful;
        assert_eq!(faithful, Audience { proposal, schism_advised, gain, ..mended });
    }
}

#[test]
fn unknown_levels_and_faults_are_refused_with_the_choices() {
    let refusal = |changes| load(changes).err().unwrap().to_string();
    assert!(refusal("difficulty=deity").contains("chieftain, warlord, prince, king, emperor"));
    assert!(refusal("mend=nukes").contains("menu, mercenary, schism"));
    assert!(refusal("report.balances=2,1").contains("rising order"));
}
