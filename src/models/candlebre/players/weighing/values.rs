//! What land, honor, opinion and resources are worth to a player, in gold.

use super::{outlook::Rival, prelude::*};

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

    /// A change in its own honor.
    #[inline]
    pub fn honor(&self, change: f64) -> f64 {
        let (now, change) = (self.view.honor().of(self.view.me), self.lasting(self.view.me, change));
        // A name already lost is cheap to lose further.
        let price =
            if now < 0.0 && self.weights.honor > 0.0 { self.weights.honor / 3.0 } else { self.weights.honor };
        price * change + self.weights.glory * (self.glory(now + change) - self.glory(now))
    }

    /// A change in a rival's honor.
    #[inline]
    pub fn rivals_honor(&self, rival: PlayerId, change: f64) -> f64 {
        let now = self.view.honor().of(rival) + self.view.honor_in_hand(rival);
        0.5 * self.weights.vigilance * (self.glory(now) - self.glory(now + self.lasting(rival, change)))
    }

    /// Honor moving from this player to a rival; below zero, the other way.
    #[inline]
    pub fn honor_to(&self, rival: PlayerId, amount: f64) -> f64 {
        self.honor(-amount) + self.rivals_honor(rival, amount)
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
        let (view, weights, province) = (&self.view, self.weights, self.outlook.province);
        let pact = view.pacts().between(view.me, rival);
        if pact.status == Status::War {
            return 0.0;
        }
        let (them, rules) = (self.rival(rival), &view.rules.relations);
        let fronts = (view.pacts().enemies(view.me).size()
            + view.pacts().allies(rival).without(view.me).size()) as f64;
        let fear = weights.caution
            * province
            * self.outlook.future
            * (0.4 * them.strength * them.strength + 0.3 * fronts);
        let affection = weights.friendship * province * 0.005 * view.standing(view.me, rival).max(0.0);
        let goodwill = them.favour * (view.standing(rival, view.me) - rules.attacked).max(0.0) * 0.5;
        fear + affection + goodwill + if pact.status.is_treaty() { self.betrayal(rival) } else { 0.0 }
    }

    /// What it would cost to break its treaty with a rival.
    pub fn betrayal(&self, rival: PlayerId) -> f64 {
        let (view, rules) = (&self.view, &self.view.rules.relations);
        let pact = view.pacts().between(view.me, rival);
        let scandal = if pact.status.is_allied() { rules.broken_alliance } else { rules.broken_peace };
        let honor = view.rules.honor.broken_treaty.eval(inputs::Earned { earned: pact.earned });
        self.weights.fidelity * self.outlook.province * 0.6
            - self.honor(-honor)
            - self.opinions(view.rivals(), -scandal.mean())
    }
}
