//! A game's turns, counted once it is known how it ended: honor and standing by fate, and whether the leader won.
//! The levels of honor are counted with them.

use enum_map::EnumMap;

use super::{
    Candlebre, Roster, pairs,
    rows::*,
    slots::{LeaderCount, Slots},
};
use crate::{
    models::candlebre::prelude::*,
    named::all,
    stats::{Detail, Interval, Tally},
};

/// Standing is split by fate at every so many turns.
pub const STANDING_STRIDE: u32 = 5;

struct TurnEnd {
    turn: u32,
    living: PlayerSet,
    leader: Option<PlayerId>,
    honor: HonorLedger,
}

/// One game so far. It is reused for the next.
#[derive(Default)]
pub struct History {
    turns: Vec<TurnEnd>,
    /// For those of `turns` that are multiples of [`STANDING_STRIDE`].
    standing: Vec<StandingLedger>,
}

/// The mean of a few values from one game.
#[derive(Default)]
struct GameMean {
    sum: f64,
    count: f64,
}

impl GameMean {
    fn add(&mut self, value: f64) {
        (self.sum, self.count) = (self.sum + value, self.count + 1.0);
    }

    fn get(&self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }
}

impl History {
    /// Makes room for a whole game, so that [`Self::follow`] does not allocate.
    pub fn begin_game(&mut self, book: &Rulebook) {
        self.turns.clear();
        self.standing.clear();
        self.turns.reserve(book.turns as usize + 1);
        self.standing.reserve((book.turns / STANDING_STRIDE) as usize + 1);
    }

    pub fn follow(&mut self, game: &Game) {
        let order = game.truth(PlayerId::nth(0)).game_word(GameWord::Leader) as usize;
        let leader = order.checked_sub(1).map(PlayerId::nth);
        self.turns.push(TurnEnd { turn: game.turn, living: game.living, leader, honor: game.honor.clone() });
        if game.turn.is_multiple_of(STANDING_STRIDE) {
            self.standing.push(game.standing.clone());
        }
    }

    pub fn add_game(
        &self,
        game: &Game,
        roster: &Roster,
        winner: PlayerId,
        slots: &Slots,
        detail: &mut Detail,
    ) {
        let fates = ByPlayer::from_fn(|faction| match game.living.has(faction) {
            _ if faction == winner => Fate::Won,
            true => Fate::Survived,
            false => Fate::Fell,
        });
        for &TurnEnd { turn, living, leader, ref honor } in &self.turns {
            detail.counts[slots.leader(turn, LeaderCount::Games)].add(true);
            detail.counts[slots.leader(turn, LeaderCount::Led)].add(leader.is_some());
            detail.counts[slots.leader(turn, LeaderCount::Won)].add(leader == Some(winner));
            let mut together = EnumMap::<Fate, GameMean>::default();
            for (index, &faction) in roster.iter().enumerate().filter(|&(_, &faction)| living.has(faction)) {
                detail.counts[slots.honor_level(turn, index, honor.level(faction))].add(true);
                detail.means[slots.honor_by_fate(turn, index, fates[faction])].add(honor.of(faction));
                together[fates[faction]].add(honor.of(faction));
            }
            for (fate, mean) in together.iter().filter_map(|(fate, mean)| Some((fate, mean.get()?))) {
                detail.means[slots.honor_by_fate(turn, roster.len(), fate)].add(mean);
            }
        }

        let sampled = self.turns.iter().filter(|end| end.turn.is_multiple_of(STANDING_STRIDE));
        for (&TurnEnd { turn, living, .. }, standing) in sampled.zip(&self.standing) {
            let mut together = EnumMap::<Fate, EnumMap<Fate, GameMean>>::default();
            for (pair, (from, to)) in pairs(roster.len()).enumerate() {
                let (holder, subject) = (roster[from], roster[to]);
                if living.has(holder) && living.has(subject) {
                    let (own, theirs, opinion) =
                        (fates[holder], fates[subject], standing.of(holder, subject));
                    detail.means[slots.standing_by_fate(turn, Some(pair), own, theirs)].add(opinion);
                    together[own][theirs].add(opinion);
                }
            }
            for (own, theirs) in pairs_of_fates() {
                if let Some(mean) = together[own][theirs].get() {
                    detail.means[slots.standing_by_fate(turn, None, own, theirs)].add(mean);
                }
            }
        }
    }
}

fn pairs_of_fates() -> impl Iterator<Item = (Fate, Fate)> {
    all().flat_map(|own| all().map(move |theirs| (own, theirs)))
}

pub fn honor_by_fate(model: &Candlebre, tally: &Tally) -> Vec<HonorFateRow> {
    let mut rows = Vec::new();
    for turn in 0..=model.book.turns {
        for (index, name) in model.faction_names(Some(ALL_FACTIONS)) {
            rows.extend(all().filter_map(|fate| {
                let estimate =
                    tally.detail().means[model.slots.honor_by_fate(turn, index, fate)].estimate()?;
                let (games, mean) = (estimate.n, estimate.into());
                Some(HonorFateRow { turn: turn.into(), faction: name.into(), fate, games, mean })
            }));
        }
    }
    rows
}

pub fn honor_levels(model: &Candlebre, tally: &Tally) -> Vec<HonorLevelRow> {
    let mut rows = Vec::new();
    for turn in 0..=model.book.turns {
        for (index, name) in model.faction_names(None) {
            let counts = SIGNED_LEVELS
                .map(|level| tally.detail().counts[model.slots.honor_level(turn, index, level)].get());
            let games: u64 = counts.iter().sum();
            rows.extend((games > 0).then(|| HonorLevelRow {
                turn: turn.into(),
                faction: name.into(),
                games,
                share: LevelShares(counts.map(|count| count as f64 / games as f64)),
            }));
        }
    }
    rows
}

pub fn relations_by_fate(model: &Candlebre, tally: &Tally) -> Vec<RelationFateRow> {
    let mut rows = Vec::new();
    for turn in (0..=model.book.turns).step_by(STANDING_STRIDE as usize) {
        let each = model.pair_names().map(|(pair, names)| (Some(pair), names));
        for (pair, [from, to]) in each.chain([(None, [ALL_FACTIONS; 2])]) {
            rows.extend(pairs_of_fates().filter_map(|(from_fate, to_fate)| {
                let estimate = tally.detail().means
                    [model.slots.standing_by_fate(turn, pair, from_fate, to_fate)]
                .estimate()?;
                Some(RelationFateRow {
                    turn: turn.into(),
                    from: from.into(),
                    to: to.into(),
                    from_fate,
                    to_fate,
                    games: estimate.n,
                    mean: Interval::new(
                        estimate.mean,
                        [estimate.low, estimate.high]
                            .map(|end| end.clamp(-MAX_STANDING, MAX_STANDING))
                            .into(),
                    ),
                })
            }));
        }
    }
    rows
}

pub fn leaders(model: &Candlebre, tally: &Tally) -> Vec<LeaderRow> {
    let row = |turn: u32| {
        let count = |count| tally.detail().counts[model.slots.leader(turn, count)].get();
        let (games, led) = (count(LeaderCount::Games), count(LeaderCount::Led));
        let win_rate = Interval::of_rate(count(LeaderCount::Won), led);
        (games > 0).then_some(LeaderRow { turn: turn.into(), games, games_led: led, win_rate })
    };
    (0..=model.book.turns).filter_map(row).collect()
}
