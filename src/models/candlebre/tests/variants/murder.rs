use crate::{
    mechanics::murder::character::Mark,
    model::GameKey,
    models::candlebre::{Candlebre, players::Match, tests::fixture::*},
};

/// Leaders without traits or skills, who sense nothing.
const PLAIN: &str = "variants.personal_murder=true personal_murder.population.*=0 personal_murder.alerted.base=0 \
    personal_murder.suspicious.base=0 personal_murder.fright=0 factions.*.honor.gain_factor=1 setup.shuffle_order=false";

fn book(changes: &str) -> Candlebre {
    let sets: Vec<String> = [PLAIN, changes].join(" ").split_whitespace().map(String::from).collect();
    compile(&BASELINE, &sets)
}

fn pair() -> (PlayerId, PlayerId) {
    (PlayerId::nth(0), PlayerId::nth(1))
}

fn new_game(model: &Candlebre, game: u64) -> Match<'_> {
    model.start(GameKey { seed: 1, game }, Log::new(Depth::Events)).unwrap()
}

fn leaders(game: &Game, faction: PlayerId) -> usize {
    game.realms[faction].armies.iter().flatten().count()
}

/// The first faction tries to kill the second's leader, who cannot call the guards.
fn attempt(changes: &str, check: impl Fn(&Game)) {
    let (book, (actor, victim)) = (book(&format!("factions.*.forbid=call_guards {changes}")), pair());
    let mut game = new_game(&book, 0);
    assert_eq!(game.execute(actor, Murder(victim)), None, "there is no feast yet");
    game.seat(PlayerSet::first(2), Occasion::Reception);
    game.execute(actor, Murder(victim)).unwrap();
    check(&game);
}

#[test]
fn a_clean_murder_kills_a_leader_and_half_its_army_at_no_cost() {
    let (actor, victim) = pair();
    let changes =
        "personal_murder.success.base=100 personal_murder.dirty.base=0 setup.army=10 setup.garrison=0";
    attempt(changes, |game| {
        assert_eq!((leaders(game, victim), game.troops_of(victim).count()), (0, 5));
        assert_eq!((game.honor.of(actor), game.pacts.status(actor, victim)), (0.0, Status::Neutral));
        assert_eq!(game.realms[actor].holdings.courtier.kills, 1);
    });
}

#[test]
fn a_dirty_murder_brings_fame_dishonor_and_war() {
    let (actor, victim) = pair();
    attempt("personal_murder.success.base=100 personal_murder.dirty.base=100", |game| {
        assert_eq!(game.log.honor[actor][HonorCause::Murder].lost, 20.0);
        assert_eq!(game.pacts.status(actor, victim), Status::War);
        assert!(game.log.standing[(PlayerId::nth(2), actor)][StandingCause::Murder].lost > 0.0);
        assert!(game.realms[actor].holdings.courtier.marks.has(Mark::KnownMurderer));
    });
}

#[test]
fn revenge_kills_the_murderers_own_leader() {
    let (actor, victim) = pair();
    let changes = "personal_murder.success.base=0 personal_murder.settings.reception.success=0 \
                   personal_murder.noticed.base=100 personal_murder.revenge.base=100";
    attempt(changes, |game| assert_eq!([leaders(game, actor), leaders(game, victim)], [0, 1]));
}

/// How often an action is taken at 40 celebrations of two factions at war.
fn uses(kind: ActionKind, changes: &str) -> u32 {
    let (book, (host, guest)) = (book(changes), pair());
    let count = |number| {
        let mut game = new_game(&book, number);
        game.make_war(host, guest);
        game.play(|game| game.begin()).unwrap();
        game.play(|game| game.feast(host, PlayerSet::only(guest), Occasion::Celebration)).unwrap();
        assert!(game.living.into_iter().all(|faction| game.realms[faction].holdings.feast.is_none()));
        game.log.actions[host][kind].attempts + game.log.actions[guest][kind].attempts
    };
    (0..40).map(count).sum()
}

#[test]
fn players_murder_when_the_rules_make_it_pay() {
    assert!(uses(ActionKind::Murder, "personal_murder.success.base=100 personal_murder.dirty.base=0") >= 40);
    assert_eq!(uses(ActionKind::Murder, "personal_murder.success.base=0"), 0);
    assert_eq!(uses(ActionKind::Murder, "personal_murder.may_call_guards=always"), 0);
    assert_eq!(uses(ActionKind::Murder, "personal_murder.dirty.base=100 personal_murder.honor_loss=1e4"), 0);
}

#[test]
fn players_call_the_guards_unless_a_mistake_costs_too_much() {
    let frights = "factions.*.forbid=murder personal_murder.fright=100 personal_murder.alerted.base=50 \
                   personal_murder.fake_alerted.base=50";
    let calls =
        |honor| uses(ActionKind::CallGuards, &format!("{frights} personal_murder.accusation_honor={honor}"));
    assert!(calls(0) > 20);
    assert_eq!(calls(1000), 0);
}
