//! Heralds, peace, alliances and all that rests on one.

use super::*;

fn allied() -> Table {
    table().courting().after(|game| game.put_pact(A, B, Status::Alliance, 0))
}

fn dissolve(game: &mut Table) {
    game.set_status(A, B, Status::Peace);
}

#[test]
pub fn a_herald_is_sent_once() {
    let case = Case::new(&table().after(|game| game.dealings[(A, B)].herald = false), SendHerald(B))
        .costs(Cost::infrastructure(30.0))
        .needs_level(Track::Diplomacy, 1)
        .refused_if(|game| game.dealings[(A, B)].herald = true);
    assert!(case.succeeds().view(A).has_herald(B));
}

#[test]
pub fn peace_is_judged_by_the_letters_formula_and_paid_for_only_if_made() {
    let game = table().courting().after(|game| game.put_pact(A, B, Status::War, 0));
    let case = Case::new(&game, OfferPeace { to: B, payment: 100.0 })
        .costs(Cost { pledge: 100.0, ..Cost::infrastructure(25.0) })
        .needs_level(Track::Diplomacy, 1)
        .needs_herald()
        .refused_if(|game| game.set_status(A, B, Status::Alliance))
        .chance(0.30 * 20.0 + 0.15 * 10.0 + 0.30 * 200.0 + 0.25 * 15.0);
    let (made, refused) = (case.succeeds(), case.fails());
    assert_eq!((made.pacts.status(B, A), made.profit(A), made.profit(B)), (Status::Peace, -125.0, 100.0));
    assert_eq!((refused.pacts.status(B, A), refused.profit(A), refused.profit(B)), (Status::War, -25.0, 0.0));
}

#[test]
pub fn a_peace_runs_twenty_turns_and_can_be_renewed_near_its_end() {
    let offer = OfferPeace { to: B, payment: 0.0 };
    let mut game = Case::new(&table(), offer).succeeds();
    let status_after = |game: &Table, turn| {
        game.after(|game| (game.turn = turn, game.review_agreements())).pacts.status(A, B)
    };
    assert_eq!(
        [status_after(&game, NOW + 19), status_after(&game, NOW + 20)],
        [Status::Peace, Status::Neutral]
    );
    game.turn = NOW + 16;
    let renewed =
        Case::new(&game, offer).refused_if(|game| game.turn -= 1).chance(30.0 + 0.25 * 5.0 + 14.0).succeeds();
    assert_eq!(status_after(&renewed, NOW + 35), Status::Peace);
}

#[test]
pub fn an_alliance_needs_standing_and_costs_both_members() {
    let game = table().after(|game| game.put_opinion(B, A, 70.0));
    let case = Case::new(&game, OfferAlliance(B))
        .costs(Cost::infrastructure(250.0))
        .needs_level(Track::Diplomacy, 6)
        .needs_herald()
        .refused_if(|game| game.put_opinion(B, A, 69.0))
        .chance(35.0);
    let (mut made, refused) = (case.succeeds(), case.fails());
    assert_eq!((made.pacts.status(B, A), made.profit(A), made.profit(B)), (Status::Alliance, -250.0, -250.0));
    assert_eq!((refused.pacts.status(B, A), refused.profit(B)), (Status::Neutral, 0.0));
    made.pay_upkeep(B);
    assert_eq!(made.gold.of(B, Budget::Infrastructure), 10_000.0 - 254.0);
    for (standing, honors, percent) in [
        (83.0, [0.0, 0.0], 41.5),
        (84.0, [0.0, 0.0], 63.0),
        (80.0, [5.0, 5.0], 44.0),
        (80.0, [5.0, -5.0], 30.0),
        (80.0, [-5.0, 5.0], 30.0),
    ] {
        let mut game = table();
        game.put_opinion(B, A, standing);
        game.put_honor(A, honors[0]);
        game.put_honor(B, honors[1]);
        near(game.percent(OfferAlliance(B)), percent);
    }
}

#[test]
pub fn breaking_a_treaty_forfeits_what_both_earned_and_offends_everyone() {
    for (status, offences, loss) in [
        (Status::Peace, 0, (-6.0, -3.0)),
        (Status::Alliance, 0, (-10.0, -5.0)),
        (Status::Alliance, 1, (-20.0, -10.0)),
    ] {
        let mut game = table().after(|game| game.put_pact(A, B, status, 0));
        game.pass_turns(12);
        assert_eq!((game.honor.of(A), game.honor.of(B), game.honor.of(C)), (3.0, 3.0, 0.0));
        game.put_opinion(C, A, 0.0);
        game.realms[A].holdings.broken_agreements = offences;
        let case = Case::new(&game, BreakTreaty(B))
            .costs(Cost::FREE)
            .refused_if(|game| game.set_status(A, B, Status::Neutral));
        let broken = case.succeeds();
        assert_eq!(
            (broken.honor.of(A), broken.honor.of(B), broken.pacts.status(A, B)),
            (-3.0, 3.0, Status::Neutral)
        );
        assert_eq!(range(case.successes(), opinion_of_a(C)), loss);
    }
}

