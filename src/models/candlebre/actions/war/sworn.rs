//! A faction that answers by formula keeps its word: its armies mass for a promised attack, and make it.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    #[inline]
    pub fn is_bound_by_promises(&self, faction: PlayerId) -> bool {
        self.rules_of(faction).diplomacy.promises_bind && !self.chooses(faction)
    }

    /// The first promise to attack that it can act on, and the province to attack, as seen from `camp`.
    fn sworn_target(&self, camp: ProvinceId) -> Option<(Promise, ProvinceId)> {
        self.promises().filter(|promise| promise.by == self.me).find_map(|&promise| {
            let is_open = |&id: &ProvinceId| self.may_attack(id) && !self.is_friendly(id);
            let province = match promise.duty {
                Duty::Assault(province) => Some(province).filter(is_open),
                Duty::Attack(target) => {
                    let lands = self.holdings(target).provinces.iter().copied().filter(is_open);
                    let distance = |id| self.map().distance(camp, id);
                    let nearest = lands.clone().map(distance).min()?;
                    lands.filter(|&id| distance(id) == nearest).min_by_key(|&id| self.troops_in(id).count())
                }
                Duty::Pay { .. } | Duty::Spare(_) => None,
            };
            Some((promise, province?))
        })
    }

    /// The march that brings an army nearest to a province, if any brings it nearer.
    fn march_toward(&self, id: ArmyId, goal: ProvinceId) -> Option<March> {
        let (army, distance) = (self.army(id)?, |from| self.map().distance(from, goal));
        let route = self.routes(army).into_iter().min_by_key(|route| distance(route.destination()))?;
        let keep = self.own_province(army.at)?.garrison.count();
        (distance(route.destination()) < distance(army.at)).then_some(March { army: id, route, keep })
    }
}

impl Context<'_, '_> {
    /// Moves an army as a promise requires. Returns whether that took its turn. A request to attack binds the
    /// largest army, and a battle plan brings the others to it.
    pub(super) fn keep_word(&mut self, id: ArmyId) -> bool {
        let (faction, view) = (id.faction, self.view(id.faction));
        let binds = |promise: &Promise| {
            promise.by == faction && matches!(promise.duty, Duty::Attack(_) | Duty::Assault(_))
        };
        if !self.promises.iter().any(binds) || !view.is_bound_by_promises(faction) {
            return false;
        }
        let Some((main, camp)) = view.main_army(faction) else { return false };
        let Some((promise, goal)) = view.sworn_target(camp) else { return false };
        if id == main {
            return self.lead_sworn_attack(id, goal, promise.until);
        }
        if !matches!(promise.duty, Duty::Assault(_)) {
            return false;
        }
        let has_arrived = view.army(id).is_some_and(|army| army.at == camp);
        has_arrived || view.march_toward(id, camp).is_some_and(|march| self.execute(faction, march).is_some())
    }

    /// Next to its goal it waits for reinforcements, until it is the stronger or time runs short.
    fn lead_sworn_attack(&mut self, id: ArmyId, goal: ProvinceId, until: u32) -> bool {
        let faction = id.faction;
        let is_beside = |game: &Game| game.army(id).is_some_and(|army| game.book.map.adjacent(army.at, goal));
        if !is_beside(self) {
            let march = self.view(faction).march_toward(id, goal);
            if march.is_none_or(|march| self.execute(faction, march).is_none()) {
                return false;
            }
        }
        ArmyId::all(faction).for_each(|other| _ = self.execute(faction, JoinArmies { army: id, other }));
        let (view, land) = (self.view(faction), self.provinces[goal].land);
        let might = Force { led: true, ..view.force(Some(faction), view.marching(id, 0)) }.might();
        let defence = Force { fort: land.fort, ..view.force(land.owner, view.troops_in(goal)) }.might();
        if might > defence || self.turn + 1 >= until {
            self.execute(faction, Attack { army: id, province: goal, victim: land.owner, keep: 0 });
        }
        true
    }
}
