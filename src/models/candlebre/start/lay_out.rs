//! Sets a game up as usual, and lays the position over it.

use serde_json::Value;

use super::{Position, parts::*, stored::*};
use crate::{
    error::{Error, Result},
    model::GameKey,
    models::candlebre::{players::Memory, prelude::*},
};

/// A game, and its players' memories in turn order.
type LaidOut<'r> = (Box<Game<'r>>, Vec<Memory>);

impl Position {
    /// Whatever is on the board is cleared away.
    pub fn lay_out<'r>(
        &self,
        board: Provinces,
        book: &'r Rulebook,
        key: GameKey,
        log: Log,
    ) -> Result<LaidOut<'r>> {
        self.try_lay_out(board, book, key, log).map_err(|Fault { path, cause }| {
            Error::Input(format!("in game {} of seed {}, `start.{path}`: {cause}", key.game, key.seed))
        })
    }

    pub(super) fn try_lay_out<'r>(
        &self,
        board: Provinces,
        book: &'r Rulebook,
        key: GameKey,
        log: Log,
    ) -> Checked<LaidOut<'r>> {
        let mut game = Game::unsettled(board, book, key, log, self.order.as_deref());
        self.land.seat(&mut game);
        game.turn = self.turn;
        self.share_out_land(&mut game);

        let names = game.names();
        let reading = Reading { names: &names, turn: self.turn, limit: Limit::Any };
        each_field(&self.provinces, &mut |name, value| {
            let id = province_named(name, &book.map)?;
            let mut part = ProvincePart::of(&game, id);
            part.restore(value, reading)?;
            part.put(&mut game, id)
        })
        .map_err(|fault| fault.under("provinces"))?;
        let lay = |id| {
            let table = || format!("factions.{}", names.of(id));
            self.lay_faction(&mut game, id, reading).map_err(|fault| fault.under(&table()))
        };
        let memories = everyone(book).map(lay).collect::<Checked<_>>()?;
        each_field(&self.pacts, &mut |first, pacts| {
            each_field(pacts, &mut |second, value| {
                let (a, b) = (faction_named(first, &names)?, faction_named(second, &names)?);
                PactPart::read(&game, (a, b), value, reading)?.put(&mut game, a, b)
            })
        })
        .map_err(|fault| fault.under("pacts"))?;
        reading.read::<CommonPart>(&self.common)?.put(&mut game);
        if !self.is_whole && self.turn > 0 {
            game.living.for_each(|id| open_accounts(&mut game, id));
        }
        Ok((game, memories))
    }

    fn share_out_land(&self, game: &mut Game) {
        if self.is_whole {
            game.book.map.ids().for_each(|id| game.provinces[id].garrison = Troops::default());
        }
        for faction in everyone(game.book) {
            match &self.land.provinces(game, faction)[..] {
                [] => game.living.set(faction, false),
                land if self.is_whole => land.iter().for_each(|&id| game.set_owner(id, Some(faction))),
                land => game.settle(faction, land),
            }
        }
    }

    fn lay_faction(&self, game: &mut Game, id: PlayerId, reading: Reading) -> Checked<Memory> {
        let (gold, table) = &self.factions[game.factions[id]];
        let mut part = FactionPart::of(game, id);
        if self.is_whole {
            (part.honor, part.standing) = Default::default();
        }
        if let Value::Object(armies) = &table["armies"] {
            let at = part.realm.holdings.provinces.first().copied().unwrap_or_default();
            let is_given = |slot: usize| armies.contains_key(&(slot + 1).to_string());
            part.realm.armies =
                std::array::from_fn(|slot| is_given(slot).then(|| Army { at, ..Army::default() }));
        }
        part.restore(table, reading)?;
        if let Some(gold) = gold {
            let share = match part.infra_gold + part.military_gold {
                0.0 => game.rules[id].economy.military_share,
                total => part.military_gold / total,
            };
            (part.military_gold, part.infra_gold) = (gold * share, gold - gold * share);
        }
        Ok(part.put(game, id))
    }
}

/// Until its first turn, a faction judges offers by the books of the turn before.
fn open_accounts(game: &mut Game, id: PlayerId) {
    let troops = game.troops_of(id);
    let (revenue, upkeep) = (game.truth(id).revenue(), game.view(id).upkeep(troops));
    game.realms[id].accounts = Accounts { revenue, upkeep, troops, funded: 0.0 };
}
