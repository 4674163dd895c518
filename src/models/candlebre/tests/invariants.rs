//! What holds after every turn of every game, whatever the rules.

use std::{iter, ops::Range};

use rand::Rng;

use super::fixture::*;
use crate::{
    formula::take_fault,
    model::{GameKey, stream},
    models::candlebre::Candlebre,
    scenario::{KeyView, Value},
};

pub fn check_ledgers(game: &Game, start: &Game) {
    for faction in start.living {
        let booked: f64 = game.log.honor[faction].values().map(|flow| flow.net()).sum();
        let turnover: f64 = game.log.honor[faction].values().map(|flow| flow.gained + flow.lost).sum();
        assert!((game.honor.of(faction) - start.honor.of(faction) - booked).abs() <= 1e-9 * (1.0 + turnover));
        assert_eq!(game.honor.level(faction), game.book.honor_levels.level(game.honor.of(faction)));
        for other in start.rivals(faction) {
            let standing = game.standing.of(faction, other);
            assert!((-100.0..=100.0).contains(&standing));
            let booked: f64 = game.log.standing[(faction, other)].values().map(|flow| flow.net()).sum();
            near(standing - start.standing.of(faction, other), booked);
        }
        let realm = &game.realms[faction];
        let stocks = [realm.influence, realm.mana, realm.spy_points, realm.research.points];
        let purses = Budget::ALL.iter().map(|&budget| game.gold.of(faction, budget));
        assert!(purses.chain(stocks).all(|stock| stock >= 0.0 && stock.is_finite()), "{stocks:?}");
    }
    let gold: f64 = start.living.map(|faction| game.gold.total(faction)).sum();
    assert!(
        (gold - game.gold.in_circulation).abs() <= 1e-6 * gold.max(1e4),
        "{gold} gold is not accounted for"
    );
}

pub fn check_pacts(game: &Game, all: PlayerSet) {
    let pacts = &game.pacts;
    for (a, b) in all.flat_map(|a| all.without(a).map(move |b| (a, b))) {
        let status = pacts.status(a, b);
        assert_eq!(status, pacts.status(b, a));
        assert_eq!(pacts.allies(a).has(b), status.is_allied());
        assert_eq!(pacts.enemies(a).has(b), status == Status::War);
        assert_eq!(pacts.vassals(a).has(b), status == Status::Vassalage { lord: a });
        assert!(game.living.has(a) || status == Status::Neutral);
        for &arrangement in Arrangement::ALL {
            assert_eq!(pacts.partners(a, arrangement).has(b), pacts.partners(b, arrangement).has(a));
            assert!(status.is_allied() || !pacts.partners(a, arrangement).has(b));
        }
        assert!(pacts.partners(a, Arrangement::FavoredPartner).size() <= 1);
    }
}

pub fn check_totals(game: &Game, all: PlayerSet) {
    let map = &game.book.map;
    for faction in all {
        let owned: Vec<ProvinceId> = map.ids().filter(|&id| game.owner(id) == Some(faction)).collect();
        let lands = || owned.iter().map(|&id| game.provinces[id].land);
        let holdings = &game.realms[faction].holdings;
        let mut listed = holdings.provinces.clone();
        listed.sort();
        assert_eq!(listed, owned);
        assert_eq!(game.living.has(faction), !owned.is_empty());
        near(holdings.income, lands().map(|land| land.income).sum());
        assert_eq!(holdings.titled as usize, lands().filter(|land| land.titles.is_some()).count());
        for (building, &count) in &holdings.buildings {
            assert_eq!(count as usize, lands().filter(|land| land.buildings.has(building)).count());
        }
        let neighbours = lands().fold(PlayerSet::NONE, |set, land| set | land.borders);
        assert_eq!(holdings.neighbours, neighbours.without(faction));
        assert!(
            game.realms[faction].armies.iter().flatten().all(|army| game.view(faction).is_friendly(army.at))
        );
    }
    for id in map.ids() {
        let province = &game.provinces[id];
        assert_eq!(
            province.land.borders,
            map.neighbours(id).iter().filter_map(|&next| game.owner(next)).collect()
        );
        let is_here = |&army: &ArmyId| game.army(army).is_some_and(|army| army.at == id);
        assert_eq!(province.armies, all.flat_map(ArmyId::all).filter(is_here).collect());
        assert_eq!(
            province.army_troops,
            province.armies.filter_map(|army| game.army(army)).map(|army| army.troops).sum()
        );
        let watches = |&faction: &PlayerId| game.agents[faction].iter().any(|agent| agent.province == id);
        assert_eq!(province.watchers, all.filter(watches).collect());
        assert!((0.0..=100.0).contains(&province.land.loyalty));
    }
}

fn play_checked(model: &Candlebre, key: GameKey) {
    let (book, mut game) = (&model.book, model.start(key, Log::default()).unwrap());
    let start = Game::clone(&game);
    while game.ending.is_none() {
        let deeds = |game: &Game, faction: PlayerId| {
            let actions: u32 = game.log.actions[faction].values().map(|count| count.attempts).sum();
            (actions, game.honor.of(faction), game.gold.total(faction))
        };
        let fallen: Vec<_> =
            (start.living - game.living).map(|faction| (faction, deeds(&game, faction))).collect();
        game.play_turn().unwrap();
        assert!(game.turn <= book.turns);
        assert!(fallen.into_iter().all(|(faction, before)| deeds(&game, faction) == before));
        check_ledgers(&game, &start);
        check_pacts(&game, start.living);
        check_totals(&game, start.living);
    }
    assert!(game.living.has(game.ending.unwrap().winner));
}

