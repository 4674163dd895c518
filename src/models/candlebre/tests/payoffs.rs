//! What the ledger of missions records, against hand arithmetic. A spy costs 21 and a demolitions expert 40.

use MissionItem::*;
use enum_map::EnumMap;

use super::fixture::*;

/// A is at honor level 2, far from any threshold, and at the height of Espionage.
fn audited(game: Table) -> Table {
    let mut game = game.with_spies(10, 5);
    game.put_honor(A, 80.0);
    game.log.mission_ledger = Some(MissionLedger::new(game.book));
    game
}

/// The first luck under which A's mission, launched and resolved, ends as `wanted`.
#[track_caller]
fn sent(game: &Table, order: impl Into<Order>, wanted: impl Fn(MissionCount) -> bool) -> Table {
    let order = order.into();
    let mut endings = game.outcomes(|game| {
        game.execute(A, order).unwrap();
        // They fall due at once, so that 100 turns are still to go.
        game.realms[A].operations.iter_mut().for_each(|operation| operation.due = NOW);
        game.play(|game| game.resolve_operations(A));
    });
    endings
        .find(|game| game.log.missions[A].values().any(|&count| count.attempts > 0 && wanted(count)))
        .unwrap()
}

fn works(count: MissionCount) -> bool {
    count.successes > 0
}

fn is_caught(count: MissionCount) -> bool {
    count.caught > 0
}

/// Every item that is not listed is 0, and so is every other account.
#[track_caller]
fn assert_account(game: &Table, mission: Mission, items: &[(MissionItem, f64)]) {
    let mut expected = MissionAccount::default();
    items.iter().for_each(|&(item, amount)| expected[item] = amount);
    let accounts = &game.log.mission_ledger.as_ref().unwrap().accounts;
    for faction in PlayerSet::first(5) {
        for (place, account) in accounts[faction].iter().enumerate() {
            let is_its_own = (faction, place) == (A, mission.index());
            assert_eq!(*account, if is_its_own { expected } else { MissionAccount::default() });
        }
    }
}

#[test]
fn a_theft_brings_its_haul_and_a_caught_thief_costs_a_spy_honor_and_standing() {
    let sets = ["espionage.steal_gold.haul=70", "espionage.steal_gold.cost=9", "espionage.base_chance=0"];
    let game = audited(table_with(&[&sets[..], &["espionage.steal_gold.standing_loss=8,8"]].concat()));
    let theft = Errand { victim: B, goal: Goal::StealGold, by: Operative::Spy };
    let paid = [(GoldSpent, 9.0), (PointsSpent, 1.0)];
    let brought = [(Price, 9.0), (GoldTaken, 70.0), (Gain, 70.0), (Harm, 70.0)];
    assert_account(&sent(&game, theft, works), Mission::StealGold, &[&paid[..], &brought].concat());
    let lost = [(Price, 9.0 + 21.0), (SpiesLost, 1.0), (HonorLost, 5.0 + 3.0 * 2.0), (StandingLost, 8.0)];
    assert_account(&sent(&game, theft, is_caught), Mission::StealGold, &[&paid[..], &lost].concat());
}

#[test]
fn research_is_priced_at_two_a_point_and_only_what_is_stolen_is_a_gain() {
    let sets = ["espionage.steal_research.haul=50", "espionage.corrupt_research.haul=50"];
    let game = audited(table_with(&sets)).after(|game| game.realms[B].research.points = 30.0);
    let errand = |goal| sent(&game, Errand { victim: B, goal, by: Operative::Spy }, works);
    let items = [(PointsSpent, 2.0), (Harm, 60.0), (ResearchTaken, 30.0), (Gain, 60.0)];
    assert_account(&errand(Goal::StealResearch), Mission::StealResearch, &items);
    assert_account(&errand(Goal::CorruptResearch), Mission::CorruptResearch, &items[..2]);
}

#[test]
fn a_bomb_uses_up_its_expert_and_harms_by_the_building_and_the_dead() {
    let mut game = audited(table_with(&["espionage.demolish.collateral=20"]));
    game.realms[A].staff[Operative::Demolitions] = 1;
    [Building::Market, Building::Fort, Building::Fort]
        .into_iter()
        .for_each(|kind| game.erect(at("B2"), kind));
    for (building, cost) in [(Building::Market, 160.0), (Building::Fort, 150.0)] {
        let after = sent(&game, Demolish { victim: B, province: at("B2"), building }, works);
        let items = [(PointsSpent, 2.0), (SpiesLost, 1.0), (Price, 40.0), (Harm, cost + 2.0 * 15.0)];
        assert_account(&after, Mission::Demolish, &items);
    }
}

