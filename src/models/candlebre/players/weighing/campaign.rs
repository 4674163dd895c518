//! Where an army goes, and what it attacks.

use arrayvec::ArrayVec;

use super::{Situation, prelude::*};

/// An army looks no further than this many friendly provinces, which keeps large maps cheap.
const REACH: usize = 16;

/// A friendly province, and how the army would get there.
#[derive(Clone, Copy)]
struct Stop {
    id: ProvinceId,
    route: Route,
}

/// A search outward through friendly land, nearest first.
struct Search {
    stops: ArrayVec<Stop, REACH>,
    seen: [u64; MAX_PROVINCES / 64],
}

impl Search {
    #[inline(always)]
    fn new() -> Self {
        Self { stops: ArrayVec::new(), seen: [0; MAX_PROVINCES / 64] }
    }

    #[inline(always)]
    fn start_at(&mut self, start: Stop) {
        self.stops.push(start);
        self.is_new(start.id);
    }

    #[inline(always)]
    fn is_new(&mut self, id: ProvinceId) -> bool {
        let (word, bit) = (&mut self.seen[id.index() / 64 % (MAX_PROVINCES / 64)], 1 << (id.index() % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Adds the stops beyond this one, and hands over each foreign province that is first reached from it.
    #[inline(always)]
    fn widen(&mut self, view: &View, stop: Stop, mut foreign: impl FnMut(ProvinceId)) {
        for &next in view.map().neighbours(stop.id) {
            if !self.is_new(next) {
                continue;
            }
            if view.may_enter(next) && !self.stops.is_full() {
                self.stops.push(Stop { id: next, route: stop.route.then(next) });
            }
            if view.land(next).owner != Some(view.me) {
                foreign(next);
            }
        }
    }
}

/// What stays the same for every target of one army.
struct Expedition<'a> {
    id: ArmyId,
    army: &'a Army,
    troops: Troops,
    might: f64,
    value: f64,
    keep: u32,
    /// The province that it has agreed with an ally to attack.
    plan: Option<ProvinceId>,
    /// What an attack on each rival is worth besides the battle, once it has been worked out.
    politics: ByPlayer<Option<f64>>,
}

impl Expedition<'_> {
    fn march(&self, to: Stop) -> March {
        March {
            army: self.id,
            route: Route { steps: to.route.steps.min(self.army.moves), ..to.route },
            keep: self.keep,
        }
    }
}

/// A province that could be attacked from some stop.
struct Target {
    province: ProvinceId,
    prize: f64,
    politics: f64,
    patience: f64,
}

/// How a battle for a province looks. Amounts are in gold.
struct Fight {
    defenders: Troops,
    odds: f64,
    /// Its own troops, those of them that a victory would cost, and the harm that it could do.
    blood: f64,
    toll: f64,
    spoils: f64,
}

impl Target {
    #[inline(always)]
    fn stakes(&self, fight: &Fight, honor: f64) -> Stakes {
        let &Self { prize, politics, patience, .. } = self;
        let gain = prize + honor + 0.65 * fight.spoils - fight.toll;
        let loss = 0.9 * fight.blood - honor + 0.1 * prize;
        Stakes { gain: (gain + politics) * patience, loss: (loss - politics) * patience, odds: fight.odds }
    }
}

/// The chance that the side with `ratio` times the other's might wins. Sure counts make it a steeper curve.
pub fn battle_odds(ratio: f64, sure: bool) -> f64 {
    let edge = 1.05 / greater(ratio, 0.01);
    let fourth = (edge * edge) * (edge * edge);
    1.0 / (1.0 + if sure { fourth * fourth } else { fourth * edge })
}

/// What is left of a gain that lies so many steps away.
fn patience(steps: u8) -> f64 {
    1.0 / (1.0 + 0.25 * f64::from(steps))
}

impl Valued for Attack {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let stakes = valuer.expedition(self.army, self.keep).and_then(|mut expedition| {
            let here = Stop { id: expedition.army.at, route: Route::default() };
            let target = valuer.target(&mut expedition, here, self.province)?;
            Some(valuer.attack_stakes(&expedition, &target))
        });
        stakes.unwrap_or(Stakes::gain(0.0))
    }
}

