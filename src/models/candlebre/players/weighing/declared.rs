//! What the rules that are data are worth, read from their effects.

use super::{prelude::*, replies::USUAL_HONOR};

/// How many provinces that meet an action's requirements it looks into.
const PROVINCES_WEIGHED: usize = 2;

impl Valued for Enact {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, cast) = (&valuer.view, self.cast(valuer.view.me));
        let Some(rule) = view.declared_rules(view.me).action(self.action) else { return Stakes::gain(0.0) };
        let is_in_time = flag(rule.turns().mean() <= valuer.outlook.horizon);
        let (mut anyway, mut failure) =
            (valuer.effects(&rule.price, cast), valuer.effects(&rule.failure, cast));
        let mut odds = 1.0;
        match (self.action.sort, self.rival) {
            (ActionSort::Mission, rival) => {
                let traced = Chance::percent(self.scene(view).value(&rule.traced)).fraction();
                failure +=
                    traced * (valuer.effects(&rule.caught, cast) - valuer.operative_worth(Operative::Spy));
                anyway -= rule.turns().mean() * view.rules.espionage.spy.upkeep;
                anyway += rival
                    .filter(|_| view.has_no_alibi())
                    .map_or(0.0, |rival| valuer.honor_to(rival, view.loss_without_alibi()));
            }
            (ActionSort::Letter, Some(to)) => {
                odds = valuer.consent(to, || {
                    valuer.their_gain(&rule.success, cast, to) - valuer.their_gain(&rule.failure, cast, to)
                });
            }
            _ => {}
        }
        Stakes {
            gain: anyway + is_in_time * valuer.effects(&rule.success, cast),
            loss: -anyway - is_in_time * failure,
            odds,
        }
    }
}

/// One number's expected change, and the turns that it lasts if it wears off.
#[derive(Clone, Copy)]
struct Shift {
    quantity: Quantity,
    delta: f64,
    turns: Option<f64>,
}