#[test]
fn a_subverted_province_is_priced_as_in_a_deal_with_its_buildings_and_turncoats() {
    let mut game = audited(table_with(&["espionage.subvert.turncoat=20"]));
    game.erect(at("B2"), Building::Library);
    let plot = |province, victim| Uprising { province: at(province), victim, subvert: true, funded: true };
    let paid = [(GoldSpent, 40.0), (Price, 40.0), (PointsSpent, 4.0), (ProvincesTaken, 1.0)];
    let worth = 100.0 * 40.0 + 140.0 + 2.0 * 15.0;
    let from_rival = [&paid[..], &[(Gain, worth), (Harm, worth)]].concat();
    assert_account(&sent(&game, plot("B2", Some(B)), works), Mission::Subvert, &from_rival);
    let from_nobody = [&paid[..], &[(Gain, 100.0 * 40.0 + 5.0 * 15.0)]].concat();
    assert_account(&sent(&game, plot("B4", None), works), Mission::Subvert, &from_nobody);
}

#[test]
fn in_battle_a_bribe_moves_a_unit_and_an_assassin_kills_a_leader() {
    let mut game =
        audited(table_with(&["espionage.assassinate.leader_chance=100", "espionage.base_chance=0"]));
    let side = |faction| Side {
        faction: Some(faction),
        troops: infantry(10),
        leaders: 1,
        spies: 1,
        spies_ready: 1,
        ..Side::default()
    };
    game.battle = Some(Battle { province: at("B1"), sides: EnumMap::from_array([side(A), side(B)]) });
    let bribe =
        [(GoldSpent, 5.0), (Price, 5.0), (PointsSpent, 1.0), (HonorLost, 12.0), (Gain, 15.0), (Harm, 15.0)];
    assert_account(&sent(&game, BuyOff, works), Mission::TroopBuyoff, &bribe);
    assert_account(&sent(&game, BuyOff, |count| !works(count)), Mission::TroopBuyoff, &bribe[..4]);
    assert_account(
        &sent(&game, Assassinate, works),
        Mission::Assassinate,
        &[(PointsSpent, 2.0), (Harm, 80.0)],
    );
    let caught = [(PointsSpent, 2.0), (SpiesLost, 1.0), (Price, 21.0), (HonorLost, 30.0)];
    assert_account(&sent(&game, Assassinate, is_caught), Mission::Assassinate, &caught);
}

#[test]
fn a_settled_spy_is_not_lost_and_a_hunted_one_is_harm() {
    let mut game = audited(table());
    let settle = |professional| PlaceSpy { province: at("B2"), owner: Some(B), professional, enlists: false };
    assert_account(&sent(&game, settle(true), works), Mission::PlantSpy, &[(PointsSpent, 1.0)]);
    let hired = [(PointsSpent, 1.0), (GoldSpent, 21.0), (Price, 21.0)];
    assert_account(&sent(&game, settle(false), works), Mission::PlaceSpy, &hired);
    game.add_agent(B, at("A2"), false, Some(A));
    let hunt = AttackSpy { rival: B, province: at("A2"), by: Operative::Spy, squad: 1 };
    assert_account(&sent(&game, hunt, works), Mission::Attack, &[(PointsSpent, 1.0), (Harm, 21.0)]);
}

#[test]
fn a_scenarios_own_mission_is_priced_by_its_effects() {
    let cases: [(&str, &[(MissionItem, f64)]); 7] = [
        ("success = ['province.income *= 0.5 for 5 turns']", &[(Harm, 5.0 * 20.0)]),
        ("success = ['province.income *= 0.5 for 500 turns']", &[(Harm, 100.0 * 20.0)]),
        ("success = ['rival.income -= 3', 'rival.income -= 10 for 2 turns']", &[(Harm, 300.0 + 20.0)]),
        ("success = ['rival.units -= 4', 'rival.gold += 10']", &[(Harm, 4.0 * 15.0 - 10.0)]),
        // The first two levels of Combat take 100 and 200 points.
        ("success = ['me.combat += 2']", &[(ResearchTaken, 300.0), (Gain, 600.0)]),
        ("success = ['rival.influence -= 50', 'province.loyalty -= 50']", &[]),
        (
            "cost = 200\nduration = 2\nunits_cost = 1\nsuccess = ['me.gold += 35']",
            &[(GoldSpent, 200.0), (Price, 215.0), (GoldTaken, 35.0), (Gain, 35.0)],
        ),
    ];
    for (keys, items) in cases {
        println!("{keys}");
        let game =
            audited(table_under(&format!("[actions.plot]\nkind = 'mission'\ntarget = 'province'\n{keys}")));
        assert_account(
            &sent(&game, game.enact("plot", Some(B), Some("B2")), works),
            Mission::Declared(0),
            items,
        );
    }
}

#[test]
fn a_deed_is_no_mission() {
    let mut game = audited(table_under("[actions.deed]\ncost = 5\nsuccess = ['me.gold += 35']"));
    game.execute(A, game.enact("deed", None, None)).unwrap();
    assert_account(&game, Mission::Declared(0), &[]);
}
