//! Spies that travel with an army: their duel before a battle, bribes and assassinations.

use crate::models::candlebre::actions::prelude::*;

impl<'a> View<'a> {
    /// Facing its enemy in the battle under way.
    pub fn on_the_field(&self) -> Scene<'_> {
        self.facing(self.battle_enemy()).at(self.battle().map(|battle| battle.province))
    }

    /// Its own side and the other, if it has a spy ready to act and an enemy to act on.
    fn spy_in_battle(&self) -> Option<(&'a Side, &'a Side)> {
        Some(self.battle()?.sides_for(self.me))
            .filter(|(own, enemy)| own.spies_ready > 0 && !enemy.troops.is_empty())
    }

    fn battle_enemy(&self) -> Option<PlayerId> {
        self.battle()?.sides_for(self.me).1.faction
    }
}

impl Game<'_> {
    /// The spies of the two sides fight until only one side has any.
    pub fn duel_in_camp(&mut self, battle: &mut Battle) {
        let [attackers, defenders] = battle.sides.as_mut_array();
        let (Some(attacker), Some(defender)) = (attackers.faction, defenders.faction) else { return };
        while attackers.spies > 0 && defenders.spies > 0 {
            let losers = if self.duel(attacker, defender) { &mut *defenders } else { &mut *attackers };
            losers.spies -= 1;
        }
    }

    fn with_sides(&mut self, faction: PlayerId, change: impl FnOnce(&mut Side, &mut Side)) {
        if let Some(battle) = &mut self.battle {
            let attacking = battle.role_of(faction) == Role::Attacker;
            let [attackers, defenders] = battle.sides.as_mut_array();
            if attacking { change(attackers, defenders) } else { change(defenders, attackers) }
        }
    }

    fn pick_enemy_unit(&mut self, faction: PlayerId, mission: Mission) -> Unit {
        let enemies =
            self.battle.as_ref().map(|battle| battle.sides_for(faction).1.troops).unwrap_or_default();
        enemies.pick(&mut self.dice_of_mission(faction, mission))
    }
}

impl BuyOff {
    fn is_activated(view: &View) -> bool {
        let paid_for = |(own, _): (&Side, _)| own.spies_activated > own.spies.saturating_sub(own.spies_ready);
        !view.rules.espionage.troop_buyoff.points_each_round && view.spy_in_battle().is_some_and(paid_for)
    }
}

impl Action for BuyOff {
    fn kind(&self) -> ActionKind {
        ActionKind::TroopBuyoff
    }

    fn allowed(&self, view: &View) -> bool {
        view.rules.espionage.troop_buyoff.entry.is_met(view)
            && view.spy_in_battle().is_some_and(|(own, _)| own.spies >= own.spies_ready)
    }

    fn cost(&self, view: &View) -> Cost {
        let price = view.rules.espionage.troop_buyoff.entry.price();
        if Self::is_activated(view) { Cost { spy_points: 0.0, ..price } } else { price }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let enemy = view.battle_enemy();
        let base =
            view.on_the_field().term(&view.rules.espionage.troop_buyoff.success, view.infiltration(enemy));
        Some(Chance::percent(
            base + view.professional_bonus(enemy)
                + view.magic()
                + view.defences(enemy, Some(view.battle()?.province)),
        ))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let (target, activated) = (game.view(actor).battle_enemy(), Self::is_activated(&game.view(actor)));
        let success = game.dice_of_mission(actor, Mission::TroopBuyoff).hits(chance);
        let attempt = Attempt { mission: Mission::TroopBuyoff, actor, target, chance, success, caught: true };
        game.log_mission(attempt, Terms::new());
        let unit = game.pick_enemy_unit(actor, Mission::TroopBuyoff);
        game.with_sides(actor, |own, enemy| {
            own.spies_activated += u32::from(!activated);
            enemy.troops[unit] -= 1;
            *if success { &mut own.troops[unit] } else { &mut enemy.aside[unit] } += 1;
        });
        let honor =
            game.truth(actor).on_the_field().by_level(&game.rules[actor].espionage.troop_buyoff.honor_loss);
        game.penalise_if_caught(&attempt, honor, None);
        success.into()
    }

    fn tell(&self, _: &Names) -> String {
        "bribes an enemy unit".to_owned()
    }
}

impl Answer for BuyOff {
    const TOPICS: &[Topic] = &[Topic::BattleSpy];

    fn option(_: &View, _: &Question, _: &mut Picker) -> Option<Self> {
        Some(Self)
    }
}

impl Action for Assassinate {
    fn kind(&self) -> ActionKind {
        ActionKind::Assassinate
    }

    fn allowed(&self, view: &View) -> bool {
        view.rules.espionage.assassinate.entry.is_met(view) && view.spy_in_battle().is_some()
    }

    fn cost(&self, view: &View) -> Cost {
        view.rules.espionage.assassinate.entry.price()
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let enemy = view.battle_enemy();
        let base =
            view.on_the_field().term(&view.rules.espionage.assassinate.success, view.infiltration(enemy));
        Some(Chance::percent(
            base + view.professional_bonus(enemy)
                + view.mission_modifiers(enemy, Some(view.battle()?.province)),
        ))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let game: &mut Game = game;
        let (rules, view) = (&game.rules[actor].espionage.assassinate, game.view(actor));
        let insider = view.spy_in_battle().is_some_and(|(own, _)| own.spies_ready > own.spies);

        let attempt =
            game.try_mission(Mission::Assassinate, actor, view.battle_enemy(), chance, view.traced());
        let reaches_leader =
            game.dice_of_mission(actor, Mission::Assassinate).hits(Chance::percent(rules.leader_chance));
        let unit = game.pick_enemy_unit(actor, Mission::Assassinate);
        game.with_sides(actor, |own, enemy| {
            own.spies -= u32::from(attempt.caught && !insider);
            if attempt.success && reaches_leader && enemy.leaders > 0 {
                enemy.leaders -= 1;
                enemy.leaders_killed += 1;
            } else if attempt.success {
                enemy.troops[unit] -= 1;
                enemy.fallen[unit] += 1;
            }
        });
        if let Some(place) = game.find_insider(actor).filter(|_| attempt.caught && insider) {
            game.remove_agent(actor, place);
        }
        let honor = game.truth(actor).on_the_field().by_level(&rules.honor_loss);
        game.penalise_if_caught(&attempt, honor, None);
        attempt.success.into()
    }

    fn tell(&self, _: &Names) -> String {
        "sends an assassin into the enemy's ranks".to_owned()
    }
}

impl Answer for Assassinate {
    const TOPICS: &[Topic] = &[Topic::BattleSpy];

    fn option(_: &View, _: &Question, _: &mut Picker) -> Option<Self> {
        Some(Self)
    }
}

impl Context<'_, '_> {
    /// Each spy may act once before a round.
    pub fn send_battle_spies(&mut self, faction: PlayerId, role: Role) {
        let insiders = u32::from(self.view(faction).has_insider());
        let spies = self.battle.as_ref().map_or(0, |battle| battle.sides[role].spies + insiders);
        for ready in (1..=spies).rev() {
            self.with_sides(faction, |own, _| own.spies_ready = ready);
            if self.consult(faction, &Question::BattleSpy).is_none() {
                break;
            }
        }
    }
}
