//! Raising, moving and fighting armies, and what becomes of the fallen and the captured.

use super::*;

/// A's leader in A1, with so many infantry and a move to make.
pub fn poised(count: u32) -> Table {
    table().after(|game| {
        game.put_army(A, count);
        game.update_army(first_army(A), |army| army.moves = 1);
    })
}

/// On the 12 infantry and the leader in B1.
pub fn attack() -> Attack {
    Attack { army: first_army(A), province: at("B1"), victim: Some(B), keep: 2 }
}

#[test]
pub fn recruits_need_loyalty_room_and_the_right_buildings() {
    let mut game = table().with_spies(2, 0);
    [Building::Barracks, Building::Tavern].into_iter().for_each(|building| game.erect(at("A2"), building));
    for (unit, gold) in
        [(Unit::Infantry, 15.0), (Unit::Archers, 18.0), (Unit::Cavalry, 32.0), (Unit::Scout, 18.0)]
    {
        let mut case = Case::new(&game, Recruit { province: at("A2"), unit, count: 3, army: None })
            .costs(Cost::military(3.0 * gold))
            .refused_if(|game| game.provinces[at("A2")].levied = 7)
            .refused_if(|game| game.change_loyalty(at("A2"), -41.0));
        if unit != Unit::Infantry {
            case = case.refused_if(|game| game.raze(at("A2"), Building::Barracks));
        }
        if unit == Unit::Scout {
            case = case
                .needs_level(Track::Espionage, 2)
                .refused_if(|game| game.raze(at("A2"), Building::Tavern));
        }
        assert_eq!(case.succeeds().troops_in(at("A2")), infantry(2) + Troops::of(unit, 3));
    }
}

#[test]
pub fn a_captive_leader_still_fills_his_place() {
    let case = Case::new(&table(), HireLeader(at("A2")))
        .costs(Cost::military(80.0))
        .refused_if(|game| game.captives[(B, A)].leaders = 1);
    assert_eq!(case.succeeds().provinces[at("A2")].armies.count(), 1);
}

#[test]
pub fn armies_march_through_their_own_and_allied_land() {
    let march = |name| March { army: first_army(A), route: Route::default().then(at(name)), keep: 5 };
    let game = Case::new(&poised(10), march("A2"))
        .costs(Cost::FREE)
        .refused_if(|game| game.update_army(first_army(A), |army| army.moves = 0))
        .refused_if(|game| game.provinces[at("A2")].land.closed_until = NOW + 1)
        .refused_if(|game| game.move_army(first_army(A), at("A4")))
        .succeeds();
    assert_eq!((game.troops_in(at("A1")), game.troops_in(at("A2"))), (infantry(5), infantry(9)));
    let allied = poised(10).after(|game| game.set_status(A, B, Status::Alliance));
    let mut game =
        Case::new(&allied, march("B1")).refused_if(|game| game.set_status(A, B, Status::Peace)).succeeds();
    assert_eq!(game.troops_in(at("B1")), infantry(19));
    game.break_treaty(B, A);
    assert_eq!(game.army(first_army(A)).unwrap().at, at("A1"));
}

#[test]
pub fn an_attack_means_war_and_moves_honor_by_the_odds() {
    let won = Case::new(&poised(36), attack())
        .costs(Cost::FREE)
        .refused_if(|game| game.move_army(first_army(A), at("A2")))
        .refused_if(|game| game.put_army(A, 0))
        .succeeds();
    assert_eq!((won.owner(at("B1")), won.army(first_army(A)).unwrap().at), (Some(A), at("B1")));
    assert_eq!((won.honor.of(A), won.honor.of(B)), (-4.0, 4.0));
    assert_eq!(
        (won.pacts.status(A, B), won.standing.of(B, A), won.standing.of(A, B)),
        (Status::War, -100.0, 0.0)
    );
    assert_eq!(won.provinces[at("B1")].land.loyalty, 50.0);
    let lost = Case::new(&poised(6), attack()).fails();
    assert_eq!((lost.owner(at("B1")), lost.honor.of(A), lost.honor.of(B)), (Some(B), -1.5, 1.5));
}