/// The attack that the joined force could make, less the one that the other army gives up.
impl Valued for JoinArmies {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let keep = valuer.garrison_size();
        let (Some(army), Some(mut other)) =
            (valuer.expedition(self.army, keep), valuer.expedition(self.other, keep))
        else {
            return Stakes::gain(0.0);
        };
        let mut joined = valuer.with_troops(self.army, army.army, army.troops + other.army.troops, keep);
        let idleness = 0.05 * valuer.outlook.province * valuer.outlook.future;
        Stakes::gain(
            valuer.best_assault(&mut joined, |_| true) - valuer.best_assault(&mut other, |_| true) - idleness,
        )
    }
}

/// The best attack that it leads to or, with none worth making, the better post.
impl Valued for March {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, Some(mut expedition)) = (&valuer.view, valuer.expedition(self.army, self.keep)) else {
            return Stakes::gain(0.0);
        };
        let end = Stop { id: self.route.destination(), route: self.route };
        let (mut search, mut next, mut best) = (Search::new(), 0, Stakes::gain(0.0));
        search.start_at(end);
        while let Some(&stop) = search.stops.get(next) {
            next += 1;
            search.widen(view, stop, |province| {
                let target =
                    valuer.target(&mut expedition, stop, province).filter(|_| view.may_attack(province));
                let stakes = target.map(|target| valuer.attack_stakes(&expedition, &target));
                best = stakes.filter(|stakes| stakes.expected() > best.expected()).unwrap_or(best);
            });
        }
        if best.expected() > 0.0 {
            best
        } else {
            Stakes::gain(valuer.better_post(&expedition, valuer.post(&expedition, expedition.army.at), end))
        }
    }
}

