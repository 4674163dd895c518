//! Who plays each faction, and one game with them seated.

use std::ops::{Deref, DerefMut};

use super::{
    bot::BotPlayer,
    learnt::Learner,
    memory::{Memory, Remembers},
    persona::{Mood, Personas},
    planner::Planner,
    weighing::Weigher,
};
use crate::{
    bots::{Bot, Bots},
    error::{Error, Result},
    model::{
        GameKey,
        learning::{Noise, Policy},
    },
    models::candlebre::{
        context::{Context, Player},
        prelude::*,
    },
    scenario::{Scenario, Scope, one_of},
};

enum Entrant {
    Persona(usize),
    Bot(Bot),
}

pub struct Lineup {
    pub personas: Personas,
    /// For each of the rulebook's factions, those from whom its player is drawn.
    pools: Vec<Vec<Entrant>>,
}

impl Lineup {
    pub fn read(scenario: &Scenario, book: &Rulebook, bots: &Bots) -> Result<Self> {
        let personas = Personas::read(&scenario.root(), book)?;
        if let Some(name) = bots.names().find(|name| personas.find(name).is_some()) {
            return Err(Error::Input(format!(
                "--bot gives `{name}`, which is the name of a persona; choose another"
            )));
        }
        let pool = |faction: &Faction| read_pool(&scenario.faction(&faction.name), &personas, bots);
        Ok(Self { pools: book.factions.iter().map(pool).collect::<Result<_>>()?, personas })
    }

    pub fn has_bots(&self) -> bool {
        self.pools.iter().flatten().any(|entrant| matches!(entrant, Entrant::Bot(_)))
    }

    /// Seats players at a game that has not begun.
    pub fn seat<'r>(&'r self, game: Box<Game<'r>>, key: GameKey) -> Result<Match<'r>> {
        self.seat_with(game, key, &[])
    }

    /// The same, at any point between turns. `memories` are in turn order, if there are any.
    pub fn seat_with<'r>(
        &'r self,
        game: Box<Game<'r>>,
        key: GameKey,
        memories: &[Memory],
    ) -> Result<Match<'r>> {
        let mut seated = Match {
            game,
            players: Vec::new(),
            player_names: ByPlayer::default(),
            moods: ByPlayer::default(),
        };
        for id in PlayerSet::first(self.pools.len()) {
            let (pool, mut dice) = (&self.pools[seated.game.factions[id]], PlayerDice::new(key, id));
            let entrant = &pool[dice.in_turn(0).below(pool.len() as u32) as usize];
            let mood = memories.get(id.place()).and_then(|memory| memory.mood);
            let mood = mood.unwrap_or_else(|| std::array::from_fn(|_| dice.in_turn(0).unit()));
            let (name, player) = match entrant {
                &Entrant::Persona(persona) => {
                    (self.personas.name(persona), self.persona(persona, mood, &seated.game, key, dice))
                }
                Entrant::Bot(bot) => {
                    let otherwise = |persona| self.persona(persona, mood, &seated.game, key, dice);
                    (
                        bot.name(),
                        Box::new(BotPlayer::join(
                            bot,
                            key,
                            &self.personas,
                            seated.game.log.wants_reasons(),
                            otherwise,
                        )?) as _,
                    )
                }
            };
            (seated.player_names[id], seated.moods[id]) = (name, mood);
            seated.players.push(player);
        }
        seated.play(|game| game.begin())?;
        seated.players.iter_mut().zip(memories).for_each(|(player, memory)| player.recall(memory));
        Ok(seated)
    }

    /// The persona of this name as a learner, at a seat of a game.
    pub fn learner<'r>(
        &self,
        name: &str,
        (policy, noise): (&'r Policy, Noise<'r>),
        mood: Mood,
        dice: PlayerDice,
    ) -> Learner<'r> {
        let persona = self.personas.find(name).expect("a learner is defined before it plays");
        let weights = self.personas.get(persona).weights.tempered(mood);
        Learner::new(Weigher::new(weights, dice), weights, policy, noise)
    }

    /// That of the first trained player that a faction may be given.
    pub fn seated_policy(&self) -> Option<&Policy> {
        self.pools.iter().flatten().find_map(|entrant| match *entrant {
            Entrant::Persona(persona) => self.personas.get(persona).policy.as_ref(),
            Entrant::Bot(_) => None,
        })
    }

    fn persona<'r>(
        &'r self,
        persona: usize,
        mood: Mood,
        game: &Game<'r>,
        key: GameKey,
        dice: PlayerDice,
    ) -> Box<dyn Remembers + 'r> {
        let persona = self.personas.get(persona);
        let weights = persona.weights.tempered(mood);
        let weigher = Weigher::new(weights, dice).explaining(game.log.wants_reasons());
        match (&persona.policy, persona.plan.every) {
            (Some(policy), _) => Box::new(Learner::new(weigher, weights, policy, Noise::default())),
            (None, 0) => Box::new(weigher),
            _ => Box::new(Planner::new(weigher, persona, &self.personas, game, key, game.log.traces())),
        }
    }
}

