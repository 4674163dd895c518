//! Seats the factions and lays out the board.

use crate::{model::GameKey, models::candlebre::prelude::*};

/// More promises than any shipped scenario has open at once.
const PROMISES: usize = 256;

impl<'r> Game<'r> {
    pub fn new(book: &'r Rulebook, key: GameKey, log: Log) -> Self {
        *Self::on_board(Provinces::default(), book, key, log)
    }

    /// Whatever is on the board is cleared away.
    pub fn on_board(provinces: Provinces, book: &'r Rulebook, key: GameKey, log: Log) -> Box<Self> {
        let mut game = Self::unsettled(provinces, book, key, log, None);
        game.living.for_each(|faction| game.settle(faction, &book.map.seats[game.seats[faction]]));
        game
    }

    /// Every province is still neutral. `order` is the turn order, if that is given.
    pub fn unsettled(
        mut provinces: Provinces,
        book: &'r Rulebook,
        key: GameKey,
        log: Log,
        order: Option<&[usize]>,
    ) -> Box<Self> {
        book.map.ids().for_each(|id| provinces[id] = neutral_province(book, id));
        let count = book.factions.len();
        let mut dice = Dice::new(key);
        let lot = &mut dice.stream(0, PlayerId::nth(0), Mechanic::Setup, 0);
        let (drawn, seats) = (shuffled(count, lot), shuffled(book.map.seats.len(), lot));
        let order = order.or(book.seating.shuffle_order.then_some(&drawn));
        // Places beyond the last faction are never played; they repeat the first.
        let place = |faction: PlayerId| if faction.place() < count { faction.place() } else { 0 };
        let factions = ByPlayer::from_fn(|f| order.map_or(place(f), |order| order[place(f)]));
        let listed = |faction| &book.factions[factions[faction]];
        let living = PlayerSet::first(count);
        let mut game = Box::new(Self {
            book,
            factions,
            seats: ByPlayer::from_fn(|f| {
                if book.seating.shuffle_seats { seats[factions[f]] } else { factions[f] }
            }),
            rules: ByPlayer::from_fn(|faction| &listed(faction).rules),
            forbidden: ByPlayer::from_fn(|faction| &listed(faction).forbidden),
            declared_rules: ByPlayer::from_fn(|faction| &listed(faction).declared),

            turn: 0,
            living,
            provinces,
            realms: ByPlayer::default(),
            gold: Default::default(),
            honor: HonorLedger::new(&book.honor_levels, |faction| listed(faction).start.honor),
            standing: StandingLedger::new(living, |holder, of| listed(holder).start_standing[factions[of]]),
            dealings: ByPair::default(),
            pacts: Default::default(),
            promises: Vec::new(),
            delayed: Vec::new(),
            agents: ByPlayer::default(),
            captives: ByPair::default(),
            battle: None,
            declared: DeclaredState::new(book),
            ending: None,
            dice,
            log,
        });
        game.make_room();
        game.log.listen(|game, happening| game.hear(happening), |kind| book.registry.listeners.hear(kind));
        game
    }

    /// Puts the same factions in the same places as in `other`.
    pub fn seat_as(&mut self, other: &Self) {
        (self.factions, self.seats, self.rules) = (other.factions, other.seats, other.rules);
        (self.forbidden, self.declared_rules) = (other.forbidden, other.declared_rules);
    }

    /// So that play does not allocate.
    fn make_room(&mut self) {
        let (factions, provinces) = (self.book.factions.len(), self.book.map.size());
        self.log.make_room(self.living, &self.book.registry);
        self.promises.reserve(PROMISES);
        self.delayed.reserve(2 * factions * factions);
        for faction in self.living {
            self.agents[faction].reserve(provinces);
            self.realms[faction].holdings.provinces.reserve(provinces);
        }
    }

    /// Gives a faction what the rules of setup say, in one or more `homes`.
    pub fn settle(&mut self, faction: PlayerId, homes: &[ProvinceId]) {
        let listed = &self.book.factions[self.factions[faction]];
        let realm = &mut self.realms[faction];
        realm.research.levels = listed.start.research;
        realm.influence = listed.start.influence;
        realm.mana = listed.start.mana;
        for &home in homes {
            self.set_owner(home, Some(faction));
            self.provinces[home].garrison = Troops::of(Unit::Infantry, listed.start.garrison);
        }
        for &building in &listed.start_buildings {
            self.erect(homes[0], building);
        }
        self.raise_army(faction, homes[0], Troops::of(Unit::Infantry, listed.start.army));
        self.earn_split(faction, listed.start.gold, listed.rules.economy.military_share);
        self.appoint_courtier(faction);
    }
}

fn neutral_province(book: &Rulebook, id: ProvinceId) -> Province {
    let income = book.map.income(id);
    let land = Land { income, loyalty: 100.0, ..Land::default() };
    Province { land, garrison: militia(book, income), ..Province::default() }
}

fn shuffled(count: usize, lot: &mut Stream) -> Vec<usize> {
    let mut items: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        items.swap(last, lot.below(last as u32 + 1) as usize);
    }
    items
}
