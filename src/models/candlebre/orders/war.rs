//! Orders about armies, battles and captives.

use super::json::records;
use crate::models::candlebre::types::*;

records! {
    pub struct Recruit {
        province: ProvinceId,
        unit: Unit,
        count: u32,
        /// An army in the province that they join; otherwise they join the garrison.
        army: Option<ArmyId>,
    }
    pub struct HireLeader(province: ProvinceId);
    /// A march through friendly provinces.
    pub struct March { army: ArmyId, route: Route, keep: u32 }
    /// An army takes over the troops of another that is in the same province, and rested.
    pub struct JoinArmies { army: ArmyId, other: ArmyId }

    pub struct Attack {
        army: ArmyId,
        province: ProvinceId,
        /// `None` for neutrals.
        victim: Option<PlayerId>,
        /// Units to leave behind.
        keep: u32,
    }
    /// Leaves the field between rounds, with every survivor.
    pub struct Withdraw;
    /// Strips the fallen of both sides, who cost `fallen` to raise.
    pub struct Loot { fallen: f64 }
    /// What a captor does with all the troops that it holds of one faction, or with one leader.
    pub struct Sentence { captor: PlayerId, owner: PlayerId, captive: Captive, verdict: Verdict }
    /// Refuses to take captives back for nothing.
    pub struct RefuseMercy { to: PlayerId }
}

/// The fastest unit's moves, and one for the roads.
pub const MAX_STEPS: usize = 4;

/// The provinces that a march enters, in order: the first `steps` of `provinces`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    pub provinces: [ProvinceId; MAX_STEPS],
    pub steps: u8,
}

impl Route {
    pub fn path(&self) -> &[ProvinceId] {
        &self.provinces[..MAX_STEPS.min(self.steps.into())]
    }

    pub fn destination(&self) -> ProvinceId {
        self.path().last().copied().unwrap_or_default()
    }

    /// Steps beyond the most that a turn allows are counted, and not kept.
    pub fn then(mut self, next: ProvinceId) -> Self {
        self.provinces.get_mut(usize::from(self.steps)).into_iter().for_each(|step| *step = next);
        Self { steps: self.steps + 1, ..self }
    }
}
