//! Training spies, settling them abroad, and hunting those of others.

use super::*;

#[test]
pub fn operatives_are_trained_one_a_turn_in_their_own_buildings() {
    for (operative, school, level, cost, upkeep) in [
        (Operative::Spy, Building::Tavern, 1, spying(21.0, 1.0), (3.0, 0.0)),
        (Operative::Demolitions, Building::Guild, 5, spying(40.0, 0.0), (4.0, 0.0)),
        (
            Operative::Inquisitor,
            Building::Temple,
            3,
            Cost { influence: 5.0, ..spying(10.0, 0.0) },
            (0.0, 1.0),
        ),
    ] {
        let mut game = table();
        game.put_level(A, Track::Espionage, 10);
        game.erect(at("A2"), school);
        let train = Train { operative, province: at("A2") };
        let mut case = Case::new(&game, train)
            .costs(cost)
            .needs_level(Track::Espionage, level)
            .refused_if(|game| game.raze(at("A2"), school))
            .refused_if(|game| game.execute(A, train));
        if operative == Operative::Inquisitor {
            case = case.needs_level(Track::Infrastructure, 3);
        }
        let mut game = case.succeeds();
        game.pay_upkeep(A);
        let realm = &game.realms[A];
        assert_eq!(
            (realm.staff[operative], (realm.accounts.upkeep - 36.0, 1000.0 - realm.mana)),
            (1, upkeep)
        );
    }
}

#[test]
pub fn a_spy_joins_an_army() {
    let game = Case::new(&table().with_spies(1, 0), EmbedSpy(first_army(A)))
        .costs(Cost::FREE)
        .refused_if(dismiss_staff)
        .succeeds();
    assert_eq!((game.realms[A].staff[Operative::Spy], game.army(first_army(A)).unwrap().spies), (2, 1));
}

#[test]
pub fn a_spy_is_always_placed_and_a_failure_only_alerts_the_owner() {
    for (professional, cost, percent, at_home) in
        [(false, spying(21.0, 1.0), 50.0, 3), (true, Cost { spy_points: 1.0, ..Cost::FREE }, 80.0, 2)]
    {
        let order = PlaceSpy { province: at("B2"), owner: Some(B), professional, enlists: false };
        let mut case = Case::new(&table().with_spies(2, 5), order)
            .costs(cost)
            .refused_if(|game| game.set_owner(at("B2"), Some(A)))
            .chance(percent);
        if professional {
            case = case.refused_if(dismiss_staff);
        }
        for (game, noticed) in [(case.succeeds(), 0), (case.fails(), 1)] {
            assert!(game.view(A).watches(at("B2")));
            assert_eq!(
                (game.view(B).intruders(A).count(), game.realms[A].staff[Operative::Spy]),
                (noticed, at_home)
            );
            near(game.view(A).upkeep(infantry(0)), 4.0 + 3.0 * f64::from(at_home + 1));
        }
    }
}

#[test]
pub fn of_dismissed_spies_only_the_professional_comes_home() {
    let game = table()
        .after(|game| [false, true].map(|professional| game.add_agent(A, at("B2"), professional, None)));
    let case = Case::new(&game, DismissSpy(at("B2")))
        .costs(Cost::FREE)
        .refused_if(|game| game.recall_agents(A, at("B2")));
    let game = case.succeeds();
    assert_eq!((game.view(A).watches(at("B2")), game.realms[A].staff[Operative::Spy]), (false, 1));
}

#[test]
pub fn a_sweep_reveals_a_spy_and_leaves_it_in_place() {
    for (professional, percent) in [(false, 65.0), (true, 45.0)] {
        let game = table().with_spies(9, 10).after(|game| game.add_agent(B, at("A2"), professional, None));
        let case = Case::new(&game, Sweep(at("A2")))
            .costs(spying(10.0, 0.0))
            .needs_level(Track::Espionage, 9)
            .refused_if(|game| game.set_owner(at("A2"), None))
            .rate(percent);
        let seen = |game: Table| (game.view(A).intruders(B).count(), game.agents[B].len());
        assert_eq!([seen(case.succeeds()), seen(case.fails())], [(1, 1), (0, 1)]);
    }
}