fn read_pool(faction: &Scope, personas: &Personas, bots: &Bots) -> Result<Vec<Entrant>> {
    let entrant = |name: String| {
        let persona = personas.find(&name).map(Entrant::Persona);
        persona.or_else(|| bots.engage(&name).map(Entrant::Bot)).ok_or_else(|| {
            let known: Vec<&str> = personas.names().chain(bots.names()).collect();
            let advice = one_of(&name, &known);
            let cause = format!("there is no persona {name:?}{advice}. A bot needs --bot \"{name}=COMMAND\"");
            faction.invalid("player", cause)
        })
    };
    let pool: Vec<Entrant> =
        faction.read::<Vec<String>>("player")?.into_iter().map(entrant).collect::<Result<_>>()?;
    if pool.is_empty() { Err(faction.invalid("player", "it needs at least one persona")) } else { Ok(pool) }
}

/// A game and its players.
pub struct Match<'r> {
    pub game: Box<Game<'r>>,
    /// In turn order.
    pub players: Vec<Box<dyn Remembers + 'r>>,
    pub player_names: ByPlayer<&'r str>,
    moods: ByPlayer<Mood>,
}

impl<'r> Match<'r> {
    pub fn memory(&self, id: PlayerId) -> Memory {
        let mut memory = Memory { mood: Some(self.moods[id]), ..Memory::default() };
        self.players[id.place()].memorise(&mut memory);
        memory
    }

    /// Hands a seat to another player, with what the last one remembered.
    pub fn substitute(&mut self, id: PlayerId, mut player: Box<dyn Remembers + 'r>) {
        player.recall(&self.memory(id));
        if self.game.living.has(id) {
            player.survey(&self.game.view(id));
        }
        self.players[id.place()] = player;
    }

    pub fn mood(&self, id: PlayerId) -> Mood {
        self.moods[id]
    }

    /// Applies rules that may put questions to the players.
    pub fn play<T>(&mut self, rules: impl FnOnce(&mut Context<'_, 'r>) -> T) -> Result<T> {
        let players = self.players.iter_mut().map(|player| &mut **player as &mut dyn Player);
        let mut context = Context::new(&mut self.game, players);
        let result = rules(&mut context);
        context.finish().map(|()| result)
    }

    /// Every living faction takes its turn. If that ends the game, the players are told.
    pub fn play_turn(&mut self) -> Result<()> {
        self.play(|game| game.play_turn())?;
        let Some(ending) = self.game.ending else { return Ok(()) };
        let mut seats = self.players.iter_mut().zip(PlayerSet::first(MAX_PLAYERS));
        seats.try_for_each(|(player, id)| player.game_over(&self.game.view(id), ending.winner))
    }
}

impl<'r> Deref for Match<'r> {
    type Target = Game<'r>;

    fn deref(&self) -> &Game<'r> {
        &self.game
    }
}

impl DerefMut for Match<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.game
    }
}
