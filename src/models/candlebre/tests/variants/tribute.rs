use crate::{
    models::candlebre::{Candlebre, players::Match, tests::fixture::*},
    scenario::Scenario,
};

const PLAIN: &str = "variants.tribute_demands=true setup.shuffle_order=false setup.army=10 setup.garrison=0 \
                     units.infantry.attack=5 tribute_demands.difficulty=1";

fn book(changes: &str) -> Candlebre {
    let sets: Vec<String> = [PLAIN, changes].join(" ").split_whitespace().map(String::from).collect();
    compile(&BASELINE, &sets)
}

fn cast() -> [PlayerId; 3] {
    [0, 1, 2].map(PlayerId::nth)
}

/// The first faction has 40 infantry to the others' 10 and borders the second. Everyone knows everyone's army.
fn standoff(model: &Candlebre) -> Match<'_> {
    let (book, mut game) = (&model.book, start(model, 0));
    let [strong, weak, _] = cast();
    let lands = &game.realms[weak].holdings.provinces;
    let mut around = lands.iter().flat_map(|&id| book.map.neighbours(id).iter().copied());
    let outpost = around.find(|&id| game.owner(id).is_none()).unwrap();
    game.set_owner(outpost, Some(strong));
    game.provinces[outpost].garrison = Troops::of(Unit::Infantry, 30);
    for viewer in game.living {
        for rival in game.rivals(viewer) {
            let army = game.troops_of(rival);
            let dossier = &mut game.realms[viewer].dossiers[rival];
            dossier.troops = army;
            dossier.fresh_until[Secret::Military] = 99;
        }
    }
    game.play(|game| game.begin()).unwrap();
    game.turn = 1;
    game
}

#[test]
fn only_a_stronger_neighbour_has_a_demand_and_a_vendetta_doubles_it() {
    let (book, [strong, weak, far]) = (book(""), cast());
    let mut game = standoff(&book);
    let demand = |game: &Game, by, of| game.view(by).stance_toward(of).demand;
    // (200 - 50) * 2 / 32 is 9 steps, and twice the tribute gives 18.
    assert_eq!(
        [demand(&game, strong, weak), demand(&game, weak, strong), demand(&game, far, weak)],
        [450.0, 0.0, 0.0]
    );
    game.set_standing(strong, weak, -90.0, StandingCause::Decay);
    assert_eq!(demand(&game, strong, weak), 900.0);
}

#[test]
fn paying_moves_the_gold_and_buys_a_truce() {
    let (book, [strong, weak, _]) = (book("setup.gold=600"), cast());
    let mut game = standoff(&book);
    assert_eq!(game.execute(strong, DemandTribute { from: weak, gold: 500.0 }), None);
    assert_eq!(game.execute(strong, DemandTribute { from: weak, gold: 450.0 }), Some(Outcome::Success));
    assert_eq!([game.gold.total(strong), game.gold.total(weak)], [1050.0, 150.0]);
    let pact = game.pacts.between(strong, weak);
    assert_eq!((pact.status, pact.until), (Status::Peace, 11));
}

#[test]
fn a_demand_that_is_not_paid_means_war_and_is_not_repeated_at_once() {
    let (book, [strong, weak, _]) = (book("setup.gold=200"), cast());
    let (mut game, demand) = (standoff(&book), DemandTribute { from: weak, gold: 450.0 });
    assert_eq!(game.execute(strong, demand), Some(Outcome::Failure));
    assert_eq!((game.pacts.status(strong, weak), game.gold.total(weak)), (Status::War, 200.0));
    assert_eq!(game.execute(strong, demand), None);
}

#[test]
fn players_refuse_a_demand_that_no_war_backs_and_no_truce_follows() {
    let changes = "setup.gold=600 tribute_demands.wants_attack=0 tribute_demands.truce=0";
    let (book, [strong, weak, _]) = (book(changes), cast());
    let mut game = standoff(&book);
    assert_eq!(game.execute(strong, DemandTribute { from: weak, gold: 450.0 }), Some(Outcome::Failure));
    assert_eq!(game.pacts.status(strong, weak), Status::Neutral);
}

#[test]
fn rivals_shun_a_dominant_faction_and_unite_against_it() {
    let changes =
        "tribute_demands.dominance.player_cities=3 tribute_demands.dominance.turn=1 personas.*.caution=0";
    let (book, [strong, weak, far]) = (book(changes), cast());
    let (mut game, league) = (standoff(&book), ProposeLeague { with: far, against: strong });
    assert_eq!((game.view(strong).dominance_penalty(far), game.execute(weak, league)), (0.0, None));
    game.turn = 2;
    assert_eq!(
        [game.view(strong).dominance_penalty(far), game.view(weak).dominance_penalty(far)],
        [-40.0, 0.0]
    );
    assert_eq!(game.view(weak).stance_toward(strong).demand, 100.0);
    assert_eq!(game.execute(weak, league), Some(Outcome::Success));
    assert_eq!(game.pacts.enemies(strong), [weak, far].into_iter().collect());
    assert_eq!(game.pacts.status(weak, far), Status::Peace);
}

#[test]
fn the_names_of_a_variant_reach_the_results_only_while_it_is_on() {
    let mentions = |scenario: &str| {
        let scenario = Scenario::load(scenario, &[]).unwrap();
        let model = scenario.compile().unwrap();
        let mechanics: Vec<String> = model
            .contenders(&scenario)
            .unwrap()
            .remove(0)
            .mechanics
            .into_iter()
            .map(|mechanic| mechanic.name)
            .collect();
        let results = format!(
            "{mechanics:?}{:?}{:?}",
            model.metrics(),
            model.tables(&crate::models::conformance::tally_of(&*model, 1))
        );
        ["murder", "call_guards", "false_accusation", "tribute", "league"].map(|name| results.contains(name))
    };
    assert_eq!(mentions("baseline"), [false; 5]);
    assert_eq!(mentions("variants/personal-murder"), [true, true, true, false, false]);
    assert_eq!(mentions("variants/tribute-demands"), [false, false, false, true, true]);
}