/// Both have Espionage 10, so a blow kills one time in four, and whoever strikes first wins 4 duels in 7.
fn found(professional: bool) -> Table {
    table().with_spies(10, 10).after(|game| game.add_agent(B, at("A2"), professional, Some(A)))
}

fn hide(game: &mut Table) {
    game.agents[B][0].known_to = None;
}

#[test]
pub fn a_squad_attacks_a_found_spy_one_after_another() {
    for by in [Operative::Spy, Operative::Inquisitor] {
        let game = found(false).after(|game| game.realms[A].staff[by] = 2);
        let case = Case::new(&game, AttackSpy { rival: B, province: at("A2"), by, squad: 2 })
            .costs(spying(0.0, 1.0))
            .refused_if(hide)
            .refused_if(|game| game.realms[A].staff[by] = 1)
            .chance(100.0 * (1.0 - 9.0 / 49.0));
        assert!(case.succeeds().agents[B].is_empty());
        assert_eq!(range(case.successes(), |game| game.realms[A].staff[by].into()), (1.0, 2.0));
        let lost = case.fails();
        assert_eq!((lost.agents[B].len(), lost.realms[A].staff[by], lost.honor.of(A)), (1, 0, 0.0));
    }
}

#[test]
pub fn a_beaten_spy_is_turned_or_killed() {
    let turn = TurnSpy { rival: B, province: at("A2") };
    Case::new(&found(true), turn).chance(15.0 * 4.0 / 7.0);
    let case = Case::new(&found(false), turn)
        .costs(spying(0.0, 1.0))
        .needs_level(Track::Espionage, 3)
        .refused_if(hide)
        .refused_if(dismiss_staff)
        .chance(40.0 * 4.0 / 7.0);
    assert_rate(case.trials().map(|(_, game)| game.agents[B].is_empty()), 60.0 * 4.0 / 7.0);
    assert_rate(case.trials().map(|(_, game)| game.realms[A].staff[Operative::Spy] == 2), 100.0 * 3.0 / 7.0);
    let game = case.succeeds().after(|game| game.provinces[at("A2")].garrison = infantry(10));
    let reports = (0..500).map(|turn| game.after(|game| game.turn = turn));
    assert_eq!(range(reports, |game| game.view(B).troops_in(at("A2")).count().into()), (6.0, 14.0));
}

#[test]
fn a_squad_that_wins_goes_on_to_the_next_spy() {
    let mut game = found(false).after(|game| game.realms[A].staff[Operative::Spy] = 9);
    (0..2).for_each(|_| game.add_agent(B, at("A2"), false, Some(A)));
    let case = Case::new(&game, AttackSpy { rival: B, province: at("A2"), by: Operative::Spy, squad: 9 });
    assert!(
        case.trials().all(|(_, game)| game.agents[B].is_empty() || game.realms[A].staff[Operative::Spy] == 0)
    );
    assert!(case.succeeds().agents[B].is_empty());
}

#[test]
fn a_spy_who_enlists_follows_the_army_and_acts_when_it_attacks() {
    let enlist = PlaceSpy { province: at("B1"), owner: Some(B), professional: true, enlists: true };
    let case = Case::new(&table().with_spies(7, 0), enlist)
        .refused_if(|game| game.move_army(first_army(B), at("B2")));
    let mut game = case.succeeds();
    game.move_army(first_army(B), at("B2"));
    assert_eq!(["B1", "B2"].map(|name| game.view(A).watches(at(name))), [false, true]);

    game.move_army(first_army(B), at("B1"));
    game.update_army(first_army(B), |army| army.moves = 1);
    game.script = |_, _| Some(Assassinate.into());
    game.execute(B, Attack { army: first_army(B), province: at("A1"), victim: Some(A), keep: 0 }).unwrap();
    took(&game, A, ActionKind::Assassinate);
}
