//! Snooping, theft, demolition, incidents and uprisings.

use super::*;

pub fn theft() -> Errand {
    Errand { victim: B, goal: Goal::StealGold, by: Operative::Spy }
}

/// A is at honor level 2, and far from any threshold.
fn spies(espi: u8, rival_espi: u8) -> Table {
    table().with_spies(espi, rival_espi).after(|game| game.put_honor(A, 80.0))
}

/// Half of all failures are traced, and only those cost `honor` and `standing`.
#[track_caller]
fn assert_price_of_capture(case: &Case, honor: f64, standing: (f64, f64)) {
    assert_rate(case.failures().map(|game| was_caught(&game)), 50.0);
    let caught = case.failures_caught(true).next().unwrap();
    assert_eq!((caught.honor.of(A), caught.honor.of(B)), (80.0 - honor, honor));
    assert_eq!(range(case.failures_caught(true), opinion_of_a(B)), standing);
    for game in [case.succeeds(), case.failures_caught(false).next().unwrap()] {
        assert_eq!((game.honor.of(A), game.standing.of(B, A)), (80.0, 0.0));
    }
}

fn errand(game: &Table, goal: Goal, level: u8, points: f64) -> Case {
    let case = Case::new(game, Errand { goal, ..theft() })
        .costs(spying(0.0, points))
        .needs_level(Track::Espionage, level)
        .refused_if(dismiss_staff);
    let at_home = |game: Table| game.realms[A].staff[Operative::Spy];
    assert_eq!([at_home(case.succeeds()), at_home(case.failures_caught(true).next().unwrap())], [3, 2]);
    case
}

#[test]
pub fn snooping_brings_home_one_secret() {
    let mut game = spies(2, 5);
    game.put_army(B, 70);
    let card =
        (0..).map_while(|depth| game.book.deck.at(depth)).find(|&card| game.book.deck.name(card) == "test");
    game.realms[B].hand.extend(card);
    let believed = |game: &Table, secret| match secret {
        Secret::Cards => game.view(A).honor_in_hand(B),
        Secret::Influence => game.view(A).influence_of(B),
        Secret::Mana => game.view(A).mana_of(B),
        Secret::Gold => game.view(A).gold_of(B, Budget::Military),
        Secret::Research => game.view(A).level_of(B, Track::Diplomacy).into(),
        Secret::Military => game.view(A).troops_of(B).count().into(),
    };
    for (&secret, truth) in Secret::ALL.iter().zip([3.0, 1000.0, 1000.0, 10_000.0, 10.0, 76.0]) {
        let case = errand(&game, Goal::Snoop(secret), 1, 1.0).chance(50.0 + 10.0 - 10.0 + 12.0);
        let (told, untold) = (case.succeeds(), case.fails());
        for &other in Secret::ALL {
            assert_eq!(
                believed(&told, other) == believed(&game, other),
                other != secret,
                "{secret:?}, {other:?}"
            );
        }
        assert_eq!((believed(&told, secret), believed(&untold, secret)), (truth, believed(&game, secret)));
    }
    assert_price_of_capture(&errand(&game, Goal::Snoop(Secret::Gold), 1, 1.0).lasts(1, 3), 0.0, (-5.0, -2.0));
}

#[test]
pub fn an_inquisitor_snoops_without_a_professionals_bonus_and_never_steals() {
    let mut game = spies(2, 5).after(|game| game.realms[A].staff[Operative::Inquisitor] = 1);
    let by_inquisitor = Errand { by: Operative::Inquisitor, ..theft() };
    Case::new(&game, Errand { goal: Goal::Snoop(Secret::Gold), ..by_inquisitor }).chance(50.0);
    assert!(game.execute(A, by_inquisitor).is_none());
}

#[test]
pub fn stolen_gold_is_a_die_times_espionage_and_one_for_each_guild() {
    let game = spies(3, 6).after(|game| game.erect(at("A2"), Building::Guild));
    let case = errand(&game, Goal::StealGold, 1, 1.0).chance(50.0 + 15.0 - 12.0 + 13.0).lasts(2, 3);
    assert_eq!(range(case.successes(), |game| game.profit(A)), (4.0, 19.0));
    assert!(case.successes().all(|game| game.profit(B) == -game.profit(A)));
    assert_eq!(case.fails().profit(A), 0.0);
    assert_price_of_capture(&case, 5.0 + 6.0, (-12.0, -7.0));
    let infamous = errand(&game.after(|game| game.put_honor(A, -100.0)), Goal::StealGold, 1, 1.0);
    assert_eq!(infamous.failures_caught(true).next().unwrap().honor.of(A), -100.0);
}

