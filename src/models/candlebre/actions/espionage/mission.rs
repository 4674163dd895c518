//! What all missions share: modifiers, the roll, and the price of being caught.

use crate::models::candlebre::actions::prelude::*;

impl EntryRules {
    pub fn is_met(&self, view: &View) -> bool {
        view.level(Track::Espionage) >= self.level
    }

    pub fn price(&self) -> Cost {
        Cost { spy_points: self.points, ..Cost::military(self.cost) }
    }
}

impl View<'_> {
    pub fn espi(&self) -> inputs::Espi {
        inputs::Espi { espi: self.level(Track::Espionage).into() }
    }

    /// Neutrals have no Espionage.
    pub fn contest(&self, target: Option<PlayerId>) -> inputs::Contest {
        let rival_espi = target.map_or(0, |target| self.level_of(target, Track::Espionage)).into();
        inputs::Contest { espi: self.espi().espi, rival_espi }
    }

    pub fn infiltration(&self, target: Option<PlayerId>) -> inputs::Infiltration {
        let inputs::Contest { espi, rival_espi } = self.contest(target);
        let rival_taverns = target.map_or(0, |target| self.holdings(target).count(Building::DENS)).into();
        inputs::Infiltration { espi, rival_espi, rival_taverns }
    }

    pub fn professional_bonus(&self, target: Option<PlayerId>) -> f64 {
        self.term(
            "professional",
            self.facing(target).eval(&self.rules.espionage.professional_bonus, self.espi()),
        )
    }

    pub fn magic(&self) -> f64 {
        self.term("magic", self.aid(Aid::Espionage))
    }

    /// Whether a counter-spy cell of the province's owner stands in it or next to it.
    pub fn is_covered(&self, id: ProvinceId) -> bool {
        let owner = self.land(id).owner;
        let has_cell =
            |&id: &ProvinceId| self.land(id).owner == owner && self.land(id).buildings.has(Building::SpyCell);
        owner.is_some_and(|owner| self.holdings(owner).buildings[Building::SpyCell] > 0)
            && (has_cell(&id) || self.map().neighbours(id).iter().any(has_cell))
    }

    /// The modifier, below zero, from the target's inquisitors' offices and counter-spy cells.
    pub fn defences(&self, target: Option<PlayerId>, province: Option<ProvinceId>) -> f64 {
        let Some(target) = target else { return 0.0 };
        let (rules, buildings) = (self.rules_of(target), &self.holdings(target).buildings);
        let cells = match province {
            Some(id) => flag(self.is_covered(id)) * rules.buildings[Building::SpyCell].effect,
            None => f64::from(buildings[Building::SpyCell]) * rules.espionage.spy_cell.shield,
        };
        let offices = f64::from(buildings[Building::InquisitorOffice]) * rules.espionage.inquisition.shield;
        self.term("counter-spy cells", -cells) + self.term("the inquisition", -offices)
    }

    /// Every modifier but the professional's: magic, the target's buildings, and its spies at home.
    pub fn mission_modifiers(&self, target: Option<PlayerId>, province: Option<ProvinceId>) -> f64 {
        let guards = target.map_or(0.0, |target| {
            self.scene_of(target).facing(self.me).eval(
                &self.rules_of(target).espionage.home_guard,
                inputs::Spies { spies: self.guards_of(target).into() },
            )
        });
        self.magic() + self.defences(target, province) + self.term("spies on guard", -guards)
    }

    /// Whether any mission costs its honor, since there is nobody else to blame.
    pub fn has_no_alibi(&self) -> bool {
        self.rivals().size() == 1 && self.rules.espionage.two_player_rule
    }

    /// What a mission that has no honor loss of its own costs in honor.
    pub fn loss_without_alibi(&self) -> f64 {
        if self.has_no_alibi() {
            self.facing(self.rivals().next()).by_level(&self.rules.espionage.two_player_loss)
        } else {
            0.0
        }
    }

    pub fn traced(&self) -> Chance {
        Chance::percent(self.rules.espionage.traced)
    }
}

impl Game<'_> {
    pub fn dice_of_mission(&mut self, actor: PlayerId, mission: Mission) -> Stream {
        self.dice(actor, Mechanic::Espionage, mission.index())
    }

    /// Rolls for a mission and, if it fails, for whether it is `traced` to its sender.
    pub fn try_mission(
        &mut self,
        mission: Mission,
        actor: PlayerId,
        target: Option<PlayerId>,
        chance: Chance,
        traced: Chance,
    ) -> Attempt {
        self.try_explained_mission(mission, actor, target, (chance, Terms::new()), traced)
    }

    pub fn try_explained_mission(
        &mut self,
        mission: Mission,
        actor: PlayerId,
        target: Option<PlayerId>,
        (chance, terms): (Chance, Terms),
        traced: Chance,
    ) -> Attempt {
        let (success, caught) = self.roll_mission(mission, actor, chance, traced);
        let attempt = Attempt { mission, actor, target, chance, success, caught };
        self.log_mission(attempt, terms);
        attempt
    }

    /// Whether it works, and whether it is caught.
    pub fn roll_mission(
        &mut self,
        mission: Mission,
        actor: PlayerId,
        chance: Chance,
        traced: Chance,
    ) -> (bool, bool) {
        let mut dice = self.dice_of_mission(actor, mission);
        let success = dice.hits(chance);
        (success, dice.hits(traced) && !success)
    }

    /// A mission that was paid for ends with no roll: its target is not there, or its accomplice refuses.
    pub fn call_off(
        &mut self,
        mission: Mission,
        actor: PlayerId,
        target: Option<PlayerId>,
    ) -> Option<Attempt> {
        self.log.missions[actor][mission].called_off += 1;
        self.note(|| GameEvent::CalledOff { mission, actor, target });
        None
    }

    pub fn log_mission(&mut self, attempt: Attempt, terms: Terms) {
        let espionage = self.view(attempt.actor).level(Track::Espionage);
        self.log.mission(&attempt, espionage);
        self.note(|| GameEvent::Mission { attempt, terms });
    }

    /// The two-player rule, for a mission that has no honor loss of its own.
    pub fn penalise_if_obvious(&mut self, actor: PlayerId, target: Option<PlayerId>) {
        let honor = self.truth(actor).loss_without_alibi();
        target.inspect(|&target| self.move_honor(actor, target, honor, HonorCause::Espionage));
    }

    /// What being caught costs: `honor`, which the target gains, and the target's good opinion.
    pub fn penalise_if_caught(&mut self, attempt: &Attempt, honor: f64, standing_loss: Option<Span>) {
        let (actor, Some(target)) = (attempt.actor, attempt.target) else { return };
        if attempt.caught || self.view(actor).has_no_alibi() {
            self.move_honor(actor, target, honor, HonorCause::Espionage);
        }
        if let Some(loss) = standing_loss.filter(|_| attempt.caught) {
            self.offend(PlayerSet::only(target), actor, loss, StandingCause::Espionage);
            self.remember(target, actor, false);
        }
    }
}