#[test]
fn baseline_games_hold_the_invariants() {
    let book = compile(&BASELINE, &[""; 0]);
    (0..30).for_each(|game| play_checked(&book, GameKey { seed: 1, game }));
}

/// The tables whose keys may take any value in their range, whatever the others are.
const FREE_TABLES: &str = "buildings church diplomacy economy espionage fate fog honor loyalty magic personas \
                           relations research setup units variants victory war";

/// A value within the key's range: often an end of it.
fn wild_value(key: &KeyView, below: &mut impl FnMut(usize) -> usize) -> Option<String> {
    let is_free = FREE_TABLES.split(' ').any(|table| key.name.split('.').next() == Some(table));
    // Thresholds must rise, and planning only takes time.
    if !is_free || key.name.ends_with(".from") || key.name.contains(".plan.") {
        return None;
    }
    let (low, high) = key.range.unwrap_or_default();
    let mut within = |usual: f64| [low, low, high, usual / 10.0, usual * 3.0][below(5)].clamp(low, high);
    Some(match key.value {
        Value::Flag(flag) => (!flag).to_string(),
        Value::Number(usual) => within(*usual).to_string(),
        Value::Integer(usual) => within(*usual as f64).round().to_string(),
        Value::Numbers(usual) => {
            let (a, b) = (within(usual[0]).round(), within(usual[0]).round());
            format!("[{}, {}]", a.min(b), a.max(b))
        }
        Value::Formula(formula) if !key.inputs.is_empty() => {
            format!("{} * ({formula}) + {}", [0, -1, 1, 30][below(4)], [0, 0, -50, 100][below(4)])
        }
        _ if !key.choices.is_empty() => key.choices[below(key.choices.len())].clone(),
        _ => return None,
    })
}

fn random_rules(seed: u64) -> Vec<String> {
    let mut dice = stream(GameKey { seed, game: 0 }, [0; 3]);
    let mut below = move |count: usize| (dice.next_u64() % count as u64) as usize;
    let names = &["fury", "castillar", "wizards", "council", "mourngrym", "f", "g", "h"][..2 + below(7)];
    let mut sets = vec![
        format!("setup.factions={}", names.join(",")),
        format!("map.sectors={}", names.len() + below(2)),
        format!("run.turns={}", [1, 30, 60, 100][below(4)]),
        "personas.planner.plan.rollouts=1".to_owned(),
        "personas.planner.plan.horizon=3".to_owned(),
    ];
    let pool =
        "balanced,saint,villain,warlord,diplomat,spymaster,land_giver,random,random,random,passive,planner";
    sets.extend(names.iter().map(|name| format!("factions.{name}.player={pool}")));
    // A head start brings the late game's rules within reach.
    if below(3) > 0 {
        sets.extend(
            Track::ALL.iter().map(|track| format!("setup.research.{}={}", track.name(), 5 + below(6))),
        );
        sets.extend(
            ["setup.buildings=barracks,guild,mage_tower", "setup.mana=900", "setup.gold=9000"]
                .map(String::from),
        );
        let pairs = names.iter().flat_map(|a| names.iter().filter(move |b| a != *b).zip(iter::repeat(a)));
        sets.extend(pairs.map(|(b, a)| format!("factions.{a}.standing.{b}={}", [-50, 100, 100][below(3)])));
    }
    let one_in = [4, 15, 60][below(3)];
    for key in BASELINE.keys() {
        if below(one_in) == 0 {
            let is_own = !key.shared && below(3) == 0;
            let owner = if is_own { format!("factions.{}.", names[0]) } else { String::new() };
            sets.extend(wild_value(&key, &mut below).map(|value| format!("{owner}{}={value}", key.name)));
        }
    }
    sets
}

fn play_random_rules(seeds: Range<u64>) {
    for seed in seeds {
        let sets = random_rules(seed);
        // Shown only if the test fails.
        println!("seed {seed}: {sets:?}");
        let book = compile(&BASELINE, &sets);
        play_checked(&book, GameKey { seed, game: 0 });
        // A formula that turns non-finite is reported to the user, and is no fault of the game's.
        take_fault();
    }
}

#[test]
fn random_rules_hold_the_invariants() {
    play_random_rules(0..120);
}

#[test]
#[ignore = "the same, at length"]
fn many_random_rules_hold_the_invariants() {
    play_random_rules(120..3000);
}

#[test]
fn tracing_changes_nothing_and_tells_every_change_of_honor() {
    let book = compile(&BASELINE, &[""; 0]);
    for number in 0..5 {
        let plain = finish(start(&book, number));
        let traced = finish(book.start(GameKey { seed: 1, game: number }, Log::new(Depth::Reasons)).unwrap());
        assert_eq!((plain.turn, plain.ending), (traced.turn, traced.ending));
        let mut told = ByPlayer::<f64>::default();
        for (_, event) in &traced.log.events {
            if let GameEvent::Honor { faction, change, .. } = *event {
                told[faction] += change;
            }
        }
        for faction in PlayerSet::first(5) {
            assert_eq!(plain.gold.total(faction), traced.gold.total(faction));
            near(told[faction], plain.honor.of(faction) - start(&book, number).honor.of(faction));
        }
    }
}
