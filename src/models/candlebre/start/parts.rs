//! A game as the tables of `[start]` divide it. Each part is taken out of a game, and put back with its totals.

use serde_json::Value;

use super::stored::*;
use crate::{
    models::candlebre::{players::Memory, prelude::*},
    named::named,
};

/// `[start.factions.F]`, but for its seat and its provinces.
pub struct FactionPart {
    pub honor: f64,
    pub infra_gold: f64,
    pub military_gold: f64,
    pub standing: ByPlayer<f64>,
    pub memory: Memory,
    pub realm: Realm,
    regard: ByPlayer<f64>,
    dealings: ByPlayer<Dealings>,
    captives: ByPlayer<Captives>,
    spies: Numbered<Agent>,
    ready: Vec<(ActionId, u32)>,
    streaks: Vec<(Victory, u32)>,
    /// The running total of its land's income, which has gathered errors of rounding.
    land_income: f64,
}

/// `[start.provinces.P]`
pub struct ProvincePart {
    province: Province,
    /// `None` when it is full.
    loyalty: Option<f64>,
    /// Without any fort, which has a level.
    buildings: Vec<Building>,
    extra_income: f64,
}

named! {
    pub enum Bond { Neutral, War, Peace, Alliance, Vassalage }
}

/// `[[start.pacts]]`
pub struct PactPart {
    pub status: Bond,
    pub lord: Option<PlayerId>,
    pub arrangements: Vec<Arrangement>,
    pub heralds: PlayerSet,
    pub pact: Pact,
}

/// What belongs to no one faction, province or pair.
pub struct CommonPart {
    promises: Vec<Promise>,
    delayed: Vec<Delayed>,
    lasting: Vec<Lasting>,
    step: u8,
}

stored! {
    FactionPart {
        honor, infra_gold in Stock, military_gold in Stock, standing, memory, regard, dealings, captives, spies, ready,
        streaks, land_income;
        flat realm
    }
    ProvincePart { loyalty, buildings, extra_income; flat province }
    PactPart { status, lord, arrangements, heralds; flat pact }
    CommonPart { promises, delayed, lasting, step }
}

impl FactionPart {
    pub fn of(game: &Game, me: PlayerId) -> Self {
        let ready = game.book.registry.actions.iter().copied().zip(game.declared.ready[me].iter().copied());
        let streaks = (0..).map(Victory::Declared).zip(game.declared.streaks[me].iter().copied());
        Self {
            honor: game.honor.of(me),
            infra_gold: game.gold.of(me, Budget::Infrastructure),
            military_gold: game.gold.of(me, Budget::Military),
            standing: ByPlayer::from_fn(|rival| game.standing.of(me, rival)),
            memory: Memory::default(),
            realm: game.realms[me].clone(),
            regard: ByPlayer::from_fn(|rival| game.dealings[(me, rival)].regard),
            dealings: ByPlayer::from_fn(|rival| game.dealings[(me, rival)]),
            captives: ByPlayer::from_fn(|rival| game.captives[(me, rival)]),
            spies: Numbered(game.agents[me].clone()),
            ready: ready.filter(|&(_, turn)| turn > 0).collect(),
            streaks: streaks.filter(|&(_, turns)| turns > 0).collect(),
            land_income: game.realms[me].holdings.income,
        }
    }

