//! Two stacks on one tile: who can take part, and how strong each unit is against each other.

use std::sync::Arc;

use super::{
    rules::{Domain, Rules, Terrain},
    unit::{Refusal, Side, Unit},
};
use crate::{
    mechanics::combat::{Duel, Fighter, scaled},
    named::named,
};

named! {
    pub enum Order { Listed, BestFirst, WorstFirst }
}

/// Everything about a battle but its units.
#[derive(Clone, Copy)]
pub struct Setting {
    pub terrain: Terrain,
    pub psi: bool,
    pub turns: u32,
    pub distance: u32,
    pub fortified: u32,
    pub order: Order,
    /// A fraction of 1.
    pub least_odds: f64,
}

impl Setting {
    /// One turn of attacks, in the order listed, on unfortified neighbours.
    pub fn plain(terrain: Terrain) -> Self {
        Self {
            terrain,
            psi: false,
            turns: 1,
            distance: 1,
            fortified: 0,
            order: Order::Listed,
            least_odds: 0.0,
        }
    }
}

pub struct Battle {
    pub rules: Arc<Rules>,
    pub setting: Setting,
    pub attackers: Vec<Unit>,
    pub defenders: Vec<Unit>,
    /// For each attacker, the first turn on which it can attack, if it ever can.
    pub arrivals: Vec<Option<u32>>,
    /// For each defender, the transport that it is aboard.
    pub carriers: Vec<Option<usize>>,
    /// Whether the attacking land units come ashore from ships.
    landing: bool,
}

/// The side whose units make a battle impossible, and why.
pub enum Fault {
    Attackers(Refusal),
    Defenders(Refusal),
}

impl Battle {
    pub fn new(
        rules: &Arc<Rules>,
        setting: Setting,
        attackers: Vec<Unit>,
        defenders: Vec<Unit>,
    ) -> Result<Self, Fault> {
        let (terrain, place) = (setting.terrain, setting.terrain.place());
        let at_sea = terrain == Terrain::Sea;
        if !defenders.iter().any(|unit| unit.class.domain == terrain.domain()) {
            let wanted = if at_sea { "ship" } else { "land unit" };
            return Err(Fault::Defenders(format!("only a {wanted} can defend {place}, and there is none")));
        }
        let ashore = |unit: &&Unit| unit.class.domain == Domain::Sea && !at_sea && terrain != Terrain::Base;
        if let Some(ship) = defenders.iter().find(ashore) {
            return Err(Fault::Defenders(format!("`{}` is a ship, and cannot stand {place}", ship.name)));
        }
        let carriers = embark(&defenders, at_sea).map_err(Fault::Defenders)?;
        let afloat = at_sea || attackers.iter().any(|unit| unit.class.domain == Domain::Sea);
        let ferries = embark(&attackers, afloat).map_err(Fault::Attackers)?;
        let arrival = |(unit, ferry): (&Unit, &Option<usize>)| {
            let moves = ferry.map_or(unit, |ship| &attackers[ship]).kind.moves;
            let turn = match unit.class.domain {
                Domain::Air => (setting.distance <= moves).then_some(1)?,
                domain if domain != terrain.domain() => return None,
                _ => (setting.distance + 1).saturating_sub(unit.kind.bombards.max(1)).div_ceil(moves).max(1),
            };
            unit.kind.attacks.then_some(turn)
        };
        let arrivals: Vec<_> = attackers.iter().zip(&ferries).map(arrival).collect();
        if arrivals.iter().all(Option::is_none) {
            return Err(Fault::Attackers(format!(
                "none of these units can attack {place} from {} tiles: ships attack only at sea, land units \
                 only on land, aircraft only within their range, and transports never",
                setting.distance
            )));
        }
        let (rules, landing) = (Arc::clone(rules), afloat && !at_sea);
        Ok(Self { rules, setting, attackers, defenders, arrivals, carriers, landing })
    }

    /// Unhurt units of neutral morale in a plain setting. `None` if the rules do not let them meet.
    pub fn plain(
        rules: &Arc<Rules>,
        attackers: &[&str],
        defenders: &[&str],
        terrain: Terrain,
    ) -> Option<Self> {
        let raise = |designs| Side::plain().raise(rules, designs).ok();
        Self::new(rules, Setting::plain(terrain), raise(attackers)?, raise(defenders)?).ok()
    }

