//! What land, honor, opinion and resources are worth to a player, in gold.

use super::{outlook::Rival, prelude::*};

/// The turns over which it comes to think afresh about a peace that it chose.
const PEACE_PLAN: f64 = 6.0;

impl Valuer<'_> {
    #[inline]
    pub fn rival(&self, rival: PlayerId) -> &Rival {
        &self.outlook.rivals[rival]
    }

    #[inline]
    pub fn gold_price(&self, budget: Budget) -> f64 {
        self.outlook.gold[budget]
    }

    /// All of a cost but its pledge.
    #[inline]
    pub fn price(&self, cost: &Cost) -> f64 {
        let outlook = self.outlook;
        // Most actions are known to cost none of these as they compile, which then leaves no arithmetic.
        let others = [
            (cost.influence, outlook.influence),
            (cost.mana, outlook.mana),
            (cost.spy_points, outlook.spy_point),
        ];
        others.into_iter().fold(cost.gold * outlook.gold[cost.budget], |sum, (amount, price)| {
            if amount == 0.0 { sum } else { sum + amount * price }
        })
    }

    #[inline]
    pub fn land(&self, id: ProvinceId) -> f64 {
        self.weights.land * (self.outlook.victory_value + self.view.land(id).income * self.outlook.horizon)
    }

    pub fn research_point(&self) -> f64 {
        2.0 * self.outlook.future
            * flag(self.view.own().research.levels.values().any(|&level| level < MAX_LEVEL))
    }

    /// The share of the prize that so much honor stands for: next to nothing until victory is in sight.
    #[inline]
    fn glory(&self, honor: f64) -> f64 {
        let progress = (honor / self.view.book().victory.honor).clamp(0.0, 1.15);
        let cubed = progress * progress * progress;
        self.outlook.prize * cubed * cubed
    }

    /// What a deed's honor becomes once the faction's renown is added and a few turns' drift is taken off.
    #[inline]
    fn lasting(&self, faction: PlayerId, change: f64) -> f64 {
        let rules = &self.view.rules_of(faction).honor;
        change * if change > 0.0 { rules.gain_factor } else { 1.0 } / (1.0 + 10.0 * rules.drift)
    }

    /// The prize, if a change in honor puts a faction over the line for as long as it must stay there. Below zero,
    /// if it pulls the faction back.
    #[inline]
    fn clincher(&self, faction: PlayerId, now: f64, change: f64) -> f64 {
        let (rules, victory) = (&self.view.rules_of(faction).honor, &self.view.book().victory);
        let after = now + if change > 0.0 { change * rules.gain_factor + rules.level_jump } else { change };
        if greater(now, after) < victory.honor {
            return 0.0;
        }
        let turns_left =
            victory.honor_turns.saturating_sub(1 + self.view.holdings(faction).turns_at_winning_honor);
        let needed = victory.honor * (1.0 + rules.drift * f64::from(turns_left));
        (flag(after >= needed) - flag(now >= needed)) * self.outlook.prize
    }

    /// A change in its own honor.
    #[inline]
    pub fn honor(&self, change: f64) -> f64 {
        let now = self.view.honor().of(self.view.me);
        let (clincher, change) =
            (self.clincher(self.view.me, now, change), self.lasting(self.view.me, change));
        // A name already lost is cheap to lose further.
        let price =
            if now < 0.0 && self.weights.honor > 0.0 { self.weights.honor / 3.0 } else { self.weights.honor };
        (price + self.outlook.aims.honor) * change
            + self.weights.glory * (self.glory(now + change) - self.glory(now) + 0.3 * clincher)
    }

    /// A change in a rival's honor.
    #[inline]
    pub fn rivals_honor(&self, rival: PlayerId, change: f64) -> f64 {
        let now = self.view.honor().of(rival) + self.view.honor_in_hand(rival);
        0.5 * self.weights.vigilance
            * (self.glory(now)
                - self.glory(now + self.lasting(rival, change))
                - self.clincher(rival, now, change))
            + self.outlook.claims[rival].honor * change
    }

    /// Honor moving from this player to a rival; below zero, the other way.
    #[inline]
    pub fn honor_to(&self, rival: PlayerId, amount: f64) -> f64 {
        if amount == 0.0 { 0.0 } else { self.honor(-amount) + self.rivals_honor(rival, amount) }
    }

    /// A change in a rival's opinion of this player, before band weights.
    #[inline]
    pub fn opinion(&self, rival: PlayerId, change: f64) -> f64 {
        let now = self.view.standing(rival, self.view.me);
        self.rival(rival).favour * (self.view.book().bands.moved(now, change) - now)
    }

    /// The same change in the opinion of each of several.
    pub fn opinions(&self, rivals: PlayerSet, change: f64) -> f64 {
        rivals.map(|rival| self.opinion(rival, change)).sum()
    }

    /// A change in one rival's opinion of another. It matters most where it could cost them an alliance.
    pub fn discord(&self, holder: PlayerId, subject: PlayerId, change: f64) -> f64 {
        let now = self.view.standing(holder, subject);
        let fall = now - self.view.book().bands.moved(now, change);
        fall * self.rival(subject).harm
            * self.view.holdings(subject).income
            * self.outlook.future
            * if now > 10.0 { 0.08 } else { 0.01 }
    }

    /// What it would cost to be at war with a rival: nothing, if it already is.
    pub fn war_cost(&self, rival: PlayerId) -> f64 {
        self.war_burden(rival) + if self.view.status(rival).is_treaty() { self.betrayal(rival) } else { 0.0 }
    }

    /// The same, but for any treaty that it would break.
    pub fn war_burden(&self, rival: PlayerId) -> f64 {
        let (view, weights, province) = (&self.view, self.weights, self.outlook.province);
        if view.status(rival) == Status::War {
            return 0.0;
        }
        let (them, rules) = (self.rival(rival), &view.rules.relations);
        let fronts = (view.pacts().enemies(view.me).size()
            + view.pacts().allies(rival).without(view.me).size()) as f64;
        // A rival that is at war with others has only part of its army to spare.
        let strength = them.strength / (1.0 + 0.5 * view.pacts().enemies(rival).size() as f64);
        let fear =
            weights.caution * province * self.outlook.future * (0.4 * strength * strength + 0.3 * fronts);
        let affection = weights.friendship * province * 0.005 * view.standing(view.me, rival).max(0.0);
        let goodwill = them.favour * (view.standing(rival, view.me) - rules.attacked).max(0.0) * 0.5;
        // Betrayal counts the step to neutrality.
        let aim = self.pact_aim(rival, Status::War) - self.pact_aim(rival, Status::Neutral);
        fear + affection + goodwill - aim
    }

    /// What it would cost to break its treaty with a rival.
    pub fn betrayal(&self, rival: PlayerId) -> f64 {
        let (view, rules) = (&self.view, &self.view.rules.relations);
        let pact = view.pacts().between(view.me, rival);
        let scandal = if pact.status.is_allied() { rules.broken_alliance } else { rules.broken_peace };
        let honor = view.forfeiture(rival, pact.all_earned());
        let planned = self.outlook.chose_peace[rival]
            .map_or(0.0, |turn| 1.0 - f64::from(view.turn() - turn) / PEACE_PLAN);
        self.weights.fidelity * self.outlook.province * 0.6
            + planned.max(0.0) * (4.0 * self.outlook.province + 0.1 * self.outlook.prize)
            - self.honor(-honor)
            - self.opinions(view.rivals(), -scandal.mean())
            - self.pact_aim(rival, Status::Neutral)
            - self.aim(FactionWord::BrokenTreaties, 1.0)
    }
}