#[test]
pub fn an_ally_is_harder_to_redirect_the_further_it_must_march() {
    let mut game = table();
    game.put_pact(A, B, Status::Alliance, 3);
    [A, B].into_iter().for_each(|ally| game.put_pact(ally, D, Status::War, 0));
    // C1, D1 and D2 lie between B1 and D3.
    let case = Case::new(&game, Coordinate { ally: B, province: at("D3") })
        .costs(Cost::FREE)
        .needs_level(Track::Diplomacy, 7)
        .refused_if(dissolve)
        .refused_if(|game| game.set_status(A, D, Status::Neutral))
        .refused_if(|game| game.set_status(B, D, Status::Neutral))
        .chance(100.0 - 60.0 + 3.0 + 15.0);
    let plans =
        |game: Table| game.promises.iter().map(|promise| (promise.by, promise.duty)).collect::<Vec<_>>();
    assert_eq!([plans(case.succeeds()), plans(case.fails())], [vec![(B, Duty::Assault(at("D3")))], vec![]]);
    assert_eq!(game.view(A).plan_of(B), Some(at("D1")));
    Case::new(&game, Coordinate { ally: B, province: at("D1") }).chance(100.0);
}

/// The game once B has agreed. An alliance adds 15 to the formula's `points`.
fn arranged(arrangement: Arrangement, level: u8, points: f64) -> Table {
    let case = Case::new(&allied(), ProposeArrangement { to: B, arrangement })
        .costs(Cost::infrastructure(100.0))
        .needs_level(Track::Diplomacy, level)
        .refused_if(dissolve)
        .refused_if(|game| game.pacts.arrange(A, B, arrangement, true))
        .chance(points + 15.0);
    assert!(case.fails().pacts.partners(A, arrangement).is_empty());
    case.succeeds()
}

/// B would gain from an income of 120 and A from one of 80, so the offer is 150.
const TRADE_POINTS: f64 = 0.25 * 150.0 + 0.35 * 15.0 + 0.25 * 20.0 + 0.15 * 150.0;
const POOL_POINTS: f64 = 0.45 * 15.0 + 0.35 * 20.0 + 0.20 * 150.0;

#[test]
pub fn trade_pacts_favour_the_smaller_partner() {
    let revenues = |game: Table| [A, B].map(|faction| game.view(faction).revenue());
    assert_eq!(revenues(arranged(Arrangement::Tariffs, 9, TRADE_POINTS)), [128.0, 92.0]);
    assert_eq!(revenues(arranged(Arrangement::FavoredPartner, 10, TRADE_POINTS)), [132.0, 98.0]);
    let arrangement = Arrangement::FavoredPartner;
    Case::new(&allied(), ProposeArrangement { to: B, arrangement })
        .refused_if(|game| game.pacts.arrange(A, C, arrangement, true))
        .refused_if(|game| game.pacts.arrange(B, C, arrangement, true));
}

#[test]
pub fn pooled_research_adds_a_tenth_of_the_partners() {
    let mut game = arranged(Arrangement::PoolResearch, 10, POOL_POINTS);
    [A, B].into_iter().for_each(|faction| game.play(|game| game.do_research(faction)));
    assert_eq!([A, B].map(|faction| game.realms[faction].research.points), [16.0, 11.5]);
}

#[test]
pub fn guilders_take_a_tenth_off_buildings_for_each_member() {
    let mut game = arranged(Arrangement::Guilders, 9, POOL_POINTS);
    let tavern = Build { province: at("A2"), building: Building::Tavern };
    near(tavern.cost(&game.view(B)).gold, 48.0);
    game.pacts.arrange(A, C, Arrangement::Guilders, true);
    near(tavern.cost(&game.view(A)).gold, 42.0);
}

#[test]
pub fn an_arrangement_ends_when_cancelled_or_with_the_alliance() {
    let arrangement = Arrangement::Tariffs;
    let game = allied().after(|game| game.pacts.arrange(A, B, arrangement, true));
    let case =
        Case::new(&game, CancelArrangement { with: B, arrangement }).costs(Cost::FREE).refused_if(dissolve);
    let game = case.succeeds();
    assert_eq!((game.view(B).revenue(), game.dealings[(B, A)].regard), (80.0, 5.0));
}

