//! Finding the spies in one's own provinces, and killing or turning them.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// The chance that a sweep uncovers one hidden spy of `rival`.
    pub fn sweep_chance(&self, rival: PlayerId, professional: bool) -> Chance {
        let base = self.facing(rival).term(&self.rules.espionage.sweep.success, self.contest(Some(rival)));
        let training = self.term(
            "a professional",
            -flag(professional) * self.rules_of(rival).espionage.plant_spy.sweep_resistance,
        );
        Chance::percent(base + training + self.magic())
    }

    /// Whether the first spy of `rival` that it has found in a province is a professional.
    fn exposed_spy(&self, rival: PlayerId, province: ProvinceId) -> Option<bool> {
        self.intruders(rival).find(|&(at, _)| at == province).map(|(_, professional)| professional)
    }

    /// A province in which it has found a spy of `rival`.
    fn pick_exposed_spy(&self, rival: PlayerId, pick: &mut Picker) -> Option<ProvinceId> {
        let provinces = self.own().holdings.provinces.iter().copied();
        pick.among(provinces.filter(|&id| self.exposed_spy(rival, id).is_some()))
    }
}

impl Action for Sweep {
    fn kind(&self) -> ActionKind {
        ActionKind::Sweep
    }

    fn allowed(&self, view: &View) -> bool {
        view.rules.espionage.sweep.entry.is_met(view) && view.own_province(self.0).is_some()
    }

    fn cost(&self, view: &View) -> Cost {
        view.rules.espionage.sweep.entry.price()
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let (mut first, mut all_escape, mut found) = (None, 1.0, false);
        for rival in game.provinces[self.0].watchers {
            for place in 0..game.agents[rival].len() {
                let agent = game.agents[rival][place];
                if agent.province != self.0 || agent.known_to == Some(actor) {
                    continue;
                }
                let (chance, terms) =
                    game.explained(actor, |truth| truth.sweep_chance(rival, agent.professional));
                if game.roll_mission(Mission::Sweep, actor, chance, Chance::NEVER).0 {
                    game.agents[rival][place].known_to = Some(actor);
                    found = true;
                }
                all_escape *= 1.0 - chance.fraction();
                first.get_or_insert((rival, chance, terms));
            }
        }
        let Some((rival, for_first, mut terms)) = first else {
            game.call_off(Mission::Sweep, actor, None);
            return Outcome::Failure;
        };
        let chance = Chance::percent(100.0 * (1.0 - all_escape));
        let more = 100.0 * (chance.fraction() - for_first.fraction());
        if game.log.explains() && more > 1e-9 {
            terms.push(("further spies".into(), more));
        }
        let target = Some(rival);
        game.log_mission(
            Attempt { mission: Mission::Sweep, actor, target, chance, success: found, caught: false },
            terms,
        );
        found.into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("sweeps {} for spies", names.place(self.0))
    }
}

impl Answer for Sweep {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.of(&view.own().holdings.provinces).map(Self)
    }
}

impl Action for AttackSpy {
    fn kind(&self) -> ActionKind {
        ActionKind::AttackSpy
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.rival)
    }

    fn allowed(&self, view: &View) -> bool {
        self.by != Operative::Demolitions
            && (1..=view.own().staff[self.by]).contains(&self.squad)
            && view.rules.espionage.attack.is_met(view)
            && view.exposed_spy(self.rival, self.province).is_some()
    }

    fn cost(&self, view: &View) -> Cost {
        view.rules.espionage.attack.price()
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let all_lose: f64 = (0..self.squad).map(|_| 1.0 - view.duel_odds(self.rival)).product();
        Some(Chance::percent(view.term("the duels", 100.0 * (1.0 - all_lose))))
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        // They fight in pairs until one side has nobody left. One kill makes it a success.
        let (mut lost, mut success) = (0, false);
        while lost < self.squad
            && let Some(place) = game.find_exposed_spy(actor, self.rival, self.province)
        {
            if game.duel(actor, self.rival) {
                game.remove_agent(self.rival, place);
                success = true;
            } else {
                lost += 1;
            }
        }
        game.realms[actor].staff[self.by] -= lost;
        game.record_hunt(Mission::Attack, actor, self.rival, chance, success)
    }

    fn tell(&self, names: &Names) -> String {
        let place = names.place(self.province);
        format!("hunts the spies of {} in {place} with {} of its own", names.of(self.rival), self.squad)
    }
}

impl Answer for AttackSpy {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let rival = question.rival()?;
        let province = view.pick_exposed_spy(rival, pick)?;
        let by = pick.of(&[Operative::Spy, Operative::Inquisitor])?;
        Some(Self { rival, province, by, squad: pick.amount(&[1, 2, view.own().staff[by]])? })
    }
}

