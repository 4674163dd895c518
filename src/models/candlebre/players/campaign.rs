//! Where an army goes, and what it attacks.

use arrayvec::ArrayVec;

use super::decision::{Decision, Stakes};
use crate::models::candlebre::{
    map::MAX_PROVINCES,
    prelude::*,
    relations::promises::Duty,
    war::{
        armies::{Army, MAX_STEPS, March},
        attack::Attack,
        troops::Force,
    },
};

/// An army looks no further than this many friendly provinces, which keeps large maps cheap.
const REACH: usize = 16;

/// A friendly province, and how the army would get there.
#[derive(Clone, Copy)]
struct Stop {
    id: ProvinceId,
    route: [ProvinceId; MAX_STEPS],
    steps: u8,
}

/// What stays the same for every target of one army.
struct Expedition<'a> {
    id: ArmyId,
    army: &'a Army,
    troops: Troops,
    might: f64,
    value: f64,
    keep: u32,
    /// What an attack on each rival is worth besides the battle, once it has been worked out.
    politics: ByPlayer<Option<f64>>,
}

/// The chance that the side with `ratio` times the other's might wins. Sure counts make it a steeper curve.
pub fn battle_odds(ratio: f64, sure: bool) -> f64 {
    let edge = 1.05 / ratio.max(0.01);
    let fourth = (edge * edge) * (edge * edge);
    1.0 / (1.0 + if sure { fourth * fourth } else { fourth * edge })
}

/// What is left of a gain that lies so many steps away.
fn patience(steps: u8) -> f64 {
    1.0 / (1.0 + 0.25 * f64::from(steps))
}

