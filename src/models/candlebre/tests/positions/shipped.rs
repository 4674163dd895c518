use super::*;

const GAMES: u64 = 12;

/// Whether `is_in_play` holds in most games, so many turns on.
#[track_caller]
fn assert_in_most_games(name: &str, turns: u32, is_in_play: impl Fn(&Game) -> bool) {
    let scenario = Scenario::load(name, &[]).unwrap();
    assert!(scenario.keys().all(|key| !key.is_changed() || key.name.starts_with("start.")));
    let model = compile(&scenario, &[""; 0]);
    let plays = |&number: &u64| {
        let mut game = start(&model, number);
        let until = game.turn + turns;
        while game.turn < until && game.ending.is_none() {
            game.play_turn().unwrap();
        }
        is_in_play(&game)
    };
    let games = (0..GAMES).filter(plays).count() as u64;
    assert!(games > GAMES / 2, "{name}: in {games} of {GAMES} games");
}

fn is_tried(game: &Game, kind: ActionKind) -> bool {
    PlayerSet::first(5).any(|id| game.log.actions[id][kind].attempts > 0)
}

#[test]
fn pacts_stay_in_force_and_pay() {
    let pairs =
        |game: &Game| game.living.flat_map(|a| game.rivals(a).map(move |b| (a, b))).collect::<Vec<_>>();
    let any = |game: &Game, pays: fn(&Pact) -> bool| {
        pairs(game).into_iter().any(|(a, b)| pays(game.pacts.between(a, b)))
    };
    assert_in_most_games("positions/alliances", 20, |game| {
        any(game, |pact| pact.status.is_allied() && pact.earned > 0.0)
    });
    assert_in_most_games("positions/trade-pacts", 20, |game| {
        any(game, |pact| pact.arrangements[Arrangement::Tariffs].earned > 0.0)
    });
    assert_in_most_games("positions/vassalage", 10, |game| any(game, |pact| pact.vassalage.earned > 0.0));
}

#[test]
fn the_default_players_collude_and_hunt_spies() {
    assert_in_most_games("positions/collusion", 40, |game| is_tried(game, ActionKind::Collusion));
    assert_in_most_games("positions/counter-espionage", 20, |game| {
        is_tried(game, ActionKind::AttackSpy) || is_tried(game, ActionKind::DoubleAgent)
    });
}