#[test]
pub fn vassalage_needs_an_old_alliance_and_thrice_the_allys_defence() {
    // B's 14 infantry have 84 defence, so A needs 252 attack: 51 infantry.
    let mut game = table().courting();
    game.put_pact(A, B, Status::Alliance, 10);
    game.put_army(A, 45);
    Case::new(&game, OfferVassalage(B))
        .costs(Cost::infrastructure(300.0))
        .needs_level(Track::Diplomacy, 8)
        .refused_if(|game| game.put_army(A, 44))
        .refused_if(|game| game.put_pact(A, B, Status::Alliance, 9))
        .refused_if(dissolve)
        .chance(100.0);
    // Such an army makes it certain for all but the vilest of lords.
    game.put_pact(A, B, Status::Alliance, 18);
    game.put_army(A, 50);
    game.put_honor(A, -1500.0);
    let case =
        Case::new(&game, OfferVassalage(B)).chance(0.30 * -500.0 + 0.35 * 150.0 + 0.35 * 400.0 + 2.0 + 19.0);
    assert_eq!(case.fails().pacts.status(A, B), Status::Alliance);
    let mut game = case.succeeds();
    assert_eq!((game.dominion(A), game.view(A).revenue(), game.view(B).revenue()), (5, 160.0, 80.0));
    game.pay_upkeep(A);
    assert_eq!(game.gold.of(A, Budget::Infrastructure), 10_000.0 - 300.0 - 14.0);
}

fn lordship() -> Table {
    table().after(|game| {
        game.put_pact(A, B, Status::Vassalage { lord: A }, 0);
        game.put_opinion(B, A, 70.0);
    })
}

#[test]
pub fn a_vassals_troops_move_its_opinion_by_a_quarter_of_their_value() {
    // Four infantry cost 60, and the band weighs losses at 0.75 and gains at 0.5.
    for (taking, armies, standing) in [(true, [20, 12], 58.75), (false, [12, 20], 77.5)] {
        let game =
            Case::new(&lordship(), TransferTroops { vassal: B, taking, unit: Unit::Infantry, count: 4 })
                .costs(Cost::FREE)
                .refused_if(|game| game.set_status(A, B, Status::Alliance))
                .refused_if(|game| game.take_troops(if taking { B } else { A }, Unit::Infantry, 13))
                .succeeds();
        assert_eq!(
            ([A, B].map(|faction| game.troops_of(faction).count()), game.standing.of(B, A)),
            (armies, standing)
        );
    }
}

#[test]
pub fn a_vassal_that_cools_or_outgrows_its_lord_goes_free() {
    let reviewed = |change: fn(&mut Table)| {
        let mut game = lordship().after(change);
        game.move_army(first_army(A), at("B2"));
        game.review_agreements();
        assert!(game.pacts.status(A, B).is_allied());
        (game.pacts.vassals(A).has(B), game.army(first_army(A)).unwrap().at)
    };
    assert_eq!(reviewed(|_| ()), (true, at("B2")));
    assert_eq!(reviewed(|game| game.put_opinion(B, A, 69.0)), (false, at("A1")));
    assert_eq!(reviewed(|game| game.put_army(B, 11)), (false, at("A1")));
}

#[test]
fn pacts_share_the_partners_whole_income_and_all_its_research() {
    let mut game = table_with(&["economy.income=land * (1 + infrastructure / 10)"]);
    game.put_pact(A, B, Status::Vassalage { lord: A }, 0);
    game.put_level(B, Track::Infrastructure, 5);
    Arrangement::ALL.iter().for_each(|&arrangement| game.pacts.arrange(A, B, arrangement, true));
    game.collect_income(A);
    near(game.profit(A), 240.0 + (0.10 + 0.15 + 0.5) * 180.0);

    // B makes 15 points, and buys 3 for 6 gold.
    game.realms[B].research.studying = Some(Track::Combat);
    game.script = |view, _| (view.me == B).then_some(FundResearch.into());
    [B, A].into_iter().for_each(|faction| game.play(|game| game.do_research(faction)));
    near(game.realms[A].research.points, 15.0 + 1.8);
}

#[test]
fn each_agreement_earns_honor_from_its_own_beginning_and_forfeits_it_when_broken() {
    let arrangement = Arrangement::Tariffs;
    let earnings = |sets: &[&str]| {
        let mut game = table_with(sets).after(|game| game.put_pact(A, B, Status::Alliance, 0));
        game.pass_turns(2);
        let mut game = Case::new(&game, ProposeArrangement { to: B, arrangement }).succeeds();
        let honors = [(); 6].map(|()| {
            game.pass_turns(1);
            game.honor.of(B)
        });
        let after = |order: Order| game.after(|game| game.execute(A, order)).honor.of(A);
        (honors, after(CancelArrangement { with: B, arrangement }.into()), after(BreakTreaty(B).into()))
    };
    assert_eq!(earnings(&[]), ([0.0, 1.0, 1.0, 2.0, 2.0, 3.0], 1.0, -3.0));
    assert_eq!(earnings(&["honor.arrangements_earn=false"]), ([0.0, 1.0, 1.0, 1.0, 1.0, 2.0], 2.0, -2.0));
}