    /// Returns its player's memory. Nothing goes through the ledgers, since it is no change in play.
    pub fn put(self, game: &mut Game, me: PlayerId) -> Memory {
        let Self {
            honor,
            infra_gold,
            military_gold,
            standing,
            memory,
            mut realm,
            regard,
            dealings,
            captives,
            spies,
            ready,
            streaks,
            land_income,
        } = self;
        let (book, all) = (game.book, everyone(game.book));
        game.honor =
            HonorLedger::new(&book.honor_levels, |id| if id == me { honor } else { game.honor.of(id) });
        let opinion = |holder, of| if holder == me { standing[of] } else { game.standing.of(holder, of) };
        game.standing = StandingLedger::new(all, opinion);
        for (budget, gold) in [(Budget::Infrastructure, infra_gold), (Budget::Military, military_gold)] {
            game.gold.spend(me, budget, f64::INFINITY);
            game.gold.earn(me, budget, gold);
        }
        for rival in all.without(me) {
            game.dealings[(me, rival)] = Dealings { regard: regard[rival], ..dealings[rival] };
            game.captives[(me, rival)] = captives[rival];
        }
        for agent in spies.0 {
            game.agents[me].push(agent);
            game.provinces[agent.province].watchers.set(me, true);
        }
        ready
            .into_iter()
            .for_each(|(action, turn)| game.declared.ready[me][usize::from(action.place)] = turn);
        for (victory, turns) in streaks {
            if let Victory::Declared(place) = victory {
                game.declared.streaks[me][usize::from(place)] = turns;
            }
        }

        let Research { levels, studying, .. } = &mut realm.research;
        studying.take_if(|track| levels[*track] == MAX_LEVEL);
        // Any greater difference means that its land has been edited.
        if (land_income - realm.holdings.income).abs() < 1e-6 {
            realm.holdings.income = land_income;
        }
        realm.holdings.provinces.reserve(book.map.size());
        let armies = std::mem::take(&mut realm.armies);
        ArmyId::all(me).for_each(|id| _ = game.remove_army(id));
        game.realms[me] = realm;
        for (id, army) in ArmyId::all(me).zip(armies) {
            army.into_iter().for_each(|army| game.place_army(id, army));
        }
        memory
    }
}

impl ProvincePart {
    pub fn of(game: &Game, id: ProvinceId) -> Self {
        let province = game.provinces[id];
        Self {
            province,
            loyalty: Some(province.land.loyalty).filter(|&loyalty| loyalty != FULL_LOYALTY),
            buildings: province.land.buildings.iter().filter(|&kind| kind != Building::Fort).collect(),
            extra_income: game.declared.extra_income.get(id.index()).copied().unwrap_or(0.0),
        }
    }

    pub fn put(self, game: &mut Game, id: ProvinceId) -> Checked {
        let Self { province, loyalty, buildings: listed, extra_income } = self;
        let mut land = Land {
            loyalty: loyalty.unwrap_or(FULL_LOYALTY),
            buildings: Buildings::default(),
            ..province.land
        };
        let is_exclusive = |kind: &Building| Building::DENS.contains(kind) || Building::HOLY.contains(kind);
        for kind in listed {
            let in_the_way = |other: &Building| *other == kind || is_exclusive(other) && is_exclusive(&kind);
            if let Some(other) = land.buildings.iter().find(in_the_way) {
                let cause = format!(
                    "a province with a {other} has no room for a {kind}: it holds one of each building, and only one \
                     of tavern, guild, temple, cathedral and inquisitor_office"
                );
                return Err(Fault::at("buildings", cause));
            }
            land.buildings.set(kind, true);
        }
        land.fort = land.fort.max(land.buildings.has(Building::Fort).into());
        land.buildings.set(Building::Fort, land.fort > 0);
        if extra_income != 0.0 {
            game.declared.extra_income.resize(game.book.map.size(), 0.0);
            game.declared.extra_income[id.index()] = extra_income;
        }
        game.alter_land(id, |old| *old = land);
        game.provinces[id] = Province { land: game.provinces[id].land, ..province };
        Ok(())
    }
}

impl PactPart {
    pub fn of(game: &Game, a: PlayerId, b: PlayerId) -> Self {
        let pact = *game.pacts.between(a, b);
        let (status, lord) = match pact.status {
            Status::War => (Bond::War, None),
            Status::Neutral => (Bond::Neutral, None),
            Status::Peace => (Bond::Peace, None),
            Status::Alliance => (Bond::Alliance, None),
            Status::Vassalage { lord } => (Bond::Vassalage, Some(lord)),
        };
        let arrangements =
            Arrangement::ALL.iter().copied().filter(|&kind| game.pacts.partners(a, kind).has(b));
        let heralds = [(a, b), (b, a)].into_iter().filter(|&pair| game.dealings[pair].herald);
        Self {
            status,
            lord,
            arrangements: arrangements.collect(),
            heralds: heralds.map(|pair| pair.0).collect(),
            pact,
        }
    }