    pub fn can_defend(&self, unit: &Unit) -> bool {
        unit.class.domain == self.setting.terrain.domain()
    }

    /// The attacker's situational bonuses come off the defender's total.
    pub fn fighters(&self, attacker: (&Unit, u32), defender: (&Unit, u32), turn: u32) -> [Fighter; 2] {
        let ((attacker, attacker_health), (defender, defender_health)) = (attacker, defender);
        if self.setting.psi {
            let psi = &self.rules.psi;
            let on_land = [attacker, defender].iter().all(|unit| unit.class.domain == Domain::Land);
            let (attack, defence) =
                if on_land { (psi.land_attack, psi.land_defence) } else { (psi.elsewhere, psi.elsewhere) };
            return [
                Fighter::new(attack, attacker.morale, attacker_health),
                Fighter::new(defence, defender.morale, defender_health),
            ];
        }
        let edge = self.attack_bonus(attacker, defender);
        let own = if self.rules.modifiers.penalty_on_attacker { edge.clamp(-100.0, 0.0) } else { 0.0 };
        let defence = defender.bonus + self.defence_bonus(attacker, defender, turn) - (edge - own);
        [
            Fighter::new(attacker.kind.strength * (100.0 + own) / 100.0, attacker.bonus, attacker_health),
            Fighter::new(defender.kind.strength, defence, defender_health),
        ]
    }

    pub fn duel(&self, attacker: (&Unit, u32), defender: (&Unit, u32), turn: u32) -> Duel {
        let [ours, theirs] = self.fighters(attacker, defender, turn);
        let duel = self.rules.combat.duel(ours, theirs, attacker.0.kind.retreat / 100.0);
        duel.blunted(self.shelter(attacker.0, defender.0), theirs.health)
    }

    /// The change, in percent, to the damage that `defender` takes from `attacker`.
    pub fn shelter(&self, attacker: &Unit, defender: &Unit) -> f64 {
        if attacker.class.aircraft && !self.setting.psi { defender.air_damage } else { 0.0 }
    }

    /// The health below which damage that is capped at `cap` percent takes nobody.
    pub fn floor(&self, cap: f64) -> u32 {
        let full = self.rules.combat.hit_points;
        full - scaled(full, cap - 100.0)
    }

    fn attack_bonus(&self, attacker: &Unit, defender: &Unit) -> f64 {
        let ground = match self.setting.terrain {
            Terrain::Base => attacker.kind.base_attack,
            Terrain::Flat => attacker.kind.flat_attack,
            _ => 0.0,
        };
        let lands = self.landing && attacker.class.domain == Domain::Land;
        ground
            + attacker.attack_against[defender.kind.class]
            + f64::from(lands) * self.rules.modifiers.landing
    }

    fn defence_bonus(&self, attacker: &Unit, defender: &Unit, turn: u32) -> f64 {
        let (terrain, modifiers) = (self.setting.terrain, &self.rules.modifiers);
        let ground = match terrain {
            Terrain::Base => defender.kind.base_defence,
            Terrain::Flat => defender.kind.flat_defence,
            _ => 0.0,
        };
        let dug_in = f64::from(self.setting.fortified + turn - 1) * modifiers.fortify_per_turn;
        let cover = match defender.class.domain {
            _ if !defender.kind.takes_cover => 0.0,
            Domain::Sea => self.rules.terrain[Terrain::Sea],
            _ if defender.class.holds_ground => {
                self.rules.terrain[terrain] + dug_in.min(modifiers.fortify_most)
            }
            _ => 0.0,
        };
        ground + defender.defence_against[attacker.kind.class] + cover
    }
}

/// For each unit, the ship that holds it. A stack that is `afloat` fills its transports in order.
fn embark(units: &[Unit], afloat: bool) -> Result<Vec<Option<usize>>, Refusal> {
    let ships = units.iter().enumerate().filter(|(_, unit)| unit.class.domain == Domain::Sea);
    let mut berths = ships.flat_map(|(ship, unit)| std::iter::repeat_n(ship, unit.kind.carries));
    let board = |unit: &Unit| match afloat && unit.class.domain == Domain::Land {
        true => berths.next().map(Some).ok_or_else(|| {
            format!("`{}` is at sea, and no transport of its side has room for it", unit.name)
        }),
        false => Ok(None),
    };
    units.iter().map(board).collect()
}
