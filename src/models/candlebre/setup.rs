//! Seats the factions and lays out the board.

use super::{
    dice::{Dice, Stream},
    game::{Land, Province, Provinces},
    honor::HonorLedger,
    measure::log::Log,
    players::{Player, Sketchpad},
    prelude::*,
    relations::standing::StandingLedger,
    rules::Rulebook,
};
use crate::models::GameKey;

/// More promises than any shipped scenario has open at once.
const PROMISES: usize = 256;

impl<'r> Game<'r> {
    pub fn new(book: &'r Rulebook, key: GameKey, log: Log) -> Self {
        Self::on_board(Provinces::default(), book, key, log)
    }

    /// Whatever is on the board is cleared away.
    pub fn on_board(mut provinces: Provinces, book: &'r Rulebook, key: GameKey, log: Log) -> Self {
        book.map.ids().for_each(|id| provinces[id] = neutral_province(book, id));
        let count = book.houses.len();
        let mut dice = Dice::new(key);
        let lot = dice.stream(0, Faction::nth(0), Mechanic::Setup);
        let (order, seats) = (shuffled(count, lot), shuffled(book.map.seats.len(), lot));
        // Places beyond the last faction are never played; they repeat the first.
        let place = |faction: Faction| if faction.place() < count { faction.place() } else { 0 };
        let houses =
            ByFaction::from_fn(|f| if book.seating.shuffle_order { order[place(f)] } else { place(f) });
        let house = |faction| &book.houses[houses[faction]];
        let living = Factions::first(count);
        let mut game = Self {
            book,
            houses,
            seats: ByFaction::from_fn(
                |f| if book.seating.shuffle_seats { seats[houses[f]] } else { houses[f] },
            ),
            rules: ByFaction::from_fn(|faction| &house(faction).rules),
            forbidden: ByFaction::from_fn(|faction| &house(faction).forbidden),
            players: ByFaction::from_fn(|f| {
                Player::draw(book, house(f), dice.stream(0, f, Mechanic::Choice))
            }),
            turn: 0,
            living,
            provinces,
            realms: ByFaction::default(),
            gold: Default::default(),
            honor: HonorLedger::new(&book.ladder, |faction| house(faction).start.honor),
            standing: StandingLedger::new(living, |holder, of| house(holder).start_standing[houses[of]]),
            ties: ByPair::default(),
            pacts: Default::default(),
            promises: Vec::new(),
            delayed_letters: Vec::new(),
            agents: ByFaction::default(),
            captives: ByPair::default(),
            battle: None,
            ending: None,
            dice,
            log,
            sketchpad: None,
            #[cfg(test)]
            script: None,
        };
        game.make_room();
        living.for_each(|faction| game.settle(faction));
        living.for_each(|faction| game.take_stock(faction));
        if living.into_iter().any(|faction| game.players[faction].plans()) {
            game.sketchpad = Some(Sketchpad::new(&game));
        }
        game
    }

    /// So that play does not allocate.
    pub fn make_room(&mut self) {
        let (factions, provinces) = (self.book.houses.len(), self.book.map.size());
        self.promises.reserve(PROMISES);
        self.delayed_letters.reserve(factions * factions);
        for faction in self.living {
            self.agents[faction].reserve(provinces);
            self.realms[faction].holdings.provinces.reserve(provinces);
        }
    }

    fn settle(&mut self, faction: Faction) {
        let house = &self.book.houses[self.houses[faction]];
        let homes = &self.book.map.seats[self.seats[faction]];

        let realm = &mut self.realms[faction];

        realm.research.levels = house.start.research;
        realm.influence = house.start.influence;
        realm.mana = house.start.mana;
        for &home in homes {
            self.set_owner(home, Some(faction));
            self.provinces[home].garrison = Troops::of(Unit::Infantry, house.start.garrison);
        }
        for &building in &house.start_buildings {
            self.erect(homes[0], building);
        }
        self.raise_host(faction, homes[0], Troops::of(Unit::Infantry, house.start.army));
        self.earn_split(faction, house.start.gold);
        self.appoint_courtier(faction);
    }
}

fn neutral_province(book: &Rulebook, id: ProvinceId) -> Province {
    let income = book.map.income(id);
    let land = Land { income, loyalty: 100.0, ..Land::default() };
    Province { land, garrison: militia(book, income), ..Province::default() }
}

/// The garrison of a province that nobody owns.
pub fn militia(book: &Rulebook, income: f64) -> Troops {
    let count = book.map.rules.neutral_garrison.eval(inputs::Income { income });
    Troops::of(Unit::Infantry, Troops::whole(count))
}

fn shuffled(count: usize, lot: &mut Stream) -> Vec<usize> {
    let mut items: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        items.swap(last, lot.below(last as u32 + 1) as usize);
    }
    items
}