    /// What is left out of `value` is as it would be if the two had just agreed.
    pub fn read(game: &Game, (a, b): (PlayerId, PlayerId), value: &Value, reading: Reading) -> Checked<Self> {
        let mut part = Self::blank();
        part.pact.since = game.turn;
        part.restore(value, reading)?;
        let (rules, tenure) = (&game.book.common, Tenure { since: part.pact.since, earned: 0.0 });
        match part.status {
            Bond::War => part.pact.until = game.turn + rules.relations.war_lapse,
            Bond::Peace => part.pact.until = game.turn + rules.diplomacy.peace.turns,
            Bond::Vassalage => part.pact.vassalage = tenure,
            Bond::Neutral | Bond::Alliance => {}
        }
        if !matches!(part.status, Bond::War | Bond::Neutral) {
            part.heralds = [a, b].into_iter().collect();
        }
        part.arrangements.iter().for_each(|&kind| part.pact.arrangements[kind] = tenure);
        part.restore(value, reading).map(|()| part)
    }

    pub fn put(self, game: &mut Game, a: PlayerId, b: PlayerId) -> Checked {
        let Self { status, lord, arrangements, heralds, pact } = self;
        let (names, pair): (_, PlayerSet) = (game.names(), [a, b].into_iter().collect());
        let either = format!("{} or {}", names.of(a), names.of(b));
        let status = match (status, lord) {
            (Bond::Vassalage, Some(lord)) if pair.has(lord) => Status::Vassalage { lord },
            (Bond::Vassalage, _) => {
                return Err(Fault::at("lord", format!("a vassalage needs a `lord`: {either}")));
            }
            (_, Some(_)) => return Err(Fault::at("lord", "only a vassalage has a lord")),
            (Bond::War, _) => Status::War,
            (Bond::Neutral, _) => Status::Neutral,
            (Bond::Peace, _) => Status::Peace,
            (Bond::Alliance, _) => Status::Alliance,
        };
        if !arrangements.is_empty() && !status.is_allied() {
            return Err(Fault::at("arrangements", "an arrangement needs the status alliance or vassalage"));
        }
        if !(heralds - pair).is_empty() {
            return Err(Fault::at("heralds", format!("each must be {either}")));
        }
        game.pacts.set(a, b, status, game.turn);
        *game.pacts.between_mut(a, b) = Pact { status, ..pact };
        arrangements.into_iter().for_each(|kind| game.pacts.arrange(a, b, kind, true));
        (game.dealings[(a, b)].herald, game.dealings[(b, a)].herald) = (heralds.has(a), heralds.has(b));
        Ok(())
    }
}

impl CommonPart {
    pub fn of(game: &Game) -> Self {
        Self {
            promises: game.promises.clone(),
            delayed: game.delayed.clone(),
            lasting: game.declared.lasting.clone(),
            step: game.declared.step,
        }
    }

    /// What concerns a faction that is out of the game falls away, as it would in play.
    pub fn put(self, game: &mut Game) {
        let Self { promises, delayed, lasting, step } = self;
        let fallen = everyone(game.book) - game.living;
        game.promises.extend(
            promises.into_iter().filter(|promise| !fallen.into_iter().any(|id| promise.concerns(id))),
        );
        game.delayed
            .extend(delayed.into_iter().filter(|letter| !fallen.has(letter.from) && !fallen.has(letter.to)));
        if lasting.iter().any(|effect| matches!(effect.quantity, Quantity::Province(..))) {
            game.declared.extra_income.resize(game.book.map.size(), 0.0);
        }
        game.declared.lasting.extend(lasting);
        game.declared.step = step;
    }
}