#[test]
pub fn research_is_corrupted_more_easily_than_stolen() {
    let mut game = spies(3, 10);
    ["A1", "A2", "B2"].into_iter().for_each(|name| game.erect(at(name), Building::Tavern));
    game.realms[B].research.points = 100.0;
    let percent = 50.0 + 15.0 - 20.0 - 1.0 + 13.0;
    for (goal, bonus, longest, kept) in
        [(Goal::CorruptResearch, 15.0, 3, 0.0), (Goal::StealResearch, 0.0, 5, 1.0)]
    {
        let case = errand(&game, goal, 3, 2.0).chance(percent + bonus).lasts(2, longest);
        let lost = |game: &Table| 100.0 - game.realms[B].research.points;
        assert_eq!((range(case.successes(), lost), lost(&case.fails())), ((1.0, 11.0), 0.0));
        assert!(case.successes().all(|game| game.realms[A].research.points == kept * lost(&game)));
        assert_price_of_capture(&case, 10.0 + 6.0, (-16.0, -8.0));
    }
}

pub fn bomb() -> Demolish {
    Demolish { victim: B, province: at("B1"), building: Building::Market }
}

#[test]
pub fn a_bomb_razes_a_building_and_kills_one_unit_in_ten() {
    let mut game = spies(5, 10);
    game.realms[A].staff[Operative::Demolitions] = 1;
    game.erect(at("B1"), Building::Market);
    game.take_troops(B, Unit::Infantry, 15);
    let case = Case::new(&game, bomb())
        .costs(spying(0.0, 2.0))
        .needs_level(Track::Espionage, 5)
        .refused_if(dismiss_staff)
        .refused_if(|game| game.raze(at("B1"), Building::Market))
        .chance(50.0 + 25.0 - 20.0 + 15.0);
    let left = |game: Table| (game.view(B).revenue(), game.realms[A].staff[Operative::Demolitions]);
    assert_eq!([left(case.succeeds()), left(case.fails())], [(120.0, 0), (130.0, 0)]);
    assert_rate(case.successes().map(|game| game.troops_in(at("B1")).is_empty()), 10.0);
    assert!(case.successes().all(|game| game.army(first_army(B)).is_some()));
    assert_price_of_capture(&case, 18.0 + 6.0, (-20.0, -12.0));
}

fn incident(game: &Table, ally: Option<PlayerId>, gold: f64, diplomacy: u8) -> Case {
    Case::new(game, Incident { wronged: B, framed: C, ally })
        .costs(spying(gold, 0.0))
        .needs_level(Track::Espionage, 5)
        .needs_level(Track::Diplomacy, diplomacy)
        .refused_if(dismiss_staff)
        .refused_if(|game| game.dealings[(A, C)].herald = false)
}

#[test]
pub fn an_incident_sets_two_factions_against_each_other_or_against_its_author() {
    let case = incident(&spies(5, 10), None, 100.0, 5).chance(40.0 + 25.0 - 30.0 + 15.0);
    let opinions =
        |game: &Table| [(B, C), (C, B), (B, A), (C, A)].map(|(holder, of)| game.standing.of(holder, of));
    let staged = case.succeeds();
    assert_eq!((opinions(&staged), staged.realms[A].staff[Operative::Spy]), ([-50.0, -50.0, 0.0, 0.0], 2));
    assert_rate(case.failures().map(|game| was_caught(&game)), 30.0);
    let (caught, gaffe) =
        (case.failures_caught(true).next().unwrap(), case.failures_caught(false).next().unwrap());
    assert_eq!(
        (opinions(&caught), caught.honor.of(A), caught.honor.of(B)),
        ([0.0, 0.0, -50.0, -50.0], 55.0, 25.0)
    );
    assert_eq!((opinions(&gaffe), gaffe.honor.of(A)), ([0.0; 4], 80.0));
    let lost = |honor| {
        Incident { wronged: B, framed: C, ally: None }
            .honor(&spies(10, 0).after(|game| game.put_honor(A, honor)).view(A))
    };
    assert_eq!([lost(1.0), lost(-1.0)], [50.0, 0.0]);
}

#[test]
pub fn an_ally_that_agrees_to_collude_raises_the_chance_and_lowers_the_risk() {
    let mut game = spies(5, 10);
    game.put_pact(A, D, Status::Alliance, 5);
    [(A, 10.0), (B, 20.0), (C, 46.0)]
        .into_iter()
        .for_each(|(of, standing)| game.put_opinion(D, of, standing));
    // The ally agrees with 80 + 10 + 10 - 66 and 16 for the alliance, and the incident then has 50 + 20.
    let case = incident(&game, Some(D), 200.0, 7)
        .refused_if(|game| game.set_status(A, D, Status::Peace))
        .chance(35.0);
    assert_eq!(case.succeeds().standing.of(B, C), -50.0);
    let tried = |game: &Table| game.realms[A].staff[Operative::Spy] == 2;
    assert_rate(case.trials().map(|(_, game)| tried(&game)), 50.0);
    assert_rate(case.failures().filter(tried).map(|game| was_caught(&game)), 15.0);
}

