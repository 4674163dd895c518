//! What a mission costs and brings, found by taking stock of its parties before and after. It only reads the game.

use crate::models::candlebre::actions::prelude::*;

impl Mission {
    /// The inverse of [`Mission::actions`], but that it takes any declared action for a mission.
    #[inline(always)]
    fn launched_by(kind: ActionKind) -> Option<Self> {
        use ActionKind::*;

        Some(match kind {
            PlaceSpy => Self::PlaceSpy,
            PlantSpy => Self::PlantSpy,
            SnoopCards | SnoopInfluence | SnoopMana | SnoopGold | SnoopResearch | SnoopMilitary => {
                Self::Snoop
            }
            StealGold => Self::StealGold,
            CorruptResearch => Self::CorruptResearch,
            StealResearch => Self::StealResearch,
            TroopBuyoff => Self::TroopBuyoff,
            Assassinate => Self::Assassinate,
            Demolish => Self::Demolish,
            Sweep => Self::Sweep,
            AttackSpy => Self::Attack,
            DoubleAgent => Self::DoubleAgent,
            Rebellion => Self::Rebellion,
            Subvert => Self::Subvert,
            Incident => Self::Incident,
            Collusion => Self::Collusion,
            Declared(place) => Self::Declared(place),
            _ => return None,
        })
    }

    /// Its launch changes nothing but what is paid. Like the next two tests, this only saves work.
    fn takes_turns(self) -> bool {
        use Mission::*;

        matches!(self, Snoop | StealGold | CorruptResearch | StealResearch | Rebellion | Subvert)
    }

    /// It is sent for information or discord.
    fn is_harmless(self) -> bool {
        use Mission::*;

        matches!(self, PlaceSpy | PlantSpy | Snoop | Sweep | Incident | Collusion)
    }

    fn touches_the_map(self) -> bool {
        matches!(self, Self::Demolish | Self::Rebellion | Self::Subvert | Self::Declared(_))
    }
}

/// Whether [`Game::end_audit`] has anything to do.
pub struct Audit(bool);

/// What a step has added to one faction's assets, each kind in gold.
struct Growth {
    gold: f64,
    research: f64,
    operatives: f64,
    forces: f64,
    buildings: f64,
    land: f64,
}

impl Growth {
    fn kinds(&self) -> [f64; 6] {
        [self.gold, self.research, self.operatives, self.forces, self.buildings, self.land]
    }
}

