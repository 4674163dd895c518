//! Building, research, budgets, the Church, magic and cards.

use super::*;

fn build(game: &Table, building: Building, gold: f64) -> Case {
    Case::new(game, Build { province: at("A2"), building })
        .costs(Cost::infrastructure(gold))
        .refused_if(|game| game.set_owner(at("A2"), Some(B)))
}

/// What A gains in influence, mana and action points when it next collects.
fn yields(game: &Table) -> [f64; 3] {
    let (before, after) = (&game.realms[A], &game.after(|game| game.collect_income(A)).realms[A]);
    [after.influence - before.influence, after.mana - before.mana, after.spy_points - before.spy_points]
}

#[test]
pub fn civil_buildings_stand_once_and_do_their_work() {
    let once =
        |building, gold| build(&table(), building, gold).refused_if(|game| game.erect(at("A2"), building));
    let market = once(Building::Market, 160.0).needs_level(Track::Infrastructure, 1).succeeds();
    near(market.view(A).revenue(), 130.0);
    let library = once(Building::Library, 140.0).needs_level(Track::Infrastructure, 3).succeeds();
    near(library.view(A).research_rate(A), 18.0);
    assert_eq!(once(Building::Barracks, 120.0).succeeds().view(A).levy_left(at("A2")), 9);
    assert_eq!(yields(&once(Building::MageTower, 220.0).succeeds()), [0.0, 4.0, 0.0]);
}

#[test]
pub fn forts_rise_by_levels_up_to_the_limit() {
    let fortify = |game: &mut Table| game.erect(at("A2"), Building::Fort);
    let game = table().after(fortify).after(fortify);
    let game = build(&game, Building::Fort, 150.0).refused_if(fortify).succeeds();
    assert_eq!(game.provinces[at("A2")].land.fort, 3);
}

#[test]
pub fn a_tavern_shuns_a_temple_and_grows_into_a_guild() {
    let tavern = build(&table(), Building::Tavern, 60.0)
        .refused_if(|game| game.erect(at("A2"), Building::Temple))
        .succeeds();
    assert_eq!(yields(&tavern), [0.0, 0.0, 1.0]);
    let guild = build(&tavern.with_spies(3, 0), Building::Guild, 120.0)
        .needs_level(Track::Espionage, 3)
        .needs_level(Track::Infrastructure, 1)
        .refused_if(|game| game.raze(at("A2"), Building::Tavern))
        .succeeds();
    assert_eq!(yields(&guild), [0.0, 0.0, 2.0]);
}

#[test]
pub fn a_temple_grows_into_a_cathedral_and_an_inquisitors_office() {
    let temple = build(&table(), Building::Temple, 100.0)
        .refused_if(|game| game.erect(at("A2"), Building::Tavern))
        .succeeds();
    assert_eq!(yields(&temple), [1.0, 0.0, 0.0]);
    let mut cathedral = build(&temple, Building::Cathedral, 200.0)
        .refused_if(|game| game.raze(at("A2"), Building::Temple))
        .succeeds();
    assert_eq!(yields(&cathedral), [2.0, 0.0, 0.0]);
    cathedral.realms[A].clergy = true;
    let mut office = build(&cathedral, Building::InquisitorOffice, 200.0)
        .refused_if(|game| game.realms[A].clergy = false)
        .refused_if(|game| game.raze(at("A2"), Building::Cathedral))
        .succeeds();
    assert_eq!(yields(&office), [2.0, 0.0, 0.0]);
    office.add_agent(B, at("A2"), false, None);
    office.add_agent(C, at("A1"), false, None);
    let watched = || office.outcomes(|game| game.watch_for_spies(A));
    assert_rate(watched().map(|game| game.agents[B].is_empty()), 5.0);
    assert_rate(watched().map(|game| game.agents[C].is_empty()), 0.0);
}

