//! What a faction gains and owes at the start of its turn.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// All that a faction makes by itself. What pacts bring it is left out, or partners would feed on each other.
    pub fn gdp(&self, faction: PlayerId) -> f64 {
        let (land, infrastructure) =
            (self.holdings(faction).yields(), self.level_of(faction, Track::Infrastructure).into());
        self.scene_of(faction)
            .eval(&self.rules_of(faction).economy.income, inputs::Revenue { land, infrastructure })
            .max(0.0)
    }

    /// Income from its provinces, trading partners and vassals.
    pub fn revenue(&self) -> f64 {
        let rules = self.rules;
        if self.pacts().allies(self.me).is_empty() {
            return self.gdp(self.me);
        }
        let yields = |factions: PlayerSet| factions.map(|other| self.gdp(other)).sum::<f64>();
        self.gdp(self.me)
            + rules.diplomacy.tariffs.share * yields(self.pacts().partners(self.me, Arrangement::Tariffs))
            + rules.diplomacy.favored_partner.share
                * yields(self.pacts().partners(self.me, Arrangement::FavoredPartner))
            + rules.diplomacy.vassal.share * yields(self.pacts().vassals(self.me))
    }

    /// What falls due from the military budget each turn.
    pub fn upkeep(&self, army: Troops) -> f64 {
        let (rules, own) = (self.rules, self.own());
        let spying = &rules.espionage;
        let leaders = own.armies.iter().flatten();
        let professionals = own.staff[Operative::Spy]
            + leaders.clone().map(|army| army.spies).sum::<u32>()
            + own.operations.iter().map(|operation| operation.away(Operative::Spy)).sum::<u32>();
        let agents = self
            .agents()
            .map(|(_, professional)| if professional { spying.spy.upkeep } else { spying.place_spy.upkeep });
        let captives: u32 = self.rivals().map(|rival| self.captives(self.me, rival).heads()).sum();
        f64::from(army.count()) * rules.units.upkeep
            + leaders.count() as f64 * rules.war.leader.upkeep
            + f64::from(captives) * rules.war.captives.upkeep
            + f64::from(professionals) * spying.spy.upkeep
            + agents.sum::<f64>()
            + f64::from(own.staff[Operative::Demolitions]) * spying.demolitions.upkeep
            + f64::from(own.holdings.buildings[Building::SpyCell]) * spying.spy_cell.upkeep
    }
}

impl Game<'_> {
    pub fn collect_income(&mut self, faction: PlayerId) {
        let rules = self.rules[faction];
        let revenue = self.truth(faction).revenue();
        self.realms[faction].accounts.revenue = revenue;
        let military_share = self.pay_for_standing_order(faction);
        self.earn_split(faction, revenue, military_share);
        self.pay_titles(faction);
        let realm = &mut self.realms[faction];
        realm.influence += output(rules, &realm.holdings, Building::HOLY);
        realm.mana += output(rules, &realm.holdings, &[Building::MageTower]);
        let earned = output(rules, &realm.holdings, Building::DENS);
        let pooled = (realm.spy_points + earned).min(rules.espionage.points_cap);
        realm.spy_points = if rules.espionage.points_carry_over { pooled.max(earned) } else { earned };
    }

    pub fn earn_split(&mut self, faction: PlayerId, gold: f64, military_share: f64) {
        let military = gold * military_share;
        self.gold.earn(faction, Budget::Military, military);
        self.gold.earn(faction, Budget::Infrastructure, gold - military);
    }

    /// Unpaid units desert, and unpaid agreements break.
    pub fn pay_upkeep(&mut self, faction: PlayerId) {
        let army = self.troops_of(faction);
        let due = self.view(faction).upkeep(army);
        let accounts = &mut self.realms[faction].accounts;
        (accounts.troops, accounts.upkeep) = (army, due);
        let paid = self.gold.spend(faction, Budget::Military, due);
        if paid < due {
            self.desert(faction, 1.0 - paid / due);
        }
        self.keep_inquisitors(faction);
        let rules = &self.rules[faction].diplomacy;
        for ally in self.pacts.allies(faction) {
            let due =
                rules.alliance.upkeep + flag(self.pacts.vassals(faction).has(ally)) * rules.vassal.upkeep;
            if self.gold.spend(faction, Budget::Infrastructure, due) < due {
                self.break_treaty(faction, ally);
            }
        }
        self.pay_instalments(faction);
    }

    fn desert(&mut self, faction: PlayerId, unpaid: f64) {
        let leaving = |count: u32| (f64::from(count) * unpaid).ceil() as u32;
        let mut deserters = 0;
        for &unit in Unit::ALL {
            deserters += self.take_troops(faction, unit, leaving(self.troops_of(faction)[unit]));
        }
        for kind in [Operative::Spy, Operative::Demolitions] {
            let idle = &mut self.realms[faction].staff[kind];
            *idle -= leaving(*idle);
        }
        for _ in 0..leaving(self.agents[faction].len() as u32) {
            self.remove_agent(faction, 0);
        }
        self.note(|| GameEvent::Desertion { faction, deserters });
    }
}
