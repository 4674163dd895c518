//! A small game in which nobody does anything unless a test says so.

use std::{
    ops::{Deref, DerefMut},
    sync::LazyLock,
};

use crate::{
    bots::Bots,
    model::GameKey,
    models::candlebre::{
        Candlebre,
        context::{Context, Player, Reply},
        players::Match,
    },
    scenario::Scenario,
};

pub use crate::models::candlebre::{actions::Action, prelude::*};

pub const A: PlayerId = PlayerId::nth(0);
pub const B: PlayerId = PlayerId::nth(1);
pub const C: PlayerId = PlayerId::nth(2);
pub const D: PlayerId = PlayerId::nth(3);
pub const E: PlayerId = PlayerId::nth(4);

/// With 100 turns to go, a province that yields 40 is worth 4,000 in a deal.
pub const NOW: u32 = 50;

/// Answers for every faction, so that a test of a rule does not rest on what players want.
pub type Script = fn(&View, Question) -> Option<Order>;

#[derive(Clone)]
pub struct Table {
    pub game: Game<'static>,
    /// Where its order is not a legal answer, nothing is done.
    pub script: Script,
}

impl Deref for Table {
    type Target = Game<'static>;

    fn deref(&self) -> &Self::Target {
        &self.game
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.game
    }
}

#[derive(Clone, Copy)]
struct Scripted(Script, Option<Order>);

impl Player for Scripted {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_> {
        self.1 = self.0(view, *question).filter(|order| view.check(question, order).is_ok());
        Ok(self.1.as_ref())
    }

    fn worth(&self, _: &View, _: &Question, _: &Order) -> f64 {
        0.0
    }
}

/// Applies rules that may put questions, with a script in every seat.
pub fn scripted<T>(game: &mut Game, script: Script, rules: impl FnOnce(&mut Context) -> T) -> T {
    let mut players = [Scripted(script, None); MAX_PLAYERS];
    rules(&mut Context::new(game, players.iter_mut().map(|player| player as &mut dyn Player)))
}

static TABLE: LazyLock<Scenario> =
    LazyLock::new(|| Scenario::from_text("table", include_str!("table.toml")).unwrap());
pub static BASELINE: LazyLock<Scenario> = LazyLock::new(|| Scenario::load("baseline", &[]).unwrap());

pub fn compile(base: &Scenario, sets: &[impl ToString]) -> Candlebre {
    let sets: Vec<String> = sets.iter().map(ToString::to_string).collect();
    Candlebre::compile(&base.with(&sets).unwrap(), &Bots::default()).unwrap()
}

pub fn start(model: &Candlebre, game: u64) -> Match<'_> {
    model.start(GameKey { seed: 1, game }, Log::default()).unwrap()
}

pub fn finish(mut seated: Match) -> Game {
    while seated.game.ending.is_none() {
        seated.play_turn().unwrap();
    }
    *seated.game
}

/// Five rich factions without traits or opinions, each with heralds everywhere, 16 infantry and an income of 120.
pub fn table() -> Table {
    static BOOK: LazyLock<Rulebook> = LazyLock::new(|| Rulebook::compile(&TABLE).unwrap());
    seat(&BOOK)
}

pub fn table_with(sets: &[&str]) -> Table {
    seat(Box::leak(Box::new(compile(&TABLE, sets).book)))
}

/// The table with more of a scenario file.
pub fn table_under(toml: &str) -> Table {
    let scenario = Scenario::from_text("table", &format!("{}\n{toml}", include_str!("table.toml")));
    seat(Box::leak(Box::new(Rulebook::compile(&scenario.unwrap()).unwrap())))
}

/// The table with one of the design's factions as B.
pub fn table_against(name: &str) -> Table {
    table_with(&[&format!("setup.factions=a,{name},c,d,e")])
}

fn seat(book: &'static Rulebook) -> Table {
    let mut game = Game::new(book, GameKey { seed: 1, game: 0 }, Log::default());
    game.turn = NOW;

    for faction in game.living {
        game.realms[faction].spy_points = 10.0;
        game.rivals(faction).for_each(|rival| game.dealings[(faction, rival)].herald = true);
    }
    Table { game, script: |_, _| None }
}

/// A province of the table, by a name such as `B2`.
pub fn at(name: &str) -> ProvinceId {
    let &[sector, number] = name.as_bytes() else { panic!("no province {name}") };
    ProvinceId::nth(usize::from(4 * (sector - b'A') + number - b'1'))
}

pub fn infantry(count: u32) -> Troops {
    Troops::of(Unit::Infantry, count)
}

pub fn first_army(faction: PlayerId) -> ArmyId {
    ArmyId::all(faction).next().unwrap()
}

/// Equal, but for rounding.
#[track_caller]
pub fn near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-6 * expected.abs().max(1.0), "{actual}, not {expected}");
}

