//! After a battle: survivors, captives, the province and the spoils.

use crate::models::candlebre::actions::prelude::*;

impl Game<'_> {
    /// Returns those of a routed side who get away. Neutrals neither take prisoners nor are taken.
    fn take_prisoners(&mut self, routed: &Side, victor: Option<PlayerId>, way_out: bool) -> Troops {
        let (Some(owner), Some(captor)) = (routed.faction, victor) else {
            return routed.troops + routed.aside;
        };
        let taken =
            if way_out { routed.troops.scaled(self.rules[captor].war.captives.share) } else { routed.troops };
        self.captives[(captor, owner)].troops += taken;
        if way_out { routed.troops.less(taken) + routed.aside } else { Troops::default() }
    }

    /// Survivors go back to their armies, and the rest to the garrison or, for an attacker, to its one army.
    fn regroup(&mut self, side: &Side, mut survivors: Troops, defended: Option<ProvinceId>) {
        let mut spies = side.spies;
        for id in side.armies {
            self.update_army(id, |army| {
                let missing = army.troops.less(survivors);
                army.troops = if defended.is_some() { army.troops.less(missing) } else { survivors };
                survivors = survivors.less(army.troops);
                if Some(id.faction) == side.faction {
                    army.spies = army.spies.min(spies);
                    spies -= army.spies;
                }
            });
        }
        if let Some(province) = defended {
            self.provinces[province].garrison = survivors;
        }
    }

    fn capture_leaders(&mut self, routed: &Side, captor: PlayerId, way_out: bool) {
        let chance = if way_out {
            Chance::percent(self.rules[captor].war.captives.leader_capture)
        } else {
            Chance::SURE
        };
        let own = routed.armies.filter(|id| Some(id.faction) == routed.faction);
        for id in own.skip(routed.leaders_killed as usize) {
            if self.dice(captor, Mechanic::Battle, MAX_PROVINCES + id.faction.place()).hits(chance) {
                self.disband_army(id);
                self.captives[(captor, id.faction)].leaders += 1;
                self.note(|| GameEvent::LeaderCaptured { captor, owner: id.faction });
            }
        }
    }
}

impl Context<'_, '_> {
    pub(super) fn settle_battle(&mut self, battle: &Battle, army: ArmyId, loser: Role, defeat: Defeat) {
        let victor = battle.sides[loser.other()].faction;
        let way_out = self.view(army.faction).has_way_out(battle, loser);
        for (role, side) in &battle.sides {
            let mut survivors = side.troops + side.aside;
            if role == loser && defeat == Defeat::Routed {
                survivors = self.take_prisoners(side, victor, way_out);
            }
            self.regroup(side, survivors, (role == Role::Defender).then_some(battle.province));
        }
        if let (Some(captor), Defeat::Routed) = (victor, defeat) {
            self.capture_leaders(&battle.sides[loser], captor, way_out);
        }
        if loser == Role::Defender {
            self.transfer(battle.province, Some(army.faction), Transfer::Conquest);
            self.move_army(army, battle.province);
        }
        for side in battle.sides.values() {
            let own = side.armies.filter(|id| Some(id.faction) == side.faction);
            own.take(side.leaders_killed as usize).for_each(|id| self.disband_army(id));
        }
        let worth =
            |side: &Side| side.faction.map_or(&self.book.common, |f| self.rules[f]).units.value(side.fallen);
        let fallen: f64 = battle.sides.values().map(worth).sum();
        if let Some(victor) = victor.filter(|_| fallen > 0.0) {
            self.consult(victor, &Question::Loot { fallen });
        }
    }
}
