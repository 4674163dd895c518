//! Bands, the seasons, regard, and what wars and promises do to opinion.

use super::{actions::war, case::Case, fixture::*};

#[test]
fn each_band_has_its_stated_edges_and_weights() {
    let bands = &table().book.bands;
    let stated = [
        (-100.0, -84.0, 2.0, 0.25),
        (-83.0, -62.0, 1.75, 0.25),
        (-61.0, -30.0, 1.5, 0.5),
        (-29.0, -8.0, 1.25, 0.75),
        (-7.0, 7.0, 1.0, 1.0),
        (8.0, 29.0, 1.0, 0.75),
        (30.0, 61.0, 1.0, 0.5),
        (62.0, 83.0, 0.75, 0.5),
        (84.0, 100.0, 0.75, 0.25),
    ];
    for (&attitude, (low, high, loss, gain)) in Attitude::ALL.iter().zip(stated) {
        assert_eq!(
            [low - 0.4, low, high, high + 0.4].map(|standing| bands.attitude(standing)),
            [attitude; 4]
        );
        assert_eq!([bands.moved(high, -4.0), bands.moved(low, 4.0)], [high - 4.0 * loss, low + 4.0 * gain]);
    }
    assert_eq!(bands.attitude(-70.0).name(), "disdain");
    assert_eq!([bands.moved(-90.0, -50.0), bands.moved(0.0, 500.0)], [-100.0, 100.0]);
}

#[test]
fn the_five_factions_start_with_their_stated_opinions() {
    let book = compile(&BASELINE, &["setup.shuffle_order=false"]);
    let game = start(&book, 0);
    assert_eq!(game.names().list(game.living), "fury, castillar, wizards, council, mourngrym");
    let stated = [
        [0.0, 40.0, -10.0, -5.0, -70.0],
        [40.0, 0.0, -70.0, -10.0, -5.0],
        [-10.0, -70.0, 0.0, -5.0, 40.0],
        [-5.0, -10.0, -5.0, 0.0, -10.0],
        [-70.0, -5.0, 40.0, -10.0, 0.0],
    ];
    let all = [A, B, C, D, E];
    assert_eq!(all.map(|holder| all.map(|subject| game.standing.of(holder, subject))), stated);
}

#[test]
fn seasons_move_opinion_by_absolute_amounts() {
    for (subject, holder, standing, change) in [
        (10.0, 10.0, 90.0, 1.0),
        (10.0, 10.0, -70.0, -1.0),
        (10.0, -10.0, 90.0, -1.0),
        (0.0, 10.0, 90.0, -1.0),
        (-10.0, 10.0, -70.0, -2.0),
        (-10.0, -10.0, 90.0, -2.0),
    ] {
        let mut game = table();
        game.put_honor(A, subject);
        game.put_honor(B, holder);
        game.put_opinion(B, A, standing);
        game.pass_season();
        assert_eq!(game.standing.of(B, A), standing + change, "honor {subject} before honor {holder}");
    }
}

#[test]
fn a_season_is_every_fourth_turn() {
    let mut game = table();
    game.turn = 0;
    let opinions = [(); 8].map(|()| {
        game.play(|game| game.play_turn());
        game.standing.of(B, A)
    });
    assert_eq!(opinions, [0.0, 0.0, 0.0, -1.0, -1.0, -1.0, -1.0, -2.0]);
}

#[test]
fn troops_on_a_border_alarm_a_neighbour_without_a_treaty() {
    let mut game = table_with(&["relations.border_tension=units / 4"]);
    game.put_pact(A, E, Status::Peace, 0);
    game.pass_season();
    // The 12 units in A1 border B and E, and the season's decay is 1.
    assert_eq!([B, C, E].map(|holder| game.standing.of(holder, A)), [-4.0, -1.0, -1.0]);
}

#[test]
fn regard_gains_five_and_loses_ten_within_a_hundred() {
    let regard = |favourable, times| {
        table().after(|game| (0..times).for_each(|_| game.remember(B, A, favourable))).dealings[(B, A)].regard
    };
    assert_eq!(
        [regard(true, 3), regard(false, 3), regard(true, 30), regard(false, 30)],
        [15.0, -30.0, 100.0, -100.0]
    );
}

#[test]
fn an_attack_angers_the_victims_allies_and_pleases_its_enemies() {
    let mut game = war::poised(36);
    game.put_pact(B, C, Status::Alliance, 0);
    game.put_pact(B, D, Status::War, 0);
    let case = Case::new(&game, war::attack());
    let opinions =
        [C, D, E].map(|holder| range(case.successes().take(200), |game| game.standing.of(holder, A)));
    assert_eq!(opinions, [(-30.0, -20.0), (10.0, 20.0), (0.0, 0.0)]);
}

#[test]
fn attacking_a_partner_breaks_the_treaty_first() {
    let mut game = war::poised(36);
    game.put_pact(A, B, Status::Peace, 0);
    game.pass_turns(4);
    let game = Case::new(&game, war::attack()).succeeds();
    assert_eq!(
        (game.log.honor[A][HonorCause::BrokenTreaty].lost, game.pacts.status(A, B)),
        (2.0, Status::War)
    );
}

#[test]
fn a_war_without_attacks_cools() {
    let game = table().after(|game| game.make_war(A, B));
    let status =
        |turn| game.after(|game| game.turn = turn).after(|game| game.review_agreements()).pacts.status(A, B);
    assert_eq!([status(NOW + 9), status(NOW + 10)], [Status::War, Status::Neutral]);
}

#[test]
fn a_promise_kept_is_remembered_and_one_broken_is_resented() {
    let attack: fn(&mut Table) = |game| _ = game.execute(A, war::attack());
    let wait: fn(&mut Table) = |game| {
        game.turn += 10;
        game.review_promises();
    };
    let pay: fn(&mut Table) = |game| game.pay_instalments(A);
    for (duty, deed, kept) in [
        (Duty::Attack(B), attack, true),
        (Duty::Attack(B), wait, false),
        (Duty::Spare(B), attack, false),
        (Duty::Spare(B), wait, true),
        (Duty::Pay { gold: 10_000.0, instalments: 1 }, pay, true),
        (Duty::Pay { gold: 10_001.0, instalments: 1 }, pay, false),
    ] {
        let mut promised = table_with(&["diplomacy.promises_bind=false"]);
        promised.update_army(first_army(A), |army| (army.troops, army.moves) = (infantry(3), 1));
        promised.promise(A, C, duty);
        let game = promised.after(deed);
        let opinions = range(promised.outcomes(deed).take(200), |game| game.standing.of(C, A));
        let expected = if kept { (5.0, 0, (0.0, 0.0)) } else { (-10.0, 1, (-20.0, -10.0)) };
        assert_eq!(
            (game.dealings[(C, A)].regard, game.realms[A].holdings.broken_agreements, opinions),
            expected,
            "{duty:?}"
        );
        assert!(game.promises.is_empty());
    }
}
