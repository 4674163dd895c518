//! One action by A in one position, examined from every side.

use std::cell::RefCell;

use super::fixture::*;

thread_local! {
    /// The actions whose effects this thread has looked at.
    pub static EXAMINED: RefCell<Vec<ActionKind>> = const { RefCell::new(Vec::new()) };
}

/// Checks that a faction took an action, and counts that action as tested.
#[track_caller]
pub fn took(game: &Table, faction: PlayerId, kind: ActionKind) {
    assert!(game.log.actions[faction][kind].attempts > 0, "{kind:?} was not taken");
    EXAMINED.with_borrow_mut(|kinds| kinds.push(kind));
}

pub struct Case {
    game: Table,
    order: Order,
}

impl Case {
    #[track_caller]
    pub fn new(game: &Table, order: impl Into<Order>) -> Self {
        let case = Self { game: game.clone(), order: order.into() };
        assert!(case.is_taken(|_| ()), "{:?} is refused", case.order);
        case
    }

    fn is_taken<T>(&self, change: impl FnOnce(&mut Table) -> T) -> bool {
        self.game.after(change).execute(A, self.order).is_some()
    }

    #[track_caller]
    pub fn refused_if<T>(self, change: impl FnOnce(&mut Table) -> T) -> Self {
        assert!(!self.is_taken(change), "{:?} is still allowed", self.order);
        self
    }

    #[track_caller]
    pub fn needs_level(self, track: Track, level: u8) -> Self {
        assert!(self.is_taken(|game| game.put_level(A, track, level)), "level {level} is not enough");
        self.refused_if(|game| game.put_level(A, track, level - 1))
    }

    /// `honor` is enough, and a point nearer to zero is not.
    #[track_caller]
    pub fn needs_honor(self, honor: f64) -> Self {
        assert!(self.is_taken(|game| game.put_honor(A, honor)), "{honor} honor is not enough");
        self.refused_if(|game| game.put_honor(A, honor - honor.signum()))
            .refused_if(|game| game.put_honor(A, -honor))
    }

    #[track_caller]
    pub fn needs_herald(self) -> Self {
        self.refused_if(|game| game.dealings[(A, B)].herald = false)
    }

    /// That is the price, and a faction short of any part of it is refused.
    #[track_caller]
    pub fn costs(self, cost: Cost) -> Self {
        assert_eq!(self.game.view(A).price(&self.order), Some(cost));
        type Put = fn(&mut Table, Budget, f64);
        let parts: [(f64, Put); 4] = [
            (cost.gold + cost.pledge, |game, budget, gold| game.put_gold(A, budget, gold)),
            (cost.influence, |game, _, influence| game.realms[A].influence = influence),
            (cost.mana, |game, _, mana| game.realms[A].mana = mana),
            (cost.spy_points, |game, _, points| game.realms[A].spy_points = points),
        ];
        for (price, put) in parts.into_iter().filter(|&(price, _)| price > 0.0) {
            assert!(self.is_taken(|game| put(game, cost.budget, price)));
            assert!(!self.is_taken(|game| put(game, cost.budget, price - 0.5)));
        }
        self
    }

    /// That is the stated chance, and how often the action works.
    #[track_caller]
    pub fn chance(self, percent: f64) -> Self {
        near(self.game.percent(self.order), percent);
        self.rate(percent)
    }

    #[track_caller]
    pub fn rate(self, percent: f64) -> Self {
        assert_rate(self.trials().map(|(success, _)| success), percent);
        self
    }

    /// The fewest and the most turns that a mission takes.
    #[track_caller]
    pub fn lasts(self, fewest: u32, most: u32) -> Self {
        let turns = range(self.trials().map(|(_, game)| game), |game| f64::from(game.turn - NOW));
        assert_eq!(turns, (fewest.into(), most.into()));
        self
    }

    /// Whether it worked and the game afterwards, under each luck. A mission is seen through to its end.
    pub fn trials(&self) -> impl Iterator<Item = (bool, Table)> {
        self.game.lucks().map(|mut game| {
            let successes = |game: &Table| game.log.actions[A][self.order.kind()].successes;
            let before = successes(&game);
            game.execute(A, self.order);
            while !game.realms[A].operations.is_empty() {
                game.turn += 1;
                game.play(|game| game.resolve_operations(A));
            }
            (successes(&game) > before, game)
        })
    }

    pub fn successes(&self) -> impl Iterator<Item = Table> {
        self.trials().filter_map(|(success, game)| success.then_some(game))
    }

    pub fn failures(&self) -> impl Iterator<Item = Table> {
        self.trials().filter_map(|(success, game)| (!success).then_some(game))
    }

    /// The failures that were traced to A, or those that were not.
    pub fn failures_caught(&self, caught: bool) -> impl Iterator<Item = Table> {
        self.failures().filter(move |game| was_caught(game) == caught)
    }

    #[track_caller]
    pub fn succeeds(&self) -> Table {
        let game = self.successes().next().expect("it never succeeds");
        took(&game, A, self.order.kind());
        game
    }

    #[track_caller]
    pub fn fails(&self) -> Table {
        self.failures().next().expect("it never fails")
    }
}

pub fn was_caught(game: &Table) -> bool {
    game.log.missions[A].values().any(|count| count.caught > 0)
}

/// The cost of a mission.
pub fn spying(gold: f64, spy_points: f64) -> Cost {
    Cost { spy_points, ..Cost::military(gold) }
}
