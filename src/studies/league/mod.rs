//! `league`: who beats whom, and does the balance of the factions depend on who plays them?

mod tables;
mod verdict;

use std::ops::Range;

use self::tables::{BALANCE, BalanceRow, MATCHES, MatchRow, RATINGS};
use super::{
    lab::Lab,
    metrics,
    study::{Findings, Plan, Study, StudyKind, refuse_oversized},
    training::arena_of,
};
use crate::{
    batch,
    error::{Error, Result},
    model::{Compiler, Model, WIN_RATE},
    output::{SCENARIO_FILE, Settings, flag},
    scenario::Scenario,
    sort::Sort,
    stats::Interval,
    table::Table,
    wording::{counted, quoted},
};

pub static KIND: StudyKind =
    StudyKind { command: "league", question: "who beats whom", tables: tables::blank, page: verdict::fill };

const MOST_PLAYERS: usize = 32;

pub struct League {
    compiler: Compiler,
    scenario: Scenario,
    model: Box<dyn Model>,
    players: Vec<String>,
    seats: Vec<String>,
}

impl League {
    pub fn new(compiler: &Compiler, scenario: Scenario, players: Vec<String>) -> Result<Self> {
        if !(2..=MOST_PLAYERS).contains(&players.len()) {
            let given = players.len();
            return Err(Error::Input(format!(
                "a league needs --player 2 to {MOST_PLAYERS} times, not {given}"
            )));
        }
        if let Some((_, twin)) =
            players.iter().enumerate().find(|(place, name)| players[..*place].contains(name))
        {
            return Err(Error::Input(format!("--player gives {} twice", quoted(twin))));
        }
        let compiler = compiler.measuring(&[]);
        let model = compiler.compile(&scenario)?;
        let seats = arena_of(&*model, &scenario)?.seats().into_iter().map(String::from).collect();
        let league = Self { compiler, scenario, model, players, seats };
        league.players.iter().try_for_each(|player| league.table(|_| player).map(drop))?;
        refuse_oversized(&league.plan())?;
        Ok(league)
    }

    /// The games in which the lone player has each seat.
    fn games_a_seat(&self) -> u64 {
        self.scenario.games().div_ceil(self.seats.len() as u64)
    }

    fn games_a_match(&self) -> u64 {
        self.games_a_seat() * self.seats.len() as u64
    }

    fn table<'a>(&self, player_of: impl Fn(usize) -> &'a String) -> Result<Box<dyn Model>> {
        let arena = arena_of(&*self.model, &self.scenario)?;
        let assign = |(seat, name): (usize, &String)| arena.assign(name, player_of(seat));
        let sets: Vec<String> = self.seats.iter().enumerate().map(assign).collect();
        self.compiler.compile(&self.scenario.with_flag("--player", &sets)?)
    }

    /// The games that each seat won.
    fn wins<'a>(
        &self,
        player_of: impl Fn(usize) -> &'a String,
        games: Range<u64>,
        lab: &Lab,
    ) -> Result<Vec<u64>> {
        let name = format!("{:?} in {games:?}", (0..self.seats.len()).map(&player_of).collect::<Vec<_>>());
        let model = self.table(player_of)?;
        let tally = lab.tally(&name, &*model, self.scenario.seed(), games)?;
        let wins = |seat: &String| {
            let place = metrics::matching(model.metrics(), &[WIN_RATE.member(seat).name])?[0];
            Ok(tally.estimate(place).map_or(0, |estimate| (estimate.mean * estimate.n as f64).round() as u64))
        };
        self.seats.iter().map(wins).collect()
    }

    /// Each match has games of its own, so that the ratings' errors add up simply.
    fn play_match(&self, number: usize, (player, field): (&String, &String), lab: &Lab) -> Result<MatchRow> {
        let wins = batch::each(self.seats.len(), |lone| {
            let games = super::lab::stretch(number * self.seats.len() + lone, self.games_a_seat());
            Ok(self.wins(|seat| if seat == lone { player } else { field }, games, lab)?[lone])
        })?;
        let n = self.games_a_match();
        Ok(MatchRow {
            player: player.clone(),
            field: field.clone(),
            win_rate: Interval::of_rate(wins.iter().sum(), n),
            n,
        })
    }
}

impl Study for League {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        vec![(SCENARIO_FILE.into(), &self.scenario)]
    }

    fn settings(&self) -> Settings {
        Settings { flags: flag("--player", &self.players), ..Settings::default() }
    }

    fn plan(&self) -> Plan {
        let tables = self.players.len().pow(2);
        Plan {
            games: tables as u64 * self.games_a_match(),
            spending: format!("{} of {}", counted(tables, "table"), counted(self.games_a_match(), "game")),
            files: tables::blank().iter().map(Table::file_name).collect(),
            notes: Vec::new(),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let (mut matches, mut factions, n) = (Vec::new(), Vec::new(), self.games_a_match());
        let pairs =
            self.players.iter().flat_map(|player| self.players.iter().map(move |field| (player, field)));
        for (number, (player, field)) in pairs.enumerate() {
            if player != field {
                matches.push(self.play_match(number, (player, field), lab)?);
                continue;
            }
            let wins = self.wins(|_| player, super::lab::stretch(number, n), lab)?;
            factions.extend(self.seats.iter().zip(wins).map(|(seat, wins)| BalanceRow {
                player: player.clone(),
                faction: seat.clone(),
                win_rate: Interval::of_rate(wins, n),
                n,
            }));
        }
        let mut ratings: Vec<_> =
            self.players.iter().map(|player| tables::rating(player, &matches, self.players.len())).collect();
        ratings.order_by(|a, b| b.rating.mean.total_cmp(&a.rating.mean));
        Ok(Findings {
            sections: verdict::sections(&ratings, &matches, &factions),
            tables: vec![MATCHES.table(&matches), RATINGS.table(&ratings), BALANCE.table(&factions)],
            ..Findings::default()
        })
    }
}