#[test]
pub fn combat_honor_is_capped_and_absent_against_neutrals_or_nobody() {
    let honor = |game: &Table, attack: Attack| Case::new(game, attack).succeeds().honor.of(A);
    assert_eq!(honor(&poised(240), attack()), -10.0);
    let neutral = poised(36).after(|game| game.move_army(first_army(A), at("A3")));
    assert_eq!(honor(&neutral, Attack { province: at("A4"), victim: None, ..attack() }), 0.0);
    assert_eq!(honor(&poised(36).after(|game| game.take_troops(B, Unit::Infantry, 16)), attack()), 0.0);
}

#[test]
pub fn a_round_of_battle_kills_by_attack_and_defence() {
    let mut game = table_with(&["war.rounds=1"]);
    game.update_army(first_army(A), |army| (army.troops, army.moves) = (infantry(100), 1));
    game.put_army(B, 98);
    let mean_dead = |game: &Table| {
        let before = game.troops_of(B).count();
        let case = Case::new(game, attack());
        case.trials().take(400).map(|(_, game)| f64::from(before - game.troops_of(B).count())).sum::<f64>()
            / 400.0
    };
    // 100 led units hit on 6 of 20. Defence 6 saves 6 of 20, and a fort 2 more. The standard error is 0.2.
    assert!((mean_dead(&game) - 21.0).abs() < 0.8);
    assert!((mean_dead(&game.after(|game| game.erect(at("B1"), Building::Fort))) - 18.0).abs() < 0.8);
    assert!((mean_dead(&game.after(|game| game.put_level(A, Track::Combat, 2))) - 28.0).abs() < 0.9);
}

#[test]
pub fn scouts_give_every_unit_one_point_of_defence_however_many_they_are() {
    let factors =
        |scouts| table().view(A).force(Some(A), infantry(10) + Troops::of(Unit::Scout, scouts)).factors();
    assert_eq!([factors(0), factors(1), factors(2)], [(50.0, 60.0), (55.0, 76.0), (60.0, 82.0)]);
}

#[test]
pub fn a_routed_side_with_no_way_out_is_captured_whole() {
    let cornered = poised(36).after(|game| game.set_owner(at("B2"), None));
    let game =
        Case::new(&cornered, attack()).successes().find(|game| game.captives[(A, B)].heads() > 1).unwrap();
    assert_eq!((game.captives[(A, B)].leaders, game.troops_of(B)), (1, infantry(2)));
    let open = Case::new(&poised(60), attack());
    assert_rate(open.successes().map(|game| game.captives[(A, B)].leaders == 1), 30.0);
}

#[test]
pub fn withdrawing_costs_two_honor_to_the_honorable_alone() {
    // The odds give B two honor before the first blow.
    for (honor, moved) in [(30.0, 2.0), (-2.0, 0.0), (-30.0, 0.0)] {
        let mut game = poised(12);
        game.put_honor(B, honor);
        game.script = |view, question| {
            (view.me == B && matches!(question, Question::Withdrawal)).then(|| Withdraw.into())
        };
        let case = Case::new(&game, attack());
        let game = case.successes().find(|game| game.captives[(A, B)].heads() == 0).unwrap();
        took(&game, B, ActionKind::Withdraw);
        let by_withdrawal = |faction: PlayerId| game.log.honor[faction][HonorCause::Withdrawal].net();
        assert_eq!((by_withdrawal(A), by_withdrawal(B)), (moved, -moved));
        assert_eq!((game.owner(at("B1")), game.army(first_army(B)).unwrap().at), (Some(A), at("B2")));
        assert!(!Withdraw.allowed(&game.view(B)), "there is no battle to leave");
    }
}

#[test]
pub fn looting_is_free_for_the_infamous_and_costs_two_honor_a_level() {
    for (honor, after) in [(-100.0, -100.0), (30.0, 28.0), (100.0, 94.0)] {
        let case = Case::new(&table().after(|game| game.put_honor(A, honor)), Loot { fallen: 300.0 });
        let game = case.costs(Cost::FREE).succeeds();
        assert_eq!((game.honor.of(A), game.profit(A)), (after, 30.0));
    }
    let strict = table_with(&["war.loot.honorable_may=false", "setup.honor=-30"]);
    Case::new(&strict, Loot { fallen: 300.0 }).refused_if(|game| game.put_honor(A, 30.0));
}

