//! Turns what happened into tallies, tables and words. Nothing here changes how a game goes.

mod arena;
mod branches;
pub mod chronicle;
mod compiled;
mod events;
mod facts;
pub mod fairness;
pub mod hindsight;
pub mod metrics;
mod odds;
mod payoffs;
mod phrases;
pub mod playback;
mod questions;
pub mod row_metrics;
pub mod rows;
pub mod screen;
pub mod slots;
pub mod snapshots;
pub mod tables;

use arrayvec::ArrayVec;

pub use self::compiled::Candlebre;
use self::slots::{ActionSum, MissionSum, Notable, Slots};
use crate::{
    error::Result,
    model::{GameKey, Record, Runner, questions::Answers},
    models::candlebre::{players::Match, prelude::*},
    stats::{Detail, Series},
    table::Cell,
};

/// The factions of one game, in the scenario's order of factions.
pub type Roster = ArrayVec<PlayerId, MAX_PLAYERS>;

pub fn roster(game: &Game) -> Roster {
    let mut roster: Roster = PlayerSet::first(game.book.factions.len()).collect();
    roster.sort_by_key(|&faction| game.factions[faction]);
    roster
}

/// Each ordered pair of different factions, with the holder of the opinion first.
pub fn pairs(factions: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..factions).flat_map(move |from| (0..factions).filter(move |&to| to != from).map(move |to| (from, to)))
}

pub struct Recorder<'m> {
    model: &'m Candlebre,
    /// The last game's, to be laid out again.
    board: Option<Provinces>,
    answers: Option<Box<Answers>>,
    history: hindsight::History,
}

impl<'m> Recorder<'m> {
    pub fn new(model: &'m Candlebre) -> Self {
        Self { model, board: None, answers: None, history: Default::default() }
    }
}

impl Runner for Recorder<'_> {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let Candlebre { book, slots, questions, snapshot_turns, .. } = self.model;
        let depth = if record.events.is_some() { Depth::Events } else { Depth::Totals };
        let mut seated = self.model.start_on(self.board.take().unwrap_or_default(), key, Log::new(depth))?;
        let roster = roster(&seated.game);
        seated.log.answers =
            Some(self.answers.take().unwrap_or_else(|| Answers::new(questions.clone()).into()));
        seated.log.listen(questions::hear, |kind| book.registry.watchers.hear(kind));
        questions::consult(&mut seated.game, &roster, Answers::begin);
        if record.detail.is_some() {
            self.history.begin_game(book);
            seated.log.mission_ledger = Some(MissionLedger::new(book));
        }
        let mut swing = HonorSwing::default();
        if let Some(detail) = &mut record.detail {
            detail.series.begin_game();
            // The turns before a position give no data.
            (0..slots.honor(seated.game.turn, 0)).for_each(|_| detail.series.push(f64::NAN));
        }
        let ending = loop {
            if let Some(detail) = &mut record.detail {
                sample_turn(&seated.game, &roster, &mut detail.series);
                swing.follow(&seated.game);
                self.history.follow(&seated.game);
            }
            if let Some(finds) = record.finds.as_mut().filter(|_| snapshot_turns.contains(&seated.turn)) {
                snapshots::take(&seated.game, &roster, &mut finds.snapshots);
            }
            match seated.game.ending {
                Some(ending) => break ending,
                None => seated.play_turn()?,
            }
            questions::end_turn(&mut seated.game, &roster);
        };
        let Match { mut game, player_names, .. } = seated;
        let (counted, asked) = record.metrics.split_at_mut(record.metrics.len() - questions.metrics.len());
        metrics::observe(&game, &roster, ending, counted);
        questions::consult(&mut game, &roster, |answers, turn, witness| {
            asked.copy_from_slice(answers.finish(turn, witness))
        });
        if let Some(finds) = &mut record.finds {
            snapshots::fill_in_outcomes(&game, &roster, &player_names, &mut finds.snapshots);
            let found = questions::consult(&mut game, &roster, |answers, _, witness| answers.found(witness))
                .flatten();
            let named = |holders: Vec<usize>| {
                holders.iter().map(|&place| &*book.factions[place].name).collect::<Vec<_>>().join(" ")
            };
            finds.found = found.map(|holders| {
                questions.finds_factions().then(|| named(holders).into()).into_iter().collect()
            });
        }
        if let Some(detail) = &mut record.detail {
            add_totals(&game, &roster, slots, detail);
            payoffs::add_game(&game, &roster, slots, detail);
            self.history.add_game(&game, &roster, ending.winner, slots, detail);
            let lead = game.dominion(ending.winner) as f64
                - game.rivals(ending.winner).map(|f| game.dominion(f)).max().unwrap_or(0) as f64;
            for (notable, score) in [
                (Notable::Shortest, -f64::from(game.turn)),
                (Notable::Lopsided, lead),
                (Notable::HonorSwing, swing.greatest),
            ] {
                detail.extremes[notable as usize].offer(score, key.game);
            }
        }
        if let Some(row) = &mut record.row {
            fill_row(&game, &roster, ending, row);
            row.extend(roster.iter().map(|&faction| Cell::from(player_names[faction])));
        }
        if let Some(events) = &mut record.events {
            let names = game.names();
            events
                .extend(game.log.events.iter().filter_map(|(turn, event)| events::row(*turn, event, &names)));
        }
        (self.answers, self.board) = (game.log.answers.take(), Some(game.provinces));
        Ok(())
    }
}