impl<'a> Decision<'a> {
    fn expedition(&self, id: ArmyId) -> Option<Expedition<'a>> {
        let (view, keep) = (&self.view, self.garrison_size());
        let (army, troops) = (view.army(id)?, view.marching(id, keep));
        let might = Force { led: true, ..view.force(Some(view.me), troops) }.might();
        Some(Expedition {
            id,
            army,
            troops,
            might,
            value: view.rules.units.value(troops),
            keep,
            politics: ByPlayer::default(),
        })
    }

    pub fn assault(&mut self, id: ArmyId) {
        let Some(mut expedition) = self.expedition(id) else { return };
        let here = Stop { id: expedition.army.at, route: Default::default(), steps: 0 };
        for &target in self.view.map().neighbours(here.id) {
            self.target(&mut expedition, here, target);
        }
    }

    /// Searches outward through friendly land. An army that found nothing to do looks again every few turns.
    pub fn campaign(&mut self, id: ArmyId) {
        let view = self.view;
        let idle = |army: &Army| army.busy_until + 1 < view.turn() && !self.is_due(4, id.slot());
        let Some(mut expedition) = view.army(id).filter(|army| !idle(army)).and_then(|_| self.expedition(id))
        else {
            return;
        };
        let mut seen = [0u64; MAX_PROVINCES / 64];
        let mut is_new = |id: ProvinceId| {
            let (word, bit) = (&mut seen[id.index() / 64 % (MAX_PROVINCES / 64)], 1 << (id.index() % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let mut stops = ArrayVec::<Stop, REACH>::new();
        stops.push(Stop { id: expedition.army.at, route: Default::default(), steps: 0 });
        is_new(expedition.army.at);
        let best_prize = 1.2 * self.outlook.province * self.weights.aggression.max(1.0);
        let mut next = 0;
        while let Some(&stop) = stops.get(next) {
            next += 1;
            // Nothing further off can beat what it has found.
            if self.best.is_some() && !self.could_win(best_prize * patience(stop.steps)) {
                break;
            }
            for &neighbour in view.map().neighbours(stop.id) {
                if !is_new(neighbour) {
                    continue;
                }
                if view.may_enter(neighbour) && !stops.is_full() {
                    let mut route = stop.route;
                    route.get_mut(usize::from(stop.steps)).into_iter().for_each(|step| *step = neighbour);
                    stops.push(Stop { id: neighbour, route, steps: stop.steps + 1 });
                }
                if view.land(neighbour).owner != Some(view.me) {
                    self.target(&mut expedition, stop, neighbour);
                }
            }
        }
        if self.best.is_none() {
            self.stand_guard(&expedition, &stops);
        }
    }

    #[inline]
    fn target(&mut self, expedition: &mut Expedition, from: Stop, province: ProvinceId) {
        let (view, victim) = (self.view, self.view.land(province).owner);
        if victim == Some(view.me) || victim.is_some() && victim == view.land(from.id).owner {
            return;
        }
        let politics = victim
            .map_or(0.0, |victim| *expedition.politics[victim].get_or_insert_with(|| self.politics(victim)));
        let eagerness =
            victim.map_or(1.0, |victim| self.weights.aggression * (1.0 + self.rival(victim).harm));
        let pledged = 1.0 + flag(expedition.army.objective == Some(province));
        let prize = self.land(province) * eagerness * pledged;
        let patience = patience(from.steps);
        if !self.could_win((prize + politics) * patience) || !view.may_attack(province) {
            return;
        }
        let Stakes { gain, loss, odds } = self.battle_stakes(expedition, province, prize);
        let stakes = Stakes { gain: (gain + politics) * patience, loss: (loss - politics) * patience, odds };
        if from.steps == 0 {
            self.weigh(Attack { army: expedition.id, province, victim, keep: expedition.keep }, |_| stakes);
        } else if self.could_win(odds * stakes.gain - (1.0 - odds) * stakes.loss)
            && !view.forbidden(ActionKind::Attack)
        {
            self.weigh(expedition.march(from), |_| stakes);
        }
    }

    fn battle_stakes(&self, expedition: &Expedition, province: ProvinceId, prize: f64) -> Stakes {
        let (view, land) = (&self.view, self.view.land(province));
        let defenders = view.troops_in(province);
        let defence =
            Force { led: view.sees_army_in(province), fort: land.fort, ..view.force(land.owner, defenders) };
        let ratio = expedition.might / defence.might().max(0.01);
        let honor = land.owner.map_or(0.0, |victim| {
            self.honor_to(victim, view.combat_honor(expedition.troops, victim, defenders))
        });
        let (blood, theirs) = (
            self.weights.caution * expedition.value * (self.outlook.horizon / 10.0).min(1.0),
            defence.rules.units.value(defenders),
        );
        let spoils = land.owner.map_or(0.0, |victim| self.rival(victim).harm * theirs);
        // A winner loses about 0.375 / ratio² of its units by the time the loser is down to half.
        let gain = prize + honor + 0.65 * spoils - blood * (0.375 / (ratio * ratio)).min(0.5);
        Stakes {
            gain,
            loss: 0.9 * blood - honor + 0.1 * prize,
            odds: battle_odds(ratio, view.watches(province)),
        }
    }

    /// What attacking a rival does to its wars, friendships and promises.
    fn politics(&self, victim: PlayerId) -> f64 {
        let (view, rules) = (&self.view, &self.view.rules.relations);
        let word = |duty| match duty {
            Duty::Attack(target) => flag(target == victim),
            Duty::Spare(target) => -flag(target == victim),
            Duty::Pay { .. } => 0.0,
        };
        let promised: f64 =
            view.promises().filter(|promise| promise.by == view.me).map(|promise| word(promise.duty)).sum();
        promised * self.weights.fidelity * 0.3 * self.outlook.province - self.war_cost(victim)
            + self.honor(-view.rules_of(victim).honor.sanctity)
            + self.opinions(view.pacts().allies(victim).without(view.me), -rules.ally_attacked.mean())
            + self.opinions(view.pacts().enemies(victim).without(view.me), rules.enemy_attacked.mean())
    }

    /// With nothing to attack, it waits on its own land, on the most dangerous border, where it can recruit.
    fn stand_guard(&mut self, expedition: &Expedition, stops: &[Stop]) {
        let (view, rivals) = (self.view, &self.outlook.rivals);
        let post = |stop: &Stop| {
            let land = view.land(stop.id);
            let danger =
                land.borders.without(view.me).map(|rival| 0.05 + rivals[rival].danger).fold(0.0, f64::max);
            let spare = view
                .own_province(stop.id)
                .map(|province| province.garrison.count().saturating_sub(expedition.keep));
            spare.map_or(-1.0, |spare| {
                danger
                    + flag(land.loyalty >= view.rules.loyalty.levy)
                    + 0.02 * f64::from(spare)
                    + 0.1 * flag(land.buildings.has(Building::Barracks))
            })
        };
        let here = post(&stops[0]);
        for stop in &stops[1..] {
            let better = 100.0 * (post(stop) - here - 0.1) / f64::from(stop.steps);
            if self.could_win(better) {
                self.weigh(expedition.march(*stop), |_| better);
            }
        }
    }
}

impl Expedition<'_> {
    fn march(&self, to: Stop) -> March {
        March { army: self.id, route: to.route, steps: to.steps.min(self.army.moves), keep: self.keep }
    }
}