impl TurnSpy {
    fn sway(&self, view: &View) -> Chance {
        let base = view
            .facing(self.rival)
            .at(self.province)
            .term(&view.rules.espionage.double_agent.success, view.contest(Some(self.rival)));
        let professional = view.exposed_spy(self.rival, self.province) == Some(true);
        let loyalty = view.term(
            "a professional",
            -flag(professional) * view.rules_of(self.rival).espionage.plant_spy.loyalty,
        );
        Chance::percent(base + loyalty + view.magic())
    }
}

impl Action for TurnSpy {
    fn kind(&self) -> ActionKind {
        ActionKind::DoubleAgent
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.rival)
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().staff[Operative::Spy] > 0
            && view.rules.espionage.double_agent.entry.is_met(view)
            && view.exposed_spy(self.rival, self.province).is_some()
    }

    fn cost(&self, view: &View) -> Cost {
        view.rules.espionage.double_agent.entry.price()
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let (sway, duel) = (self.sway(view), view.duel_odds(self.rival));
        view.term("the risk of losing the duel", -100.0 * sway.fraction() * (1.0 - duel));
        Some(sway.and(Chance::percent(100.0 * duel)))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Espionage]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let sway = self.sway(&game.truth(actor));
        let beaten =
            game.find_exposed_spy(actor, self.rival, self.province).filter(|_| game.duel(actor, self.rival));
        let turned = beaten.is_some() && game.dice_of_mission(actor, Mission::DoubleAgent).hits(sway);
        match beaten {
            Some(place) if turned => game.agents[self.rival][place].turned = true,
            Some(place) => _ = game.remove_agent(self.rival, place),
            None => game.realms[actor].staff[Operative::Spy] -= 1,
        }
        game.record_hunt(Mission::DoubleAgent, actor, self.rival, chance, turned)
    }

    fn tell(&self, names: &Names) -> String {
        format!("tries to turn a spy of {} in {}", names.of(self.rival), names.place(self.province))
    }
}

impl Answer for TurnSpy {
    const TOPICS: &[Topic] = &[Topic::Espionage];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let rival = question.rival()?;
        let province = view.pick_exposed_spy(rival, pick)?;
        Some(Self { rival, province })
    }
}

impl Game<'_> {
    fn find_exposed_spy(&self, hunter: PlayerId, rival: PlayerId, province: ProvinceId) -> Option<usize> {
        self.agents[rival]
            .iter()
            .position(|agent| agent.province == province && agent.is_exposed_to(self, hunter))
    }

    fn record_hunt(
        &mut self,
        mission: Mission,
        actor: PlayerId,
        rival: PlayerId,
        chance: Chance,
        success: bool,
    ) -> Outcome {
        let attempt = Attempt { mission, actor, target: Some(rival), chance, success, caught: false };
        self.log_mission(attempt, Terms::new());
        success.into()
    }

    /// What inquisitors' offices and counter-spy cells do by themselves each turn.
    pub fn watch_for_spies(&mut self, owner: PlayerId) {
        if self.realms[owner].holdings.count(&[Building::InquisitorOffice, Building::SpyCell]) == 0 {
            return;
        }
        let rules = &self.rules[owner].espionage;
        for rival in self.rivals(owner) {
            for place in (0..self.agents[rival].len()).rev() {
                let agent = self.agents[rival][place];
                let land = self.provinces[agent.province].land;
                if land.owner != Some(owner) || agent.turned {
                    continue;
                }
                let truth = self.truth(owner);
                let catch = Chance::percent(
                    flag(land.buildings.has(Building::InquisitorOffice)) * rules.inquisition.catch,
                );
                let uncover =
                    Chance::percent(flag(!land.buildings.has(Building::SpyCell)) * rules.spy_cell.uncover);
                let sweep =
                    truth.is_covered(agent.province).then(|| truth.sweep_chance(rival, agent.professional));
                let mut dice = self.dice(owner, Mechanic::Vigil, agent.province.index());
                let killed = dice.hits(catch);
                if killed {
                    self.remove_agent(rival, place);
                } else if agent.known_to != Some(owner)
                    && sweep.is_some_and(|sweep| dice.hits(sweep) || dice.hits(uncover))
                {
                    self.agents[rival][place].known_to = Some(owner);
                } else {
                    continue;
                }
                self.note(|| GameEvent::SpyFound { finder: owner, rival, province: agent.province, killed });
            }
        }
    }
}