/// A holds five of B's infantry and one of its leaders.
fn sentence(honor: f64, captive: Captive, verdict: Verdict) -> Case {
    let mut game = table();
    game.put_honor(A, honor);
    game.captives[(A, B)] = Captives { troops: infantry(5), leaders: 1 };
    Case::new(&game, Sentence { captor: A, owner: B, captive, verdict })
        .costs(Cost::FREE)
        .refused_if(|game| game.captives[(A, B)] = Captives::default())
}

/// The honor of A and B, B's units and leaders, and the heads that A still holds.
fn fates(game: &Table) -> (f64, f64, u32, usize, u32) {
    let leaders = game.realms[B].armies.iter().flatten().count();
    (game.honor.of(A), game.honor.of(B), game.troops_of(B).count(), leaders, game.captives[(A, B)].heads())
}

#[test]
pub fn mercy_moves_honor_from_the_captives_faction() {
    let freed = |honor, captive| fates(&sentence(honor, captive, Verdict::Free).succeeds());
    assert_eq!(freed(0.0, Captive::Prisoners), (5.0, -5.0, 21, 1, 1));
    assert_eq!(freed(0.0, Captive::Leader), (18.0, -18.0, 16, 2, 5));
    assert_eq!(freed(50.0, Captive::Leader), (62.0, -12.0, 16, 2, 5));
    assert_eq!(freed(-100.0, Captive::Leader), (-91.0, -9.0, 16, 2, 5));
}

#[test]
pub fn refused_mercy_sends_the_captives_home_and_moves_no_honor() {
    let mut game = table().after(|game| game.captives[(A, B)].leaders = 1);
    game.script = |_, _| Some(RefuseMercy { to: A }.into());
    let mercy = Sentence { captor: A, owner: B, captive: Captive::Leader, verdict: Verdict::Free };
    let game = Case::new(&game, mercy).rate(0.0).fails();
    took(&game, B, ActionKind::RefuseMercy);
    assert_eq!(fates(&game), (0.0, 0.0, 16, 2, 0));
}

#[test]
pub fn a_ransom_moves_gold_and_no_honor() {
    for (captive, gold, after) in
        [(Captive::Prisoners, 45.0, (0.0, 0.0, 21, 1, 1)), (Captive::Leader, 48.0, (0.0, 0.0, 16, 2, 5))]
    {
        let case = sentence(0.0, captive, Verdict::Ransom).chance(70.0);
        let (paid, refused) = (case.succeeds(), case.fails());
        assert_eq!((paid.profit(A), paid.profit(B), fates(&paid)), (gold, -gold, after));
        assert_eq!((refused.profit(A), fates(&refused)), (0.0, (0.0, 0.0, 16, 1, 6)));
    }
}

#[test]
pub fn slaughter_costs_honor_and_never_earns_any() {
    let killed = |honor, captive| fates(&sentence(honor, captive, Verdict::Kill).succeeds());
    assert_eq!(killed(70.0, Captive::Prisoners), (55.0, 0.0, 16, 1, 1));
    assert_eq!(killed(-70.0, Captive::Prisoners), (-70.0, 0.0, 16, 1, 1));
    assert_eq!(killed(70.0, Captive::Leader), (44.0, 0.0, 16, 1, 5));
    assert_eq!(killed(-45.0, Captive::Leader), (-71.0, 0.0, 16, 1, 5));
}

#[test]
pub fn an_army_takes_over_the_troops_of_a_rested_one_beside_it() {
    let game = poised(10).after(|game| game.raise_army(A, at("A1"), infantry(7)));
    let other = ArmyId::all(A).nth(1).unwrap();
    let game = Case::new(&game, JoinArmies { army: first_army(A), other })
        .costs(Cost::FREE)
        .refused_if(|game| game.move_army(other, at("A2")))
        .refused_if(|game| game.update_army(other, |army| army.rested_by = NOW + 1))
        .succeeds();
    assert_eq!([first_army(A), other].map(|id| game.army(id).unwrap().troops.count()), [17, 0]);
}