impl<'a> Valuer<'a> {
    fn expedition(&self, id: ArmyId, keep: u32) -> Option<Expedition<'a>> {
        Some(self.with_troops(id, self.view.army(id)?, self.view.marching(id, keep), keep))
    }

    #[inline(always)]
    fn with_troops(&self, id: ArmyId, army: &'a Army, troops: Troops, keep: u32) -> Expedition<'a> {
        let view = &self.view;
        let might = Force { led: true, ..view.force(Some(view.me), troops) }.might();
        let plan = view.promises().find_map(|promise| match promise.duty {
            Duty::Assault(province) if promise.by == view.me => Some(province),
            _ => None,
        });
        Expedition {
            id,
            army,
            troops,
            might,
            value: view.rules.units.value(troops),
            keep,
            plan,
            politics: ByPlayer::default(),
        }
    }

    /// The worth of the best attack that an army could make from where it stands, or 0.
    fn best_assault(&self, expedition: &mut Expedition, is_wanted: impl Fn(ProvinceId) -> bool) -> f64 {
        let here = Stop { id: expedition.army.at, route: Route::default() };
        let near = self.view.map().neighbours(here.id).iter().copied();
        let worth = |province| {
            let target = self.target(expedition, here, province)?;
            Some(self.attack_stakes(expedition, &target).expected())
        };
        near.filter(|&id| is_wanted(id) && self.view.may_attack(id)).filter_map(worth).fold(0.0, f64::max)
    }

    /// The best attack on a rival that its armies stand ready to make, were there no treaty to break.
    pub fn best_attack_on(&self, rival: PlayerId) -> f64 {
        let view = &self.view;
        let is_near = |&id: &ArmyId| view.army(id).is_some_and(|army| view.land(army.at).borders.has(rival));
        let worth = |mut expedition: Expedition| {
            expedition.politics[rival] = Some(-self.war_burden(rival));
            self.best_assault(&mut expedition, |id| view.land(id).owner == Some(rival))
        };
        let expeditions =
            ArmyId::all(view.me).filter(is_near).filter_map(|id| self.expedition(id, self.garrison_size()));
        expeditions.map(worth).fold(0.0, f64::max)
    }

    #[inline(always)]
    fn target(&self, expedition: &mut Expedition, from: Stop, province: ProvinceId) -> Option<Target> {
        let (view, victim) = (&self.view, self.view.land(province).owner);
        if victim == Some(view.me) || victim.is_some() && victim == view.land(from.id).owner {
            return None;
        }
        let politics = victim
            .map_or(0.0, |victim| *expedition.politics[victim].get_or_insert_with(|| self.politics(victim)));
        let eagerness =
            victim.map_or(1.0, |victim| self.weights.aggression * (1.0 + self.rival(victim).harm));
        let pledged = 1.0 + flag(expedition.plan == Some(province));
        Some(Target {
            province,
            prize: self.land(province) * eagerness * pledged,
            politics,
            patience: patience(from.route.steps),
        })
    }

    #[inline]
    fn attack_stakes(&self, expedition: &Expedition, target: &Target) -> Stakes {
        let fight = self.size_up_fight(expedition, target.province);
        target.stakes(&fight, self.fight_honor(expedition, target.province, &fight))
    }

    fn size_up_fight(&self, expedition: &Expedition, province: ProvinceId) -> Fight {
        let (view, land) = (&self.view, self.view.land(province));
        let defenders = view.troops_in(province);
        let defence =
            Force { led: view.sees_army_in(province), fort: land.fort, ..view.force(land.owner, defenders) };
        let ratio = expedition.might / greater(defence.might(), 0.01);
        let blood = self.weights.caution * expedition.value * lesser(self.outlook.horizon / 10.0, 1.0);
        let spoils =
            land.owner.map_or(0.0, |victim| self.rival(victim).harm * defence.rules.units.value(defenders));
        // A winner loses about 0.375 / ratio² of its units by the time the loser is down to half.
        let toll = blood * (0.375 / (ratio * ratio)).min(0.5);
        Fight { defenders, odds: battle_odds(ratio, view.watches(province)), blood, toll, spoils }
    }

    #[inline]
    fn fight_honor(&self, expedition: &Expedition, province: ProvinceId, fight: &Fight) -> f64 {
        self.view.land(province).owner.map_or(0.0, |victim| {
            self.honor_to(
                victim,
                self.view.combat_honor(expedition.troops, victim, fight.defenders, province),
            )
        })
    }

    /// What attacking a rival does to its wars, friendships and promises.
    fn politics(&self, victim: PlayerId) -> f64 {
        let (view, rules) = (&self.view, &self.view.rules.relations);
        let word = |duty| match duty {
            Duty::Attack(target) => flag(target == victim),
            Duty::Spare(target) => -flag(target == victim),
            Duty::Pay { .. } | Duty::Assault(_) => 0.0,
        };
        let promised: f64 =
            view.promises().filter(|promise| promise.by == view.me).map(|promise| word(promise.duty)).sum();
        let sanctity = view.rules_of(victim).honor.sanctity;
        promised * self.weights.fidelity * 0.3 * self.outlook.province - self.war_cost(victim)
            + if sanctity == 0.0 { 0.0 } else { self.honor(-sanctity) }
            + self.opinions(view.pacts().allies(victim).without(view.me), -rules.ally_attacked.mean())
            + self.opinions(view.pacts().enemies(victim).without(view.me), rules.enemy_attacked.mean())
    }

    /// How good a province is to wait in: its own, on the most dangerous border, where it can recruit or join
    /// a senior army.
    #[inline]
    fn post(&self, expedition: &Expedition, id: ProvinceId) -> f64 {
        let (view, land) = (&self.view, self.view.land(id));
        let Some(province) = view.own_province(id) else { return -1.0 };
        let danger =
            land.borders.without(view.me).map(|rival| 0.05 + self.rival(rival).danger).fold(0.0, f64::max);
        danger
            + flag(land.loyalty >= view.rules.loyalty.levy)
            + 0.02 * f64::from(province.garrison.count().saturating_sub(expedition.keep))
            + 0.1 * flag(land.buildings.has(Building::Barracks))
            + 0.3
                * flag(
                    danger > 0.0
                        && province
                            .armies
                            .into_iter()
                            .any(|army| army.faction == view.me && army.slot() < expedition.id.slot()),
                )
    }

    /// What it gains by leaving a post as good as `present` for another.
    #[inline]
    fn better_post(&self, expedition: &Expedition, present: f64, to: Stop) -> f64 {
        100.0 * (self.post(expedition, to.id) - present - 0.1) / f64::from(to.route.steps)
    }
}

