//! An attack, and what it does to honor and relations before a blow is struck.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// Whether the rules would let an army next to this province attack it now.
    #[inline]
    pub fn may_attack(&self, id: ProvinceId) -> bool {
        let land = self.land(id);
        let bound = |owner| {
            owner == self.me
                || self.status(owner).is_treaty() && self.forbidden(ActionKind::BreakTreaty)
                || self.own().spared.has(owner) && self.is_bound_by_promises(self.me)
        };
        !land.shielded && self.turn() >= land.closed_until && !land.owner.is_some_and(bound)
    }

    /// The honor that moves from this faction to `victim` when these troops meet.
    pub fn combat_honor(
        &self,
        attackers: Troops,
        victim: PlayerId,
        defenders: Troops,
        at: ProvinceId,
    ) -> f64 {
        if defenders.is_empty() {
            return 0.0;
        }
        let (attacker_gold, defender_gold) =
            (self.rules.units.value(attackers), self.rules_of(victim).units.value(defenders));
        // Free units on both sides are evenly matched, not a division of nothing by nothing.
        let even = flag(attacker_gold == 0.0 && defender_gold == 0.0);
        self.facing(victim).at(at).eval(
            &self.rules.honor.combat,
            inputs::Combat { attacker_gold: attacker_gold + even, defender_gold: defender_gold + even },
        )
    }
}

impl Action for Attack {
    fn kind(&self) -> ActionKind {
        ActionKind::Attack
    }

    fn target(&self) -> Option<PlayerId> {
        self.victim
    }

    fn allowed(&self, view: &View) -> bool {
        let in_reach = |at| view.map().adjacent(at, self.province) && view.land(at).owner != self.victim;
        view.army(self.army).is_some_and(|army| army.moves > 0 && in_reach(army.at))
            && view.land(self.province).owner == self.victim
            && view.may_attack(self.province)
            && !view.marching(self.army, self.keep).is_empty()
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let resting_until = game.turn + game.rules[actor].war.rest;
        game.set_out(self.army, self.keep);
        game.update_army(self.army, |army| {
            (army.moves, army.busy_until, army.rested_by) = (0, resting_until, resting_until + 1);
        });
        if let Some(victim) = self.victim {
            game.execute(actor, BreakTreaty(victim));
            game.open_hostilities(actor, victim, self.province);
        }
        game.disturb(self.province);
        game.fight(self.army, self.province).into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("attacks {} in {}", names.owner(self.victim), names.place(self.province))
    }
}

impl Answer for Attack {
    const TOPICS: &[Topic] = &[Topic::Campaign, Topic::Assault];

    fn fits(&self, question: &Question) -> bool {
        Some(self.army) == question.army()
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let army = question.army()?;
        let province = pick.of(view.map().neighbours(view.army(army)?.at))?;
        Some(Self {
            army,
            province,
            victim: view.land(province).owner,
            keep: view.pick_garrison(army, pick)?,
        })
    }
}

impl Game<'_> {
    fn open_hostilities(&mut self, attacker: PlayerId, victim: PlayerId, province: ProvinceId) {
        let rules = &self.rules[attacker].relations;

        self.make_war(attacker, victim);
        self.offend(self.pacts.allies(victim), attacker, rules.ally_attacked, StandingCause::AllyAttacked);
        self.please(self.pacts.enemies(victim), attacker, rules.enemy_attacked, StandingCause::EnemyAttacked);
        self.change_honor(attacker, -self.rules[victim].honor.sanctity, HonorCause::Sanctity);
        self.hold_to_promises(attacker, victim, province);
        let tie = &mut self.dealings[(victim, attacker)];
        tie.distrusts_stand_down |= tie.stood_down;
    }
}
