use super::*;
use crate::model::{GameKey, Model};

/// By way of its file.
pub fn saved(scenario: &Scenario, game: u64, turn: u32) -> Result<Scenario> {
    let position = compile(scenario, &[""; 0]).position(scenario, GameKey { seed: 1, game }, turn)?;
    Scenario::from_text("saved.toml", &position.to_toml())
}

/// Every event after `turn`, with each number in full, and the end.
fn course(scenario: &Scenario, game: u64, turn: u32) -> Vec<String> {
    let model = compile(scenario, &[""; 0]);
    let end = finish(model.start(GameKey { seed: 1, game }, Log::new(Depth::Events)).unwrap());
    let events = end.log.events.iter().filter(|(when, _)| *when > turn).map(|event| format!("{event:?}"));
    let purses =
        end.living.map(|id| format!("{:?}", (end.gold.total(id), &end.realms[id])).replace("-0.0,", "0.0,"));
    events.chain(purses).chain([format!("{:?}", (end.turn, end.ending, end.factions, end.seats))]).collect()
}

fn scenarios() -> Vec<Scenario> {
    let planners = "factions.*.player=planner personas.planner.plan.every=4 personas.planner.plan.rollouts=1 \
                    personas.planner.plan.horizon=6 personas.planner.plan.moves=1 run.turns=36";
    let built_in = [
        ("baseline", "run.turns=130"),
        ("multiplayer", "run.turns=70"),
        (
            "own-rules",
            "run.turns=50 setup.research.espionage=5 setup.buildings=guild actions.poison_well.cost=5 \
                       actions.poison_well.cooldown=2 actions.poison_well.chance=100 victories.league.when=me.provinces>4 victories.league.turns=45",
        ),
        (
            "persona-pool",
            "run.turns=60 war.captives.leader_escape=0 war.captives.leader_capture=100 \
             factions.*.forbid=ransom_*,kill_*,return_leader,free_prisoners",
        ),
        ("multiplayer", "run.turns=30 factions.*.player=expert"),
        (
            "variants/personal-murder",
            "run.turns=40 setup.honor=80 victory.honor=999 setup.research.diplomacy=8",
        ),
        ("variants/tribute-demands", "run.turns=60"),
        ("variants/strength-combat", "run.turns=40"),
        ("variants/difficulty", "run.turns=30"),
        ("duel", planners),
        (
            "mirror",
            "run.turns=40 factions.*.player=random setup.gold=9000 setup.research.diplomacy=9 \
                    setup.research.espionage=9 setup.buildings=guild diplomacy.answers=choice",
        ),
        ("positions/vassalage", "run.turns=68"),
        ("positions/counter-espionage", "run.turns=61"),
        ("positions/counter-espionage", "run.turns=80"),
    ];
    let load = |(name, sets): (&str, &str)| {
        Scenario::load(name, &sets.split_whitespace().map(String::from).collect::<Vec<_>>()).unwrap()
    };
    built_in.map(load).into()
}

/// Saves each game at so many eighths of its length, and returns all that was saved.
fn play_on(games: std::ops::Range<u64>, eighths: &[u32]) -> String {
    let mut texts = String::new();
    for (scenario, game) in
        scenarios().iter().flat_map(|scenario| games.clone().map(move |game| (scenario, game)))
    {
        let model = compile(scenario, &[""; 0]);
        let (first, last) = (start(&model, game).turn, finish(start(&model, game)).turn);
        for turn in eighths.iter().map(|eighths| first + (last - first) * eighths / 8) {
            let case = format!("{} game {game} turn {turn}", scenario.name());
            println!("{case}");
            let position = saved(scenario, game, turn).unwrap();
            let (whole, rest) = (course(scenario, game, turn), course(&position, game, turn));
            assert_eq!(whole.iter().zip(&rest).find(|(a, b)| a != b), None, "{case}");
            assert_eq!(whole.len(), rest.len(), "{case}");
            texts.extend(position.position().map(|(name, value)| format!("{name} = {value}\n")));
        }
    }
    texts
}

#[test]
fn a_saved_position_with_its_own_luck_goes_on_as_the_game_did() {
    let texts = play_on(0..1, &[7]);
    let parts = "promises delayed operations dossiers captives hand cooldowns lasting extra_income ready streaks \
                 courtier strategy chose_peace known_to lord";
    let missing: Vec<&str> = parts.split(' ').filter(|part| !texts.contains(part)).collect();
    assert!(missing.is_empty(), "no position had {missing:?}");
}

#[test]
#[ignore = "the same, at length"]
fn many_saved_positions_go_on_as_their_games_did() {
    play_on(1..4, &[0, 2, 4, 6]);
}

#[test]
fn games_from_a_saved_position_start_alike_and_then_differ() {
    let pool = Scenario::load("persona-pool", &["run.turns=30".into()]).unwrap();
    let position = saved(&pool, 3, 20).unwrap();
    let keys = |scenario: Scenario| {
        scenario.position().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>()
    };
    assert_eq!(keys(saved(&position, 8, 20).unwrap()), keys(position.clone()));
    assert_ne!(course(&position, 8, 20), course(&position, 3, 20));
    let model = compile(&position, &[""; 0]);
    assert!(!model.drawn.shuffle_seats && !model.drawn.shuffle_order);

    for change in ["factions.*.player=passive", "personas.*.aggression=0", "start.factions.fury.gold=9000"] {
        assert_ne!(
            course(&position.with(&[change.into()]).unwrap(), 3, 20),
            course(&position, 3, 20),
            "{change}"
        );
    }
    let too_early = saved(&position, 0, 19).err().unwrap().to_string();
    let too_late = saved(&position, 0, 30).err().unwrap().to_string();
    assert!(too_early.contains("starts after turn 20") && too_late.contains("ends in turn 30"));
}