#[test]
pub fn a_counter_spy_cell_sweeps_its_province_and_those_next_door() {
    let mut game = build(&table().with_spies(10, 10), Building::SpyCell, 200.0)
        .needs_level(Track::Espionage, 10)
        .succeeds();
    near(game.view(A).upkeep(infantry(0)), 4.0 + 3.0 * 3.0 + 4.0);
    game.set_owner(at("A4"), Some(A));
    ["A2", "A3", "A4"].into_iter().for_each(|name| game.add_agent(B, at(name), false, None));
    // A sweep has 50 + 50 - 30, and next door 30% of the rest are uncovered too.
    for (spy, percent) in [(0, 70.0), (1, 79.0), (2, 0.0)] {
        let watched = game.outcomes(|game| game.watch_for_spies(A));
        assert_rate(watched.map(|game| game.agents[B][spy].known_to == Some(A)), percent);
    }
}

#[test]
pub fn study_ends_in_a_level_when_its_points_are_in() {
    for &track in Track::ALL {
        let game = table().after(|game| game.put_level(A, track, 1));
        let case =
            Case::new(&game, Study(track)).costs(Cost::FREE).refused_if(|game| game.put_level(A, track, 10));
        let mut game = case.succeeds();
        game.realms[A].research.points = game.view(A).research_cost(A, track) - 20.0;
        game.play(|game| game.do_research(A));
        assert_eq!(game.view(A).level(track), 1);
        game.play(|game| game.do_research(A));
        assert_eq!(game.view(A).level(track), 2);
        near(game.realms[A].research.points, 10.0);
    }
}

#[test]
pub fn funding_buys_research_points() {
    let game = table().after(|game| game.execute(A, Study(Track::Combat)));
    let case = Case::new(&game, FundResearch).refused_if(|game| game.realms[A].research.studying = None);
    near(case.costs(Cost::infrastructure(6.0)).succeeds().realms[A].research.points, 3.0);
}

#[test]
pub fn gold_leaves_the_military_budget_freely_and_returns_by_the_clergy() {
    let budgets =
        |game: Table| [Budget::Infrastructure, Budget::Military].map(|budget| game.gold.of(A, budget));
    let out = Case::new(&table(), MoveGold { to: Budget::Infrastructure, gold: 300.0 })
        .costs(Cost { pledge: 300.0, ..Cost::military(0.0) });
    assert_eq!(budgets(out.succeeds()), [10_300.0, 9_700.0]);
    let pious = table().after(|game| game.realms[A].clergy = true);
    let back = Case::new(&pious, MoveGold { to: Budget::Military, gold: 300.0 })
        .costs(Cost { pledge: 300.0, ..Cost::influence(5.0) })
        .refused_if(|game| game.realms[A].clergy = false);
    assert_eq!(budgets(back.succeeds()), [9_700.0, 10_300.0]);
}

#[test]
pub fn the_clergy_needs_temples_in_four_provinces_of_five() {
    let mut game = table();
    ["A4", "B4"].into_iter().for_each(|name| game.set_owner(at(name), Some(A)));
    ["A1", "A2", "A3", "A4"].into_iter().for_each(|name| game.erect(at(name), Building::Temple));
    let case = Case::new(&game, Invest(Power::Clergy))
        .costs(Cost::influence(200.0))
        .refused_if(|game| game.set_owner(at("C4"), Some(A)))
        .refused_if(|game| game.realms[A].clergy = true);
    assert!(case.succeeds().realms[A].clergy);
}

#[test]
pub fn wizardry_is_bought_once() {
    let case = Case::new(&table(), Invest(Power::Wizardry))
        .costs(Cost::mana(400.0))
        .refused_if(|game| game.realms[A].wizardry = true);
    assert!(case.succeeds().realms[A].wizardry);
}