impl<'a> Decision<'a> {
    /// An expedition that knows what earlier ones found out about its rivals, if that still holds.
    #[inline(always)]
    fn set_out(&mut self, id: ArmyId) -> Option<Expedition<'a>> {
        let (army, keep) = (self.view.army(id)?, self.garrison_size());
        let mut expedition = self.with_troops(id, army, self.view.marching(id, keep), keep);
        if self.keeps_politics() {
            expedition.politics = self.plans.politics;
        }
        Some(expedition)
    }

    fn keeps_politics(&self) -> bool {
        self.is_brisk() && self.plans.situation == Situation::of(&self.view)
    }

    #[inline(never)]
    pub fn assault(&mut self, id: ArmyId) {
        let Some(mut expedition) = self.set_out(id) else { return };
        let here = Stop { id: expedition.army.at, route: Route::default() };
        for &target in self.view.map().neighbours(here.id) {
            if self.view.land(target).owner != Some(self.view.me) {
                self.strike(&mut expedition, here, target);
            }
        }
        self.join_forces(id, here.id);
    }

    fn join_forces(&mut self, army: ArmyId, at: ProvinceId) {
        let company = self.view.own_province(at).map(|province| province.armies).unwrap_or_default();
        company.filter(|&other| other != army).for_each(|other| self.weigh_one(JoinArmies { army, other }));
    }

    /// An army that found nothing to do looks again every few turns.
    pub fn campaign(&mut self, id: ArmyId) {
        let idle = |army: &Army| army.busy_until + 1 < self.view.turn() && !self.is_due(4, id.slot());
        if self.view.army(id).is_some_and(|army| !idle(army)) {
            self.search(id);
        }
    }

    #[inline(never)]
    fn search(&mut self, id: ArmyId) {
        let (view, Some(mut expedition)) = (self.view, self.set_out(id)) else {
            return;
        };
        let mut search = Search::new();
        search.start_at(Stop { id: expedition.army.at, route: Route::default() });
        let mut next = 0;
        let best_prize = 1.2 * self.outlook.province * self.weights.aggression.max(1.0);
        while let Some(&stop) = search.stops.get(next) {
            next += 1;
            // Nothing further off can beat what it has found.
            if self.best.is_some() && !self.could_win(best_prize * patience(stop.route.steps)) {
                break;
            }
            search.widen(&view, stop, |province| self.strike(&mut expedition, stop, province));
        }
        if self.keeps_politics() {
            self.plans.politics = expedition.politics;
        }
        self.join_forces(id, expedition.army.at);
        if self.best.is_none() {
            let present = self.post(&expedition, expedition.army.at);
            for &stop in &search.stops[1..] {
                let better = self.better_post(&expedition, present, stop);
                if self.could_win(better) {
                    self.weigh_as(expedition.march(stop), |_| Stakes::gain(better));
                }
            }
        }
    }

    /// Weighs an attack on a province, or the march that leads to it.
    #[inline]
    fn strike(&mut self, expedition: &mut Expedition, from: Stop, province: ProvinceId) {
        let Some(target) = self.target(expedition, from, province) else { return };
        if !self.could_win((target.prize + target.politics) * target.patience)
            || !self.view.may_attack(province)
        {
            return;
        }
        let fight = self.size_up_fight(expedition, province);
        // Honor is costly to weigh, and seldom makes an attack better.
        let is_poor = || !self.could_win(target.stakes(&fight, 0.0).expected());
        if self.is_brisk() && self.weights.honor >= 0.0 && is_poor() {
            return;
        }
        let stakes = target.stakes(&fight, self.fight_honor(expedition, province, &fight));
        let victim = self.view.land(province).owner;
        if from.route.steps == 0 {
            self.weigh_as(Attack { army: expedition.id, province, victim, keep: expedition.keep }, |_| {
                stakes
            });
        } else if self.could_win(stakes.expected()) && !self.view.forbidden(ActionKind::Attack) {
            self.weigh_as(expedition.march(from), |_| stakes);
        }
    }
}
