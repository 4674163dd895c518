//! A battle, round by round, on the d20.

use enum_map::EnumMap;

use crate::models::candlebre::actions::prelude::*;

impl<'a> View<'a> {
    pub fn force_in(&self, battle: &Battle, role: Role) -> Force<'a> {
        let side = &battle.sides[role];
        let fort = if role == Role::Defender { self.land(battle.province).fort } else { 0 };
        Force { led: side.leaders > 0, fort, ..self.force(side.faction, side.troops) }
    }

    /// Whether a side has somewhere to fall back to. An attacker always has.
    pub fn has_way_out(&self, battle: &Battle, role: Role) -> bool {
        let owner = battle.sides[role].faction;
        role == Role::Attacker || owner.is_some_and(|owner| self.land(battle.province).borders.has(owner))
    }
}

impl Game<'_> {
    fn muster(&self, army: ArmyId, province: ProvinceId) -> Battle {
        let side = |faction: Option<PlayerId>, armies: ArmySet, garrison: Troops| {
            let own = armies.filter(|id| Some(id.faction) == faction).filter_map(|id| self.army(id));
            let troops = garrison + armies.filter_map(|id| self.army(id)).map(|army| army.troops).sum();
            let (leaders, spies) =
                own.fold((0, 0), |(leaders, spies), army| (leaders + 1, spies + army.spies));
            Side { faction, armies, start: troops, troops, leaders, spies, ..Side::default() }
        };
        let defended = &self.provinces[province];
        // A guest with a treaty with the attacker stands aside.
        let defenders =
            defended.armies.filter(|guest| !self.pacts.status(guest.faction, army.faction).is_treaty());
        let sides = [
            side(Some(army.faction), [army].into_iter().collect(), Troops::default()),
            side(defended.land.owner, defenders.collect(), defended.garrison),
        ];
        Battle { province, sides: EnumMap::from_array(sides) }
    }

    /// If both break at once, the attack has failed.
    pub fn broken_side(&self, battle: &Battle) -> Option<Role> {
        let broken = |side: &Side| {
            let rout = side.faction.map_or(&self.book.common, |faction| self.rules[faction]).war.rout;
            side.troops.is_empty()
                || f64::from(side.troops.count()) <= rout * f64::from(side.start.count())
                    && side.troops != side.start
        };
        battle.sides.iter().find(|(_, side)| broken(side)).map(|(role, _)| role)
    }

    fn exchange_blows(&mut self, battle: &mut Battle, attacker: PlayerId) {
        if let Some(duels) = &self.book.common.strength_combat {
            return self.fight_duels(duels, battle, attacker);
        }
        let truth = self.truth(attacker);
        let targets = EnumMap::from_fn(|role| truth.force_in(battle, role).targets());
        let dice = &mut self.dice(attacker, Mechanic::Battle, battle.province.index());
        let hits: EnumMap<Role, u32> = EnumMap::from_fn(|role| {
            let troops = battle.sides[role].troops;
            targets[role].iter().map(|(unit, &(attack, _))| dice.d20s_at_most(troops[unit], attack)).sum()
        });
        for (role, side) in &mut battle.sides {
            let saves = targets[role].map(|_, (_, save)| save);
            let left = side.troops.after_hits(hits[role.other()], saves, dice);
            side.fallen += side.troops.without(left);
            side.troops = left;
        }
    }
}

impl Withdraw {
    /// Only the honorable lose face.
    pub fn honor(view: &View) -> f64 {
        flag(view.honor().level(view.me) > 0) * view.rules.honor.withdrawal
    }
}

impl Action for Withdraw {
    fn kind(&self) -> ActionKind {
        ActionKind::Withdraw
    }

    fn allowed(&self, view: &View) -> bool {
        view.battle().is_some_and(|battle| view.has_way_out(battle, battle.role_of(view.me)))
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let honor = Self::honor(&game.view(actor));
        game.change_honor(actor, -honor, HonorCause::Withdrawal);
        if let Some(opponent) = game.battle.as_ref().and_then(|battle| battle.sides_for(actor).1.faction) {
            game.change_honor(opponent, honor, HonorCause::Withdrawal);
        }
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        "withdraws from the field".to_owned()
    }
}

impl Answer for Withdraw {
    const TOPICS: &[Topic] = &[Topic::Withdrawal];

    fn option(_: &View, _: &Question, _: &mut Picker) -> Option<Self> {
        Some(Self)
    }
}

impl Context<'_, '_> {
    /// Returns whether the attacker took the province.
    pub fn fight(&mut self, army: ArmyId, province: ProvinceId) -> bool {
        let attacker = army.faction;
        let mut battle = self.muster(army, province);
        let [attackers, defenders] = battle.sides.as_array().each_ref().map(|side| side.troops);
        if let Some(victim) = self.owner(province) {
            let honor = self.truth(attacker).combat_honor(attackers, victim, defenders, province);
            self.move_honor(attacker, victim, honor, HonorCause::Combat);
        }
        self.duel_in_camp(&mut battle);
        let mut rounds = 0;
        let (loser, defeat) = loop {
            if let Some(loser) = self.broken_side(&battle) {
                break (loser, Defeat::Routed);
            }
            if rounds == self.book.common.war.rounds {
                break (Role::Attacker, Defeat::Repelled);
            }
            if let Some(loser) = self.give_orders(&mut battle, rounds) {
                break (loser, Defeat::Withdrew);
            }
            self.exchange_blows(&mut battle, attacker);
            rounds += 1;
        };
        self.log.battles += u32::from(!defenders.is_empty());
        self.note(|| GameEvent::Battle { battle, loser, defeat, rounds });
        self.settle_battle(&battle, army, loser, defeat);
        loser == Role::Defender
    }

    /// Lets spies act and, after the first round, either side withdraw. Returns the side that does.
    fn give_orders(&mut self, battle: &mut Battle, rounds_fought: u32) -> Option<Role> {
        let has_spies = |side: &Side| {
            side.spies > 0 || side.faction.is_some_and(|faction| !self.agents[faction].is_empty())
        };
        if rounds_fought == 0 && !battle.sides.values().any(has_spies) {
            return None;
        }
        self.battle = Some(*battle);
        let mut quitter = None;
        for (role, side) in &battle.sides {
            let Some(faction) = side.faction else { continue };
            if rounds_fought > 0 && self.consult(faction, &Question::Withdrawal).is_some() {
                quitter = Some(role);
                break;
            }
            self.send_battle_spies(faction, role);
        }
        if let Some(after) = &self.battle {
            *battle = *after;
        }
        self.battle = None;
        quitter
    }
}
