//! Spies settled in foreign provinces, who report the troops there.

use crate::models::candlebre::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct Agent {
    pub province: ProvinceId,
    pub professional: bool,
    /// Who has found it out. Its own faction is never told.
    pub known_to: Option<PlayerId>,
    /// It now sends false reports.
    pub turned: bool,
}

impl Agent {
    pub fn is_exposed_to(&self, game: &Game, hunter: PlayerId) -> bool {
        self.known_to == Some(hunter) && !self.turned && game.owner(self.province) == Some(hunter)
    }
}

/// Hires a local as a provincial spy, or settles a professional as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaceSpy {
    pub province: ProvinceId,
    pub owner: Option<PlayerId>,
    pub professional: bool,
}

impl Action for PlaceSpy {
    fn kind(&self) -> ActionKind {
        if self.professional { ActionKind::PlantSpy } else { ActionKind::PlaceSpy }
    }

    fn target(&self) -> Option<PlayerId> {
        self.owner
    }

    fn allowed(&self, view: &View) -> bool {
        let able = match self.professional {
            true => view.own().staff[Operative::Spy] > 0,
            false => view.rules.espionage.place_spy.entry.is_met(view),
        };
        able && view.land(self.province).owner == self.owner && self.owner != Some(view.me)
    }

    fn cost(&self, view: &View) -> Cost {
        let rules = &view.rules.espionage;
        if self.professional {
            Cost { spy_points: rules.plant_spy.points, ..Cost::FREE }
        } else {
            rules.place_spy.entry.price()
        }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let rules = &view.rules.espionage;
        let base = view.formula(&rules.place_spy.success, view.contest(self.owner));
        let training = view.term("professional", flag(self.professional) * rules.plant_spy.bonus);
        Some(Chance::percent(base + training + view.mission_modifiers(self.owner, Some(self.province))))
    }

    fn aid(&self) -> Option<Aid> {
        Some(Aid::Espionage)
    }

    fn perform(&self, game: &mut Game, actor: PlayerId, chance: Chance) -> Outcome {
        let mission = if self.professional { Mission::PlantSpy } else { Mission::PlaceSpy };
        let noticed = if self.owner.is_some() { Chance::SURE } else { Chance::NEVER };
        let attempt = game.try_mission(mission, actor, self.owner, chance, noticed);
        game.realms[actor].staff[Operative::Spy] -= u32::from(self.professional);
        game.add_agent(actor, self.province, self.professional, self.owner.filter(|_| attempt.caught));
        attempt.success.into()
    }

    fn tell(&self, names: &Names) -> String {
        let deed = if self.professional { "settles a professional spy" } else { "hires a provincial spy" };
        format!("{deed} in {}", names.place(self.province))
    }
}

/// Stops paying a provincial spy, or calls a professional home.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DismissSpy(pub ProvinceId);

impl Action for DismissSpy {
    fn kind(&self) -> ActionKind {
        ActionKind::DismissSpy
    }

    fn allowed(&self, view: &View) -> bool {
        view.watches(self.0)
    }

    fn perform(&self, game: &mut Game, actor: PlayerId, _: Chance) -> Outcome {
        game.recall_agents(actor, self.0);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("stands down its spies in {}", names.place(self.0))
    }
}

impl Game<'_> {
    pub fn add_agent(
        &mut self,
        faction: PlayerId,
        province: ProvinceId,
        professional: bool,
        known_to: Option<PlayerId>,
    ) {
        self.agents[faction].push(Agent { province, professional, known_to, turned: false });
        self.provinces[province].watchers.set(faction, true);
    }

    pub fn remove_agent(&mut self, faction: PlayerId, place: usize) -> Agent {
        let agent = self.agents[faction].remove(place);
        let watched = self.agents[faction].iter().any(|other| other.province == agent.province);
        self.provinces[agent.province].watchers.set(faction, watched);
        agent
    }

    pub fn recall_agents(&mut self, faction: PlayerId, province: ProvinceId) {
        while let Some(place) = self.agents[faction].iter().position(|agent| agent.province == province) {
            self.realms[faction].staff[Operative::Spy] +=
                u32::from(self.remove_agent(faction, place).professional);
        }
    }

    /// Whether every spy that a faction has in a province has been turned.
    pub fn is_misled(&self, faction: PlayerId, province: ProvinceId) -> bool {
        self.agents[faction].iter().all(|agent| agent.province != province || agent.turned)
    }
}