/// Within four standard errors of a percentage.
#[track_caller]
pub fn assert_rate(hits: impl Iterator<Item = bool>, percent: f64) {
    let (count, trials) = hits.fold((0.0, 0.0), |(count, trials), hit| (count + flag(hit), trials + 1.0));
    let expected = percent / 100.0;
    let slack = 4.0 * (expected * (1.0 - expected) / trials).sqrt();
    assert!((count / trials - expected).abs() <= slack, "{count} of {trials}, not {percent}%");
}

/// The least and the greatest of a figure over some games.
pub fn range(games: impl Iterator<Item = Table>, figure: impl Fn(&Table) -> f64) -> (f64, f64) {
    games.map(|game| figure(&game)).fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)))
}

impl Table {
    pub fn play<T>(&mut self, rules: impl FnOnce(&mut Context) -> T) -> T {
        scripted(&mut self.game, self.script, rules)
    }

    pub fn execute(&mut self, actor: PlayerId, order: impl Into<Order>) -> Option<Outcome> {
        self.play(|game| game.execute(actor, order.into()))
    }

    /// The order for an action that is data.
    pub fn enact(&self, name: &str, rival: Option<PlayerId>, province: Option<&str>) -> Enact {
        let action =
            *self.book.registry.actions.iter().find(|id| self.book.name(id.kind) == name).expect(name);
        Enact { action, rival, province: province.map(at) }
    }

    /// A copy in which something has been changed.
    pub fn after<T>(&self, change: impl FnOnce(&mut Self) -> T) -> Self {
        let mut game = self.clone();
        change(&mut game);
        game
    }

    /// Copies that differ only in their luck.
    pub fn lucks(&self) -> impl Iterator<Item = Self> + use<> {
        let game = self.clone();
        (0..1200).map(move |luck| game.after(|game| game.dice = Dice::new(GameKey { seed: 7, game: luck })))
    }

    /// What a change leads to under each luck.
    pub fn outcomes<F: Fn(&mut Self)>(&self, change: F) -> impl Iterator<Item = Self> + use<F> {
        self.lucks().map(move |game| game.after(&change))
    }

    /// Goes round the ledger, so that there is no level jump.
    pub fn put_honor(&mut self, faction: PlayerId, honor: f64) {
        let others = &self.honor;
        self.honor =
            HonorLedger::new(&self.book.honor_levels, |f| if f == faction { honor } else { others.of(f) });
    }

    pub fn put_opinion(&mut self, holder: PlayerId, subject: PlayerId, standing: f64) {
        self.set_standing(holder, subject, standing, StandingCause::Fate);
    }

    pub fn put_level(&mut self, faction: PlayerId, track: Track, level: u8) {
        self.realms[faction].research.levels[track] = level;
    }

    pub fn put_gold(&mut self, faction: PlayerId, budget: Budget, gold: f64) {
        self.gold.spend(faction, budget, f64::MAX);
        self.gold.earn(faction, budget, gold);
    }

    pub fn put_army(&mut self, faction: PlayerId, count: u32) {
        self.update_army(first_army(faction), |army| army.troops = infantry(count));
    }

    /// A treaty that has stood for `age` turns.
    pub fn put_pact(&mut self, a: PlayerId, b: PlayerId, status: Status, age: u32) {
        self.set_status(a, b, status);
        let pact = self.game.pacts.between_mut(a, b);
        (pact.since, pact.until) = (self.game.turn - age, u32::MAX);
    }

    /// Only agreements run their course.
    pub fn pass_turns(&mut self, turns: u32) {
        for _ in 0..turns {
            self.turn += 1;
            self.review_agreements();
        }
    }

    /// Gives A three spies, and sets its Espionage and B's.
    pub fn with_spies(mut self, espi: u8, rival_espi: u8) -> Self {
        self.put_level(A, Track::Espionage, espi);
        self.put_level(B, Track::Espionage, rival_espi);
        self.realms[A].staff[Operative::Spy] = 3;
        self
    }

    /// Gives each variable of A's overtures to B a value of its own: standing 20, regard 15, honor_val 10 and
    /// size 150. B is left with two provinces and 14 infantry.
    pub fn courting(mut self) -> Self {
        self.put_opinion(B, A, 20.0);
        self.dealings[(B, A)].regard = 15.0;
        self.put_honor(A, 30.0);
        self.set_owner(at("B3"), None);
        self
    }

    /// Both budgets, less what the table gave it.
    pub fn profit(&self, faction: PlayerId) -> f64 {
        self.gold.total(faction) - 20_000.0
    }

    /// The true chance of an action by A, as a percentage.
    pub fn percent(&self, action: impl Action) -> f64 {
        100.0 * action.chance(&self.truth(A)).unwrap().fraction()
    }
}

impl Match<'_> {
    pub fn execute(&mut self, actor: PlayerId, order: impl Into<Order>) -> Option<Outcome> {
        self.play(|game| game.execute(actor, order.into())).unwrap()
    }
}