impl Game<'_> {
    /// Before an action takes effect: at its launch, with what was `paid` for it, or when it falls due.
    #[inline(always)]
    pub fn begin_audit(&mut self, actor: PlayerId, action: &impl Action, paid: Option<&Cost>) -> Audit {
        let mission = Mission::launched_by(action.kind()).filter(|_| self.log.mission_ledger.is_some());
        Audit(mission.is_some_and(|mission| {
            let province = mission.touches_the_map().then(|| Order::province(&(*action).into())).flatten();
            self.open_step(mission, actor, action.target(), province, paid)
        }))
    }

    #[inline(always)]
    pub fn end_audit(&mut self, audit: Audit) {
        if audit.0 {
            self.close_step();
        }
    }

    #[inline(never)]
    fn open_step(
        &mut self,
        mission: Mission,
        actor: PlayerId,
        target: Option<PlayerId>,
        province: Option<ProvinceId>,
        paid: Option<&Cost>,
    ) -> bool {
        let Some(ledger) = self.log.mission_ledger.as_mut().filter(|_| mission.exists(&self.book.registry))
        else {
            return false;
        };
        if let Some(paid) = paid {
            let account = &mut ledger.accounts[actor][mission.index()];
            account[MissionItem::GoldSpent] += paid.gold;
            account[MissionItem::Price] += paid.gold;
            account[MissionItem::PointsSpent] += paid.spy_points;
        }
        let Some(mut ledger) = self.log.mission_ledger.take_if(|_| paid.is_none() || !mission.takes_turns())
        else {
            return false;
        };
        let target = self.battle.as_ref().map_or(target, |battle| battle.sides_for(actor).1.faction);
        let rivals = self.rivals(actor);
        let victims = match mission {
            Mission::Declared(_) => rivals,
            _ => target.filter(|_| !mission.is_harmless()).map(PlayerSet::only).unwrap_or_default(),
        };
        for faction in victims | PlayerSet::only(actor) {
            ledger.before[faction] = self.assets(faction, mission);
        }
        let (honor, standing) = (self.honor.of(actor), self.opinions_of(actor, rivals));
        let lasting = self.declared.lasting.len();
        ledger.step =
            Some(MissionStep { mission, actor, target, province, victims, honor, rivals, standing, lasting });
        self.log.mission_ledger = Some(ledger);
        true
    }

    #[inline(never)]
    fn close_step(&mut self) {
        use MissionItem::*;

        let Some(mut ledger) = self.log.mission_ledger.take() else { return };
        if let Some(step @ MissionStep { mission, actor, .. }) = &ledger.step {
            let account = &mut ledger.accounts[*actor][mission.index()];
            let (before, after) = (&ledger.before[*actor], &self.assets(*actor, *mission));
            let growth = self.growth(*actor, step, before, after);
            for change in growth.kinds() {
                account[Gain] += greater(change, 0.0);
                account[Price] += greater(-change, 0.0);
            }
            let heads = |assets: &Assets| assets.operatives.values().sum::<u32>();
            account[GoldSpent] += greater(-growth.gold, 0.0);
            account[GoldTaken] += greater(growth.gold, 0.0);
            account[ResearchTaken] += greater(growth.research, 0.0) / self.rules[*actor].research.point_cost;
            account[ProvincesTaken] += f64::from(after.provinces.saturating_sub(before.provinces));
            account[SpiesLost] += f64::from(heads(before).saturating_sub(heads(after)));
            account[HonorLost] += step.honor - self.honor.of(*actor);
            account[StandingLost] += step.standing - self.opinions_of(*actor, step.rivals);
            for victim in step.victims {
                let (before, after) = (&ledger.before[victim], &self.assets(victim, *mission));
                // To its hirer a provincial spy brings only information, but a rival must pay to replace one.
                let informers = rise(before.provincial_spies, after.provincial_spies)
                    * self.rules[victim].espionage.place_spy.entry.cost;
                account[Harm] -=
                    informers + self.growth(victim, step, before, after).kinds().iter().sum::<f64>();
            }
        }
        self.log.mission_ledger = Some(ledger);
    }

    fn opinions_of(&self, subject: PlayerId, holders: PlayerSet) -> f64 {
        holders.map(|holder| self.standing.of(holder, subject)).sum()
    }

    fn assets(&self, faction: PlayerId, mission: Mission) -> Assets {
        let (realm, rules) = (&self.realms[faction], self.rules[faction]);
        let mut assets = Assets {
            gold: self.gold.total(faction),
            research_points: realm.research.points,
            levels: realm.research.levels,
            operatives: realm.staff,
            ..Assets::default()
        };
        realm.operations.iter().for_each(|&Operation { team, .. }| assets.operatives[team.0] += team.1);
        for agent in self.agents[faction].iter().filter(|agent| !agent.turned) {
            assets.operatives[Operative::Spy] += u32::from(agent.professional);
            assets.provincial_spies += u32::from(!agent.professional);
        }
        let mut muster = |troops: Troops, leaders: u32, spies: u32| {
            assets.forces = rules.units.value(troops) + f64::from(leaders) * rules.war.leader.cost;
            assets.operatives[Operative::Spy] += spies;
        };
        if let Some(battle) = &self.battle {
            let side = battle.sides_for(faction).0;
            muster(side.troops + side.aside, side.leaders, side.spies);
        } else if mission.touches_the_map() {
            let (armies, holdings) = (realm.armies.iter().flatten(), &realm.holdings);
            muster(
                self.troops_of(faction),
                armies.clone().count() as u32,
                armies.map(|army| army.spies).sum(),
            );
            // A fort is paid for by the level.
            let mut built = holdings.buildings;
            built[Building::Fort] =
                holdings.provinces.iter().map(|&id| u32::from(self.provinces[id].land.fort)).sum();
            assets.buildings =
                built.iter().map(|(kind, &count)| f64::from(count) * rules.buildings[kind].cost).sum();
            assets.provinces = holdings.provinces.len() as u32;
            // What a built-in mission does to income is in the price of the market or the province.
            if let Mission::Declared(_) = mission {
                (assets.yields, assets.income) = (holdings.yields(), self.truth(faction).gdp(faction));
            }
        }
        assets
    }

    fn growth(&self, faction: PlayerId, step: &MissionStep, before: &Assets, after: &Assets) -> Growth {
        let rules = self.rules[faction];
        let mut points = after.research_points - before.research_points;
        if after.levels != before.levels {
            points += self.points_behind(faction, after) - self.points_behind(faction, before);
        }
        let trained = |kind, cost: f64| rise(before.operatives[kind], after.operatives[kind]) * cost;
        let land = match step.province {
            Some(id) if after.provinces != before.provinces => {
                let inputs = inputs::Land { turn: self.turn.into(), income: self.provinces[id].land.income };
                let formula = &self.rules[step.actor].diplomacy.province_value;
                let value = self.truth(step.actor).facing(step.target).at(id).eval(formula, inputs);
                rise(before.provinces, after.provinces) * value
            }
            _ if after.yields != before.yields => {
                (after.income - before.income) * self.turns_felt(faction, step, after.yields - before.yields)
            }
            _ => 0.0,
        };
        Growth {
            gold: after.gold - before.gold,
            research: points * rules.research.point_cost,
            operatives: trained(Operative::Spy, rules.espionage.spy.cost)
                + trained(Operative::Demolitions, rules.espionage.demolitions.cost)
                + trained(Operative::Inquisitor, rules.espionage.inquisitor.cost),
            forces: after.forces - before.forces,
            buildings: after.buildings - before.buildings,
            land,
        }
    }

    /// The research points that its levels take.
    #[cold]
    fn points_behind(&self, faction: PlayerId, assets: &Assets) -> f64 {
        let (truth, rules) = (self.truth(faction), self.rules[faction]);
        let levels =
            assets.levels.iter().flat_map(|(track, &top)| (1..=top).map(move |level| (track, level)));
        let cost =
            |(track, level): (Track, u8)| truth.alone().look_up(&rules.research.cost[track], level.into());
        levels.map(|level| cost(level).max(0.0)).sum::<f64>() * rules.difficulty.research
    }

    /// How many turns a `change` in what a faction's land yields will last, on average over the effects behind it.
    #[cold]
    fn turns_felt(&self, faction: PlayerId, step: &MissionStep, change: f64) -> f64 {
        let is_its_income = |lasting: &&Lasting| match lasting.quantity {
            Quantity::Faction(owner, FactionWord::Income) => owner == faction,
            Quantity::Province(id, ProvinceWord::Income) => self.owner(id) == Some(faction),
            _ => false,
        };
        let turns_after = |turn: u32| f64::from(self.book.turns.saturating_sub(turn));
        let added = self.declared.lasting.iter().skip(step.lasting).filter(is_its_income);
        let spared: f64 = added.map(|lasting| lasting.change * turns_after(lasting.until.turn)).sum();
        turns_after(self.turn) - spared / change
    }
}

fn rise(before: u32, after: u32) -> f64 {
    f64::from(after) - f64::from(before)
}

#[cfg(test)]
#[test]
fn an_action_is_audited_as_the_mission_that_it_launches() {
    for &kind in ActionKind::ALL {
        let launched = Mission::ALL.iter().find(|mission| mission.actions().any(|action| action == kind));
        assert_eq!(Mission::launched_by(kind).as_ref(), launched, "{kind}");
    }
}