impl Valuer<'_> {
    /// Each effect is judged on the game as it stands.
    #[inline(never)]
    pub fn effects(&self, effects: &Effects, cast: Cast) -> f64 {
        self.add_up(effects, cast, |shift| self.shift_worth(shift), |verb| self.verb_worth(verb, cast))
    }

    /// What agreeing to a rival's letter is worth, against refusing it.
    pub fn consent_gain(&self, from: PlayerId, order: &Enact) -> f64 {
        let (rule, cast) = (self.view.declared_rules(from).action(order.action), order.cast(from));
        rule.map_or(0.0, |rule| self.effects(&rule.success, cast) - self.effects(&rule.failure, cast))
    }

    /// What they are thought to be worth to a rival.
    fn their_gain(&self, effects: &Effects, cast: Cast, rival: PlayerId) -> f64 {
        let grudge = self.rival(rival).grudge;
        let share = |whose| if whose == rival { 1.0 } else { -grudge * flag(whose == self.view.me) };
        let shift = |shift| self.worth_to_owner(shift).map_or(0.0, |(whose, worth)| share(whose) * worth);
        let land = cast.province.map_or(0.0, |id| self.land(id));
        self.add_up(effects, cast, shift, |verb| match verb {
            VerbWord::MakePeace => self.their_peace_gain(rival),
            VerbWord::MakeAlliance => self.alliance_gain(rival),
            VerbWord::DeclareWar | VerbWord::BreakTreaty => -self.their_peace_gain(rival),
            VerbWord::CedeProvince => land,
            VerbWord::TakeProvince | VerbWord::FreeProvince => -land,
        })
    }

    fn add_up(
        &self,
        effects: &Effects,
        cast: Cast,
        shift: impl Fn(Shift) -> f64,
        verb: impl Fn(VerbWord) -> f64,
    ) -> f64 {
        let scene = self.view.scene(cast);
        let worth = |effect: &Effect| match &effect.what {
            What::Verb(word) => verb(*word),
            What::Change(change) => {
                let low = scene.value(&change.amount);
                let amount = change.up_to.as_ref().map_or(low, |high| (low + scene.value(high)) / 2.0);
                let turns = effect.turns.as_ref().map(|turns| scene.value(turns).max(0.0));
                let each = |quantity| {
                    shift(Shift {
                        quantity,
                        delta: change.delta(amount, || self.view.quantity(quantity)),
                        turns,
                    })
                };
                scene.quantities(change.noun).map(each).sum()
            }
        };
        effects.0.iter().map(worth).sum()
    }

    /// The share of the turns that it cares about for which a change lasts.
    fn share_of_horizon(&self, turns: Option<f64>) -> f64 {
        turns.map_or(1.0, |turns| (turns / self.outlook.horizon.max(1.0)).min(1.0))
    }

    fn shift_worth(&self, shift: Shift) -> f64 {
        let (me, Shift { quantity, delta, turns }) = (self.view.me, shift);
        let lasts = self.share_of_horizon(turns);
        match quantity {
            Quantity::Faction(faction, FactionWord::Honor) if faction == me => lasts * self.honor(delta),
            Quantity::Faction(faction, FactionWord::Honor) => lasts * self.rivals_honor(faction, delta),
            Quantity::Standing { holder, .. } | Quantity::Regard { holder, .. } if holder == me => 0.0,
            Quantity::Standing { holder, subject } if subject == me => lasts * self.opinion(holder, delta),
            Quantity::Standing { holder, subject } => lasts * self.discord(holder, subject, delta),
            // Both count alike in most formulas of acceptance.
            Quantity::Regard { holder, subject } => {
                lasts * flag(subject == me) * self.rival(holder).favour * delta
            }
            _ => {
                let aim = match quantity {
                    Quantity::Faction(faction, word) => lasts * self.aim_unpriced(faction, word, delta),
                    _ => 0.0,
                };
                let share = |whose| if whose == me { 1.0 } else { -self.rival(whose).harm };
                aim + self.worth_to_owner(shift).map_or(0.0, |(whose, worth)| share(whose) * worth)
            }
        }
    }

    /// Whose number it is, and what the change is worth to them. A rival is taken to value things as this player does.
    fn worth_to_owner(&self, Shift { quantity, delta, turns }: Shift) -> Option<(PlayerId, f64)> {
        use FactionWord::*;

        let (view, outlook) = (&self.view, self.outlook);
        let whose = match quantity {
            Quantity::Faction(faction, _) => faction,
            Quantity::Province(id, _) => view.land(id).owner?,
            Quantity::Standing { .. } | Quantity::Regard { .. } => return None,
        };
        // Nothing but honor falls below zero.
        let can_run_out = delta < 0.0 && quantity != Quantity::Faction(whose, Honor);
        let delta = if can_run_out { delta.max(-view.quantity(quantity)) } else { delta };
        let coin = |budget| if whose == view.me { self.gold_price(budget) } else { 1.0 };
        let unit = 1.5 * view.rules_of(whose).units[Unit::Infantry].cost + outlook.aims.unit;
        let worth = match quantity {
            Quantity::Faction(_, Honor) => delta * USUAL_HONOR,
            Quantity::Faction(_, Income) | Quantity::Province(_, ProvinceWord::Income) => {
                delta * outlook.horizon
            }
            Quantity::Faction(_, Gold | InfraGold) => delta * coin(Budget::Infrastructure),
            Quantity::Faction(_, MilitaryGold) => delta * coin(Budget::Military),
            Quantity::Faction(_, Influence) => delta * outlook.influence,
            Quantity::Faction(_, Mana) => delta * outlook.mana,
            Quantity::Faction(_, SpyPoints) => delta * outlook.spy_point,
            Quantity::Faction(_, Research) => delta * self.research_point(),
            Quantity::Faction(_, Spies) => delta * self.operative_worth(Operative::Spy),
            Quantity::Faction(_, Units) | Quantity::Province(_, ProvinceWord::Units) => delta * unit,
            Quantity::Faction(_, word) => {
                let (track, room) = (word.track()?, f64::from(MAX_LEVEL) - view.quantity(quantity));
                delta.min(room) * view.research_cost(whose, track) * 2.0 * outlook.future
            }
            Quantity::Province(id, ProvinceWord::Loyalty) => {
                -self.added_unrest(whose, id, delta) * self.land(id)
            }
            Quantity::Province(id, _) => {
                let buildings = &view.rules_of(whose).buildings;
                let room = f64::from(buildings.max_fort.saturating_sub(view.land(id).fort));
                delta.min(room) * buildings[Building::Fort].cost * outlook.future
            }
            _ => 0.0,
        };
        Some((whose, self.share_of_horizon(turns) * worth))
    }

    fn verb_worth(&self, verb: VerbWord, cast: Cast) -> f64 {
        let (view, me) = (&self.view, self.view.me);
        let other = if cast.me == me { cast.rival } else { Some(cast.me).filter(|_| cast.rival == Some(me)) };
        let status = other.map(|other| view.status(other));
        let share = |whose: Option<PlayerId>| {
            whose.map_or(0.0, |whose| if whose == me { 1.0 } else { -self.rival(whose).harm })
        };
        let handed_to = |to: Option<PlayerId>| {
            let Some(id) = cast.province else { return 0.0 };
            let from = view.land(id).owner;
            let is_last = from.is_some_and(|from| view.holdings(from).provinces.len() == 1);
            flag(!is_last) * (share(to) - share(from)) * self.land(id)
        };
        match (verb, other) {
            (VerbWord::TakeProvince, _) => handed_to(Some(cast.me)),
            (VerbWord::CedeProvince, _) => handed_to(cast.rival),
            (VerbWord::FreeProvince, _) => handed_to(None),
            (VerbWord::DeclareWar, Some(other)) if cast.me == me => -self.war_cost(other),
            (VerbWord::DeclareWar, Some(other)) => -self.war_burden(other),
            (VerbWord::BreakTreaty, Some(other)) if status.is_some_and(Status::is_treaty) => {
                if cast.me == me { -self.betrayal(other) } else { -self.peace_gain(other) }
            }
            (VerbWord::MakePeace, Some(other)) if !status.is_some_and(Status::is_treaty) => {
                self.peace_gain(other)
            }
            (VerbWord::MakeAlliance, Some(other)) if !status.is_some_and(Status::is_allied) => {
                self.alliance_gain(other)
            }
            _ => 0.0,
        }
    }

    /// What its first spy is worth for the scenario's own missions: two goes at the best one.
    #[inline(never)]
    pub fn declared_missions_gain(&self) -> f64 {
        let Some(rival) = self.view.rivals().in_rotation_after(self.view.me, self.view.turn() as usize)
        else {
            return 0.0;
        };
        let missions = self.view.declared_rules(self.view.me).actions.iter().flatten();
        let worth = |rule: &ActionRule| {
            let order = self.aimed(rule, rival, 0).next()?;
            let is_open = !self.view.forbidden(order.kind()) && order.scene(&self.view).holds(&rule.requires);
            is_open.then(|| self.appraise(&order.into()).0.worth)
        };
        2.0 * missions
            .filter(|rule| rule.id.sort == ActionSort::Mission)
            .filter_map(worth)
            .fold(0.0, f64::max)
    }

    /// An action against a rival, at each province that it could be aimed at, from a place in their list.
    fn aimed<'r>(
        &'r self,
        rule: &'r ActionRule,
        rival: PlayerId,
        first: usize,
    ) -> impl Iterator<Item = Enact> + 'r {
        let owner = if rule.aim == Aim::Province { rival } else { self.view.me };
        let (is_placed, held) =
            (matches!(rule.aim, Aim::Province | Aim::OwnProvince), &self.view.holdings(owner).provinces);
        (0..if is_placed { held.len() } else { 1 }).map(move |step| Enact {
            action: rule.id,
            rival: Some(rival).filter(|_| rule.has_rival()),
            province: is_placed.then(|| held[(first + step) % held.len()]),
        })
    }
}

impl Decision<'_> {
    #[inline]
    pub fn declared(&mut self, sort: ActionSort, rival: PlayerId) {
        let view = self.view;
        for rule in view.declared_rules(view.me).actions.iter().flatten() {
            if rule.id.sort == sort && rule.is_at_hand(&view) && !view.forbidden(rule.id.kind) {
                self.consider_declared(rule.id, |this| this.weigh_declared(rule, rival));
            }
        }
    }

    #[inline(never)]
    fn weigh_declared(&mut self, rule: &ActionRule, rival: PlayerId) {
        let valuer: Valuer = **self;
        let depends_on_place =
            rule.requires.words().iter().any(|&word| matches!(Noun::of(word), Noun::Province(_)));
        let (mut weighed, first) = (0, self.spread(MAX_PROVINCES, 0));
        for order in valuer.aimed(rule, rival, first) {
            if order.allowed(&valuer.view) {
                if let Some(cost) = valuer.view.afford(&order) {
                    self.rate(order, &cost, order.stakes(&valuer), |view| {
                        order.chance(view).unwrap_or(Chance::SURE)
                    });
                }
                weighed += 1;
            }
            if weighed == PROVINCES_WEIGHED || weighed == 0 && !depends_on_place {
                return;
            }
        }
    }
}
