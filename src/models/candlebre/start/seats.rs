//! Who gets which seat and which land, when some of it is given by hand.

use std::cmp::Reverse;

use serde_json::Value;

use super::{stored::*, take};
use crate::{
    error::Result,
    models::candlebre::prelude::*,
    scenario::{Scenario, fits},
    sort::Sort,
    wording::counted,
};

/// Which lots are drawn for every faction alike. Only those can be tested for fairness.
pub fn lots_drawn(scenario: &Scenario) -> Result<SeatingRules> {
    let usual: SeatingRules = scenario.root().read("setup")?;
    let is_given = |pattern: &str| scenario.position().any(|(name, _)| fits(pattern, name));
    let has_own_places = is_given("start.factions.*.seat") || is_given("start.factions.*.provinces");
    Ok(SeatingRules {
        shuffle_seats: usual.shuffle_seats && !has_own_places,
        shuffle_order: usual.shuffle_order && !is_given("start.order"),
    })
}

/// What is given of one of the rulebook's factions.
struct Lot {
    seat: Option<usize>,
    provinces: Option<Vec<ProvinceId>>,
}

impl Lot {
    fn is_drawn(&self) -> bool {
        self.seat.is_none() && self.provinces.is_none()
    }
}

pub struct Allotment {
    factions: Vec<Lot>,
    /// For each province, the faction that is given it.
    owners: Vec<Option<usize>>,
}

impl Allotment {
    /// Takes `seat` and `provinces` out of each faction's table.
    pub fn read(tables: &mut [Value], book: &Rulebook, is_whole: bool) -> Checked<Self> {
        let mut allotment = Self { factions: Vec::new(), owners: vec![None; book.map.size()] };
        let key = |faction: usize, key: &str| format!("factions.{}.{key}", book.factions[faction].name);
        for (faction, table) in tables.iter_mut().enumerate() {
            let seat = allotment
                .read_seat(&take(table, "seat"), book)
                .map_err(|f| f.under(&key(faction, "seat")))?;
            let provinces = match take(table, "provinces") {
                Value::Array(names) => allotment.give(faction, &names, book).map(Some),
                _ if is_whole => Err(Fault::new("a whole position gives every faction its provinces")),
                _ => Ok(None),
            };
            let provinces = provinces.map_err(|fault| fault.under(&key(faction, "provinces")))?;
            allotment.factions.push(Lot { seat, provinces });
        }
        let has_homes = |&seat: &usize| allotment.free_homes(seat, book).next().is_some();
        let mut open = allotment.unclaimed(book).filter(has_homes);
        for (faction, lot) in allotment.factions.iter().enumerate().filter(|(_, lot)| lot.provinces.is_none())
        {
            if lot.seat.or_else(|| open.next()).is_none_or(|seat| !has_homes(&seat)) {
                let cause = "every home that it could have is given to others; give it provinces too, or [] to leave it out";
                return Err(Fault::at(key(faction, "provinces"), cause));
            }
        }
        drop(open);
        Ok(allotment)
    }

    fn read_seat(&self, value: &Value, book: &Rulebook) -> Checked<Option<usize>> {
        let Some(seat) = value.as_f64().map(|number| number as usize - 1) else { return Ok(None) };
        if seat >= book.map.seats.len() {
            return Err(Fault::new(format!("the map has {}", counted(book.map.seats.len(), "seat"))));
        }
        match self.factions.iter().position(|other| other.seat == Some(seat)) {
            Some(other) => Err(Fault::new(format!("{} has that seat too", book.factions[other].name))),
            None => Ok(Some(seat)),
        }
    }

    fn give(&mut self, faction: usize, names: &[Value], book: &Rulebook) -> Checked<Vec<ProvinceId>> {
        let give = |name: &Value| {
            let id = province_named(name.as_str().unwrap_or_default(), &book.map)?;
            match self.owners[id.index()].replace(faction) {
                Some(other) => Err(Fault::new(format!(
                    "{} is already given to {}",
                    book.map.name(id),
                    book.factions[other].name
                ))),
                None => Ok(id),
            }
        };
        names.iter().map(give).collect()
    }

    fn free_homes(&self, seat: usize, book: &Rulebook) -> impl Iterator<Item = ProvinceId> {
        book.map.seats[seat].iter().copied().filter(|id| self.owners[id.index()].is_none())
    }

    fn unclaimed(&self, book: &Rulebook) -> impl Iterator<Item = usize> {
        (0..book.map.seats.len()).filter(|&seat| self.factions.iter().all(|lot| lot.seat != Some(seat)))
    }

    pub fn is_drawn(&self, faction: usize, book: &Rulebook) -> bool {
        book.seating.shuffle_seats && self.factions[faction].is_drawn()
    }

    /// Whether its owner may differ from game to game.
    pub fn goes_by_lot(&self, id: ProvinceId, book: &Rulebook) -> bool {
        (0..self.factions.len()).any(|faction| self.is_drawn(faction, book))
            && self.unclaimed(book).any(|seat| self.free_homes(seat, book).any(|home| home == id))
    }

    /// Changes the seats that were drawn as usual. A faction with no land of its own keeps its seat if none of those
    /// homes is given away, and else takes one of those that have lost the fewest.
    pub fn seat(&self, game: &mut Game) {
        let (book, factions) = (game.book, game.factions);
        let mut open: Vec<usize> = self.unclaimed(book).collect();
        let lost = |seat: usize| book.map.seats[seat].len() - self.free_homes(seat, book).count();
        let mut waiting = Vec::new();
        for id in everyone(book) {
            let (lot, usual) = (&self.factions[factions[id]], game.seats[id]);
            match lot.seat {
                Some(seat) => game.seats[id] = seat,
                None if lot.is_drawn() && open.contains(&usual) && lost(usual) == 0 => {
                    open.retain(|&s| s != usual)
                }
                None => waiting.push(id),
            }
        }
        // Those that need homes choose first, in an order that favours nobody.
        waiting.order_by_key(|&id| (!self.factions[factions[id]].is_drawn(), game.seats[id]));
        for id in waiting {
            let cost = |&seat: &usize| match &self.factions[factions[id]].provinces {
                None => (Reverse(usize::from(lost(seat) < book.map.seats[seat].len())), lost(seat)),
                Some(own) => {
                    let homes = &book.map.seats[seat];
                    let distance = own.first().map_or(0, |&first| book.map.distance(first, homes[0]));
                    (Reverse(homes.iter().filter(|home| own.contains(home)).count()), distance.into())
                }
            };
            let least = open.iter().map(cost).min();
            let best: Vec<usize> = open.iter().copied().filter(|seat| Some(cost(seat)) == least).collect();
            let choices = if book.seating.shuffle_seats { best.len() as u32 } else { 1 };
            let seat = best[game.dice(PlayerId::First, Mechanic::Setup, 0).below(choices) as usize];
            open.retain(|&other| other != seat);
            game.seats[id] = seat;
        }
    }

    /// In a game that has been seated.
    pub fn provinces(&self, game: &Game, id: PlayerId) -> Vec<ProvinceId> {
        let given = self.factions[game.factions[id]].provinces.clone();
        given.unwrap_or_else(|| self.free_homes(game.seats[id], game.book).collect())
    }
}