fn plotting(espi: u8, rival_espi: u8) -> Table {
    spies(espi, rival_espi).after(|game| {
        game.erect(at("A2"), Building::Guild);
        game.set_status(B, C, Status::Alliance);
    })
}

fn rebellion() -> Uprising {
    Uprising { province: at("B2"), victim: Some(B), subvert: false, funded: false }
}

/// Espionage 6 against 2 and one guild, not adjacent, two units, and professionals.
const REBELLION_CHANCE: f64 = 61.0 - 20.0 - 5.0 - 20.0 + 16.0;

#[track_caller]
fn assert_failure_means_war(case: &Case) {
    let game = case.fails();
    assert_eq!((game.pacts.status(A, B), game.standing.of(B, A)), (Status::War, -100.0));
    assert_eq!((game.realms[A].staff[Operative::Spy], game.realms[B].holdings.provinces.len()), (1, 3));
    assert_eq!(range(case.failures(), opinion_of_a(C)), (-50.0, -40.0));
    assert_eq!(range(case.failures(), opinion_of_a(D)), (-10.0, -5.0));
}

#[test]
pub fn a_rebellion_brings_a_province_or_a_war() {
    let case = Case::new(&plotting(6, 2), rebellion())
        .costs(spying(0.0, 4.0))
        .refused_if(|game| game.raze(at("A2"), Building::Guild))
        .refused_if(|game| game.realms[A].staff[Operative::Spy] = 1)
        .chance(REBELLION_CHANCE)
        .lasts(4, 7);
    let mut game = case.succeeds();
    assert_eq!(
        (game.owner(at("B2")), game.troops_in(at("B2")), game.troops_of(B)),
        (Some(A), infantry(0), infantry(16))
    );
    game.turn += 2;
    assert!(!game.view(A).may_enter(at("B2")) && !game.view(B).may_attack(at("B2")));
    game.turn += 1;
    assert!(game.view(A).may_enter(at("B2")));
    assert_failure_means_war(&case);
    let funded = Uprising { funded: true, ..rebellion() };
    Case::new(&plotting(6, 2), funded).costs(spying(40.0, 4.0)).chance(REBELLION_CHANCE + 10.0);
}

#[test]
pub fn the_owner_pays_half_the_yield_to_take_ten_off_an_uprising() {
    let mut game = plotting(6, 2);
    game.script = |_, _| Some(Resist { province: at("B2"), against: A, honor: 0.0 }.into());
    assert_eq!(
        Case::new(&game, rebellion()).rate(REBELLION_CHANCE - 10.0).fails().realms[B].influence,
        980.0
    );
    game.realms[A].influence = 0.0;
    let case = Case::new(&game, Resist { province: at("A2"), against: B, honor: 5.0 })
        .costs(spying(15.0, 0.0))
        .refused_if(|game| game.put_honor(A, 4.0));
    assert_eq!(case.succeeds().honor.of(A), 75.0);
}

#[test]
pub fn subversion_ignores_troops_and_turns_two_in_five() {
    let mut game = plotting(10, 4);
    game.erect(at("B1"), Building::Fort);
    let subversion = Uprising { province: at("B1"), subvert: true, ..rebellion() };
    let case = Case::new(&game, subversion)
        .costs(spying(0.0, 4.0))
        .needs_level(Track::Espionage, 10)
        .refused_if(|game| game.realms[A].staff[Operative::Spy] = 1)
        .chance(101.0 - 40.0 + 10.0 - 5.0 - 20.0 + 20.0)
        .lasts(5, 8);
    let turned = case.succeeds();
    assert_eq!((turned.owner(at("B1")), turned.troops_of(A) + turned.troops_of(B)), (Some(A), infantry(32)));
    let uniforms = |game: Table| (0..12).map(move |unit| unit < game.troops_in(at("B1")).count());
    assert_rate(case.successes().flat_map(uniforms), 40.0);
    assert_failure_means_war(&case);
    let neutral = Case::new(&game, Uprising { province: at("A4"), victim: None, ..subversion }).succeeds();
    assert_eq!((neutral.owner(at("A4")), neutral.troops_in(at("A4"))), (Some(A), infantry(5)));
}
