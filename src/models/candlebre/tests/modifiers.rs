//! The factions' traits, the defences against missions, and the two-player rule.

use super::{
    actions::{
        errands::{bomb, theft},
        letters::{asking, gift, informed},
    },
    case::Case,
    fixture::*,
};

/// The chance of each kind of overture to B, none of them near 0 or 100.
fn chances(game: Table) -> [(&'static str, f64); 11] {
    let mut game = informed(game);
    game.put_pact(B, D, Status::War, 0);
    let arrange = |arrangement| game.percent(ProposeArrangement { to: B, arrangement });
    let loan = Term::Loan { gold: 200.0, instalment: 20.0, turns: 10 };
    let allied = game.after(|game| game.set_status(A, B, Status::Alliance));
    [
        ("attack", game.percent(asking(Term::Attack(C), 50.0))),
        ("stop", game.percent(asking(Term::StopAttack(D), 2000.0))),
        ("coordinate", allied.percent(Coordinate { ally: B, province: at("D3") })),
        ("alliance", game.after(|game| game.put_opinion(B, A, 80.0)).percent(OfferAlliance(B))),
        (
            "titles",
            game.percent(Letter {
                offers: Term::Titles(at("A2")).into(),
                ..asking(Term::Gold { gold: 400.0, turns: 1 }, 0.0)
            }),
        ),
        ("province", game.percent(asking(Term::Province(at("B2")), 4000.0))),
        ("loan", game.percent(asking(loan, 0.0))),
        ("tariffs", arrange(Arrangement::Tariffs)),
        ("partner", arrange(Arrangement::FavoredPartner)),
        ("guilders", arrange(Arrangement::Guilders)),
        ("pool", arrange(Arrangement::PoolResearch)),
    ]
}

#[test]
fn each_faction_leans_toward_its_stated_overtures_and_no_others() {
    let stated: [(&str, &[(&str, f64)]); 5] = [
        ("fury", &[("attack", 10.0), ("coordinate", 10.0)]),
        ("castillar", &[("alliance", 10.0), ("titles", 15.0)]),
        ("wizards", &[("alliance", -10.0)]),
        ("council", &[("attack", -20.0), ("stop", 20.0)]),
        ("mourngrym", &[("loan", 15.0), ("tariffs", 15.0), ("partner", 15.0), ("guilders", 15.0)]),
    ];
    for (name, leanings) in stated {
        for ((overture, plain), (_, chance)) in chances(table()).into_iter().zip(chances(table_against(name)))
        {
            let leaning =
                leanings.iter().find(|(kind, _)| *kind == overture).map_or(0.0, |&(_, points)| points);
            assert!((chance - plain - leaning).abs() < 1e-9, "{name}, {overture}: {chance} for {plain}");
        }
    }
}

#[test]
fn gifts_and_letters_count_for_more_or_less_with_each_faction() {
    for (name, by_gift, by_bribe) in [
        ("fury", 1.0, 1.15),
        ("castillar", 0.85, 0.85),
        ("wizards", 1.15, 1.0),
        ("council", 1.05, 1.0),
        ("mourngrym", 1.0, 1.0),
    ] {
        let game = table_against(name);
        near(Case::new(&game, gift(240.0)).succeeds().standing.of(B, A), 25.0 * by_gift);
        let (bribe, truth) = (asking(Term::Province(at("B2")), 5000.0), game.truth(A));
        near(bribe.standing_change(&truth, &bribe.value(&truth)), 10.0 * by_bribe);
    }
}

#[test]
fn cells_offices_taverns_and_guards_hinder_missions() {
    // A theft has no province and starts at 70, as does a bomb in B1.
    let chances = |buildings: &[(&str, Building)], guards| {
        let mut game = table().with_spies(5, 10);
        buildings.iter().for_each(|&(name, building)| game.erect(at(name), building));
        game.realms[B].staff[Operative::Spy] = guards;
        [game.percent(theft()), game.percent(bomb())].map(f64::round)
    };
    assert_eq!(chances(&[], 0), [70.0, 70.0]);
    assert_eq!(chances(&[], 2), [66.0, 66.0]);
    assert_eq!(chances(&[("B2", Building::Tavern), ("B3", Building::Guild)], 0), [68.0, 70.0]);
    assert_eq!(
        chances(&[("B2", Building::InquisitorOffice), ("B3", Building::InquisitorOffice)], 0),
        [60.0, 60.0]
    );
    assert_eq!(chances(&[("B3", Building::SpyCell)], 0), [65.0, 70.0]);
    assert_eq!(chances(&[("B1", Building::SpyCell), ("B2", Building::SpyCell)], 0), [60.0, 40.0]);
}

#[test]
fn a_chance_is_clamped_once_after_all_its_modifiers() {
    // 50 + 50 + 20 is over the top, and three offices bring it down to 105.
    let mut game = table().with_spies(10, 0);
    ["B1", "B2", "B3"].into_iter().for_each(|name| game.erect(at(name), Building::InquisitorOffice));
    assert_eq!(game.percent(theft()), 100.0);
}

#[test]
fn with_two_factions_left_even_a_clean_theft_costs_honor() {
    let honor_after = |sets: &[&str]| {
        let case = Case::new(&table_with(sets).with_spies(1, 10), theft());
        [case.succeeds(), case.failures_caught(false).next().unwrap()]
            .map(|game| (game.honor.of(A), game.honor.of(B)))
    };
    assert_eq!(honor_after(&["setup.factions=a,b"]), [(-5.0, 5.0); 2]);
    assert_eq!(honor_after(&["setup.factions=a,b,c"]), [(0.0, 0.0); 2]);
}

#[test]
fn the_wizards_and_mourngrym_bring_their_modifiers_to_their_own_proposals() {
    let as_a = |name: &str| chances(table_with(&[&format!("setup.factions={name},b,c,d,e")]));
    let stated: [(&str, &[&str], f64); 3] = [
        ("wizards", &["alliance"], -10.0),
        ("mourngrym", &["loan", "tariffs", "partner", "guilders"], 15.0),
        ("castillar", &[], 0.0),
    ];
    for (name, overtures, points) in stated {
        for ((overture, plain), (_, chance)) in chances(table()).into_iter().zip(as_a(name)) {
            near(chance - plain, flag(overtures.contains(&overture)) * points);
        }
    }
}

#[test]
fn with_two_factions_left_every_mission_against_the_other_costs_honor() {
    let mut game = table_with(&["setup.factions=a,b"]).with_spies(10, 0);
    game.erect(at("A2"), Building::Guild);
    let (province, owner) = (at("B2"), Some(B));
    let missions: [Order; 5] = [
        Errand { goal: Goal::Snoop(Secret::Gold), ..theft() }.into(),
        PlaceSpy { province, owner, professional: false, enlists: false }.into(),
        PlaceSpy { province, owner, professional: true, enlists: false }.into(),
        Uprising { province, victim: owner, subvert: false, funded: false }.into(),
        Uprising { province, victim: owner, subvert: true, funded: false }.into(),
    ];
    for mission in missions {
        let game = Case::new(&game, mission).succeeds();
        assert_eq!((game.honor.of(A), game.honor.of(B)), (-5.0, 5.0), "{mission:?}");
    }
}

#[test]
fn an_uprising_meets_no_home_guard_and_in_one_reading_no_general_modifier() {
    let chance = |sets: &[&str]| {
        let mut game = table_with(sets).with_spies(6, 2);
        game.realms[B].staff[Operative::Spy] = 5;
        game.percent(Uprising { province: at("B2"), victim: Some(B), subvert: false, funded: false })
    };
    near(chance(&[]), 60.0 - 20.0 - 5.0 - 20.0 + 16.0);
    near(chance(&["espionage.uprising.general_modifiers=false"]), 60.0 - 20.0 - 5.0 - 20.0);
}

#[test]
fn magic_and_the_clergy_aid_every_kind_of_diplomacy() {
    let mut game = table().after(|game| game.put_honor(A, 130.0));
    game.captives[(A, B)].leaders = 1;
    let feast = Celebration { invited: PlayerSet::only(B), ways_and_means: PlayerSet::NONE };
    let chances = |game: &Table| {
        [
            100.0 * feast.attendance(&game.truth(A), B).unwrap().fraction(),
            game.percent(Reception { guest: B, province: at("A1") }),
            game.percent(Smear { victim: B, how: SmearKind::Slander, beneficiary: None }),
            game.percent(Sentence {
                captor: A,
                owner: B,
                captive: Captive::Leader,
                verdict: Verdict::Ransom,
            }),
        ]
    };
    assert_eq!(chances(&game).map(f64::round), [50.0, 50.0, 40.0, 70.0]);
    game.realms[A].aid[Boost::Bewitch] = 12.0;
    assert_eq!(chances(&game).map(f64::round), [62.0, 62.0, 52.0, 82.0]);
}