/// The widest range that any one faction's honor has covered, turn by turn.
#[derive(Default)]
struct HonorSwing {
    ranges: ByPlayer<Option<(f64, f64)>>,
    greatest: f64,
}

impl HonorSwing {
    fn follow(&mut self, game: &Game) {
        for faction in game.living {
            let honor = game.honor.of(faction);
            let (low, high) = self.ranges[faction].get_or_insert((honor, honor));
            (*low, *high) = (low.min(honor), high.max(honor));
            self.greatest = self.greatest.max(*high - *low);
        }
    }
}

/// The honor of the factions in play, added up.
fn realm_honor(game: &Game, roster: &Roster) -> f64 {
    roster.iter().filter(|&&faction| game.living.has(faction)).map(|&faction| game.honor.of(faction)).sum()
}

/// In the order of [`Slots::honor`] and [`Slots::standing`]. An eliminated faction gives no data.
pub fn sample_turn(game: &Game, roster: &Roster, series: &mut Series) {
    let in_play = |faction, value| if game.living.has(faction) { value } else { f64::NAN };
    roster.iter().for_each(|&faction| series.push(in_play(faction, game.honor.of(faction))));
    series.push(realm_honor(game, roster));
    for (place, &holder) in roster.iter().enumerate() {
        // Counting past the holder's own place takes no branch.
        for other in 0..roster.len() - 1 {
            let subject = roster[other + usize::from(other >= place)];
            series.push(in_play(holder, in_play(subject, game.standing.of(holder, subject))));
        }
    }
}

fn add_totals(game: &Game, roster: &Roster, slots: &Slots, detail: &mut Detail) {
    let mut add = |slot: usize, amount: f64| {
        if amount != 0.0 {
            detail.sums[slot].add(amount);
        }
    };
    for (pair, (from, to)) in pairs(roster.len()).enumerate() {
        for (cause, flow) in game.log.standing[(roster[from], roster[to])].iter() {
            let [gained, lost] = slots.standing_flow(pair, cause);
            add(gained, flow.gained);
            add(lost, flow.lost);
        }
    }
    for (index, &faction) in roster.iter().enumerate() {
        for (cause, flow) in game.log.honor[faction].iter() {
            let [gained, lost] = slots.honor_flow(index, cause);
            add(gained, flow.gained);
            add(lost, flow.lost);
        }
        let used =
            |(_, count): &(_, &ActionCount)| count.attempts > 0 || count.successes > 0 || count.gold != 0.0;
        for (kind, count) in game.log.actions[faction].iter().filter(used) {
            add(slots.action(kind, index, ActionSum::GamesUsed), flag(count.attempts > 0));
            add(slots.action(kind, index, ActionSum::Attempts), count.attempts.into());
            add(slots.action(kind, index, ActionSum::Successes), count.successes.into());
            add(slots.action(kind, index, ActionSum::Gold), count.gold);
        }
        for (mission, count) in
            game.log.missions[faction].iter().filter(|(_, count)| count.attempts + count.called_off > 0)
        {
            for row in [index, roster.len()] {
                add(slots.mission(mission, row, MissionSum::Rolled), count.attempts.into());
                add(slots.mission(mission, row, MissionSum::CalledOff), count.called_off.into());
                add(slots.mission(mission, row, MissionSum::Caught), count.caught.into());
                add(slots.mission(mission, row, MissionSum::Chance), count.chance);
            }
        }
    }
    for (level, counts) in game.log.missions_by_level.iter().enumerate() {
        let row = slots.level_row(level);
        for (mission, count) in counts.iter().filter(|(_, count)| count.attempts > 0) {
            add(slots.mission(mission, row, MissionSum::Chance), count.chance);
            add(slots.mission(mission, row, MissionSum::Hopeless), count.hopeless.into());
            add(slots.mission(mission, row, MissionSum::Certain), count.certain.into());
            detail.shares[slots.mission_rate(mission, row)]
                .add(count.successes.into(), count.attempts.into());
        }
    }
    for mission in game.book.listed::<Mission>() {
        let each = roster.iter().map(|&faction| metrics::mission_total(game, &[faction], mission));
        for (row, (successes, attempts)) in
            each.chain([metrics::mission_total(game, roster, mission)]).enumerate()
        {
            detail.shares[slots.mission_rate(mission, row)].add(successes, attempts);
        }
    }
}

fn fill_row(game: &Game, roster: &Roster, ending: Ending, row: &mut Vec<Cell>) {
    row.extend([
        game.turn.into(),
        game.names().of(ending.winner).into(),
        game.book.name(ending.victory).into(),
    ]);
    row.extend(roster.iter().map(|&faction| Cell::from(game.honor.of(faction))));
    row.extend(roster.iter().map(|&faction| Cell::from(game.realms[faction].holdings.provinces.len())));
}
