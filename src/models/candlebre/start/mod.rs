//! Starting from a position: reads `[start]`, lays it out for each game, and saves a game as one.

mod checks;
mod describe;
mod keys;
mod lay_out;
mod parts;
mod records;
mod save;
mod seats;
mod stored;

use serde_json::Value;

pub use self::{describe::describe, save::save, seats::lots_drawn};
use self::{seats::Allotment, stored::*};
use crate::{
    error::Result,
    model::GameKey,
    models::candlebre::{players::Lineup, prelude::*},
    scenario::Scenario,
};

/// The turn order and the seats may still be drawn by lot, so most of it is kept by name until a game begins.
pub struct Position {
    /// The last one already played.
    pub turn: u32,
    order: Option<Vec<usize>>,
    is_whole: bool,
    land: Allotment,
    /// For each of the rulebook's factions: both its budgets together, and the rest of its table.
    factions: Vec<(Option<f64>, Value)>,
    provinces: Value,
    pacts: Value,
    common: Value,
}

impl Position {
    /// `None` if the scenario has none. An impossible one is refused.
    pub fn read(scenario: &Scenario, book: &Rulebook, lineup: &Lineup) -> Result<Option<Self>> {
        if scenario.position().next().is_none() {
            return Ok(None);
        }
        let read = || {
            let position = Self::from_tree(keys::gather(scenario)?, book)?;
            let key = GameKey { seed: 0, game: 0 };
            let (game, memories) = position.try_lay_out(Provinces::default(), book, key, Log::default())?;
            position.check(&game, &memories, lineup).map(|()| Some(position))
        };
        read().map_err(|fault| keys::blame(scenario, fault))
    }

    fn from_tree(mut tree: Value, book: &Rulebook) -> Checked<Self> {
        let turn = take(&mut tree, "turn").as_f64().unwrap_or(0.0) as u32;
        if turn >= book.turns {
            let cause =
                format!("no turn is left to play after turn {turn}, since `run.turns` is {}", book.turns);
            return Err(Fault::at("turn", cause));
        }
        let order = read_order(&take(&mut tree, "order"), book).map_err(|fault| fault.under("order"))?;
        let is_whole = take(&mut tree, "whole") == true;
        let mut tables = take(&mut tree, "factions");
        let mut tables: Vec<Value> =
            book.factions.iter().map(|faction| take(&mut tables, &faction.name)).collect();
        let land = Allotment::read(&mut tables, book, is_whole)?;
        let factions =
            tables.into_iter().map(|mut table| (take(&mut table, "gold").as_f64(), table)).collect();
        let (provinces, pacts) = (take(&mut tree, "provinces"), take(&mut tree, "pacts"));
        Ok(Self { turn, order, is_whole, land, factions, provinces, pacts, common: tree })
    }
}

/// `Null` if it is not there.
fn take(table: &mut Value, field: &str) -> Value {
    table.as_object_mut().and_then(|fields| fields.remove(field)).unwrap_or_default()
}

fn read_order(value: &Value, book: &Rulebook) -> Checked<Option<Vec<usize>>> {
    let Some(listed) = value.as_array() else { return Ok(None) };
    let names: Vec<&str> = book.factions.iter().map(|faction| faction.name.as_str()).collect();
    let order: Vec<usize> =
        listed.iter().map(|name| choice(name, "faction", &names)).collect::<Checked<_>>()?;
    if order.len() != names.len() || !(0..names.len()).all(|faction| order.contains(&faction)) {
        return Err(Fault::new(format!("it must name each of {} once", names.join(", "))));
    }
    Ok(Some(order))
}
