//! Real games in which a test looks over the players' shoulders as questions are put.

use std::{cell::RefCell, ops::Range};

use enum_map::EnumMap;

use super::fixture::*;
use crate::{
    model::GameKey,
    models::candlebre::{
        Candlebre,
        context::{Context, Player, Reply},
        players::Weigher,
    },
};

/// A question that a player is about to answer.
pub struct Audit<'a> {
    pub player: &'a Weigher,
    pub view: &'a View<'a>,
    pub question: &'a Question,
}

struct Watched<'a>(Weigher, &'a RefCell<dyn FnMut(Audit) + 'a>);

impl Player for Watched<'_> {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_> {
        self.1.borrow_mut()(Audit { player: &self.0, view, question });
        self.0.answer(view, question)
    }

    fn worth(&self, view: &View, question: &Question, option: &Order) -> f64 {
        self.0.worth(view, question, option)
    }

    fn next_rival(&mut self, view: &View, topic: Topic, round: u32) -> Option<PlayerId> {
        self.0.next_rival(view, topic, round)
    }

    fn survey(&mut self, view: &View) {
        self.0.survey(view);
    }
}

pub fn key(game: u64) -> GameKey {
    GameKey { seed: 1, game }
}

/// Plays games, and shows `look` the first questions on each topic and then one in `every`. The players are the
/// personas in turn. Any illegal answer of theirs fails the test.
pub fn audit(model: &Candlebre, games: Range<u64>, every: u32, mut look: impl FnMut(Audit)) {
    let mut asked = EnumMap::<Topic, u32>::default();
    let look = RefCell::new(|audit: Audit| {
        let count = &mut asked[audit.question.topic()];
        *count += 1;
        if *count < 3 * every || count.is_multiple_of(every) {
            look(audit);
        }
    });
    let personas = &model.lineup.personas;
    let names = ["balanced", "saint", "villain", "random", "warlord", "diplomat", "spymaster"];
    for number in games {
        let mut game = Game::new(&model.book, key(number), Log::default());
        let player = |id: PlayerId| {
            let persona = personas.find(names[(id.place() + number as usize) % names.len()]).unwrap();
            Watched(Weigher::new(personas.get(persona).weights, PlayerDice::new(key(number), id)), &look)
        };
        let mut players: Vec<_> = game.living.map(player).collect();
        let mut game = Context::new(&mut game, players.iter_mut().map(|player| player as &mut dyn Player));
        game.begin();
        while game.ending.is_none() {
            game.play_turn();
        }
        game.finish().unwrap();
    }
}

/// Shows `look` some questions of ordinary games, and of games in which every rule is within reach, until it has
/// seen every topic.
pub fn every_rule(mut look: impl FnMut(Audit)) {
    let rich = "variants.personal_murder=true variants.tribute_demands=true personal_murder.fright=60 \
                tribute_demands.dominance.player_cities=3 tribute_demands.dominance.turn=1 \
                setup.research.diplomacy=10 setup.research.espionage=10 setup.research.infrastructure=8 \
                 setup.gold=6000 setup.mana=900 setup.influence=400 church.clergy_temples=0 \
                setup.buildings=barracks,guild,mage_tower  setup.honor=170 diplomacy.slander.level=0 \
                diplomacy.malign.level=0 diplomacy.embarrass.level=0 diplomacy.alliance.min_standing=-20 \
                diplomacy.vassal.might=0.5 diplomacy.vassal.min_standing=-50 diplomacy.vassal.alliance_turns=1 \
                diplomacy.alliance.accept=100 diplomacy.vassal.accept=100 factions.*.forbid=break_treaty \
                factions.wizards.diplomacy.answers=choice factions.council.diplomacy.answers=choice \
                factions.castillar.setup.buildings=barracks,temple,mage_tower \
                personas.*.attention=4 personas.*.whim=0.3 victory.honor=100000 run.turns=50";
    let mut seen = EnumMap::<Topic, bool>::default();
    // A kept plan values an option as of the turn in which it was made.
    let ordinary = compile(&BASELINE, &["personas.*.routine=0", "diplomacy.gift.may_decline=true"]);
    let rich = compile(&BASELINE, &rich.split_whitespace().collect::<Vec<_>>());
    for (model, games, every) in [(&ordinary, 0..2, 29), (&rich, 0..5, 17)] {
        audit(model, games, every, |audit| {
            seen[audit.question.topic()] = true;
            look(audit);
        });
    }
    let unseen: Vec<Topic> = Topic::ALL.iter().copied().filter(|&topic| !seen[topic]).collect();
    assert!(unseen.is_empty(), "no game asked {unseen:?}");
}