#[test]
pub fn mana_and_influence_buy_chance_up_to_a_cap() {
    let game = table()
        .with_spies(1, 10)
        .after(|game| (game.realms[A].clergy, game.realms[A].wizardry) = (true, true));
    // Unaided, the peace has 0.3 * 100 and the theft 50 + 5 - 20 + 11.
    for (boost, points, cost, chances) in [
        (Boost::ClericalPressure, 20.0, Cost::influence(20.0), [50.0, 46.0]),
        (Boost::Bewitch, 25.0, Cost::mana(50.0), [55.0, 46.0]),
        (Boost::MagicEspionage, 25.0, Cost::mana(50.0), [30.0, 71.0]),
    ] {
        let aided = Case::new(&game, BuyAid { boost, points })
            .costs(cost)
            .refused_if(|game| game.realms[A].aid[boost] = 1.0)
            .refused_if(|game| match boost {
                Boost::ClericalPressure => game.realms[A].clergy = false,
                _ => game.realms[A].wizardry = false,
            })
            .succeeds();
        Case::new(&aided, OfferPeace { to: B, payment: 0.0 }).chance(chances[0]);
        Case::new(&aided, errands::theft()).chance(chances[1]);
    }
}

#[test]
pub fn an_intercession_bars_attacks_until_the_owners_next_turn() {
    let mut game = Case::new(&table(), Intercede(at("A1")))
        .costs(Cost::influence(30.0))
        .refused_if(|game| game.realms[A].holdings.slandered_until = NOW + 1)
        .refused_if(|game| game.set_owner(at("A1"), Some(B)))
        .succeeds();
    game.update_army(first_army(B), |army| army.moves = 1);
    let attack = Attack { army: first_army(B), province: at("A1"), victim: Some(A), keep: 0 };
    assert!(game.execute(B, attack).is_none());
    game.renew_provinces(A);
    assert!(game.execute(B, attack).is_some());
}

#[test]
pub fn a_spell_on_civilians_moves_honor_by_both_levels() {
    let mut game = table().after(|game| game.put_honor(A, 100.0));
    ["A1", "A2"].into_iter().for_each(|name| game.erect(at(name), Building::MageTower));
    let spell = CastSpell { victim: B, province: at("B2"), level: 2 };
    let case = Case::new(&game, spell)
        .costs(Cost::mana(80.0))
        .refused_if(|game| game.raze(at("A2"), Building::MageTower))
        .refused_if(|game| game.set_owner(at("B2"), Some(C)));
    let cast = case.succeeds();
    assert_eq!((cast.honor.of(A), cast.honor.of(B)), (90.0, 10.0));
    assert_eq!((cast.provinces[at("B2")].land.loyalty, cast.profit(B)), (70.0, -80.0));
    assert_eq!(range(case.successes(), opinion_of_a(B)), (-20.0, -10.0));
    game.put_honor(A, -100.0);
    assert_eq!(Case::new(&game, spell).succeeds().honor.of(A), -100.0);
}

#[test]
pub fn a_card_works_for_whoever_plays_it_or_is_given_it() {
    let mut game = table();
    let deck = &game.book.deck;
    let card = (0..).map_while(|depth| deck.at(depth)).find(|&card| deck.name(card) == "test").unwrap();
    game.realms[A].hand.push(card);
    let case = |order: Order| {
        Case::new(&game, order).costs(Cost::FREE).refused_if(|game| game.realms[A].hand.clear())
    };
    let played = case(PlayCard(card).into()).succeeds();
    assert_eq!((played.profit(A), played.honor.of(A), played.standing.of(C, A)), (100.0, 3.0, 5.0));
    let given = case(GiftCard { card, to: B }.into()).needs_herald().succeeds();
    assert_eq!((given.profit(B), given.honor.of(B)), (100.0, 3.0));
    assert_eq!((given.honor.of(A), given.standing.of(B, A)), (4.0, 2.0));
    assert!(played.realms[A].hand.is_empty() && given.realms[A].hand.is_empty());
}

#[test]
pub fn a_standing_order_splits_income_for_five_influence_a_turn_while_that_lasts() {
    let pious = table().after(|game| (game.realms[A].clergy, game.realms[A].influence) = (true, 7.0));
    let mut game = Case::new(&pious, StandingOrder { military_share: Some(0.75) })
        .costs(Cost::FREE)
        .refused_if(|game| game.realms[A].clergy = false)
        .succeeds();
    for military in [10_090.0, 10_150.0] {
        game.collect_income(A);
        assert_eq!((game.gold.of(A, Budget::Military), game.realms[A].influence), (military, 2.0));
    }
}
