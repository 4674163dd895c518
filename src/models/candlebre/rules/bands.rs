//! The nine attitudes, which weight changes of standing.

use enum_map::EnumMap;

use crate::{
    error::Result,
    named::named,
    scenario::{Rule, Scope, rules},
};

named! {
    pub enum Attitude { Hatred, Disdain, Distaste, Negativity, Neutral, Positive, Kindly, Friends, Staunch }
}

pub const MAX_STANDING: f64 = 100.0;

rules! {
    pub struct BandWeights { loss_weight: f64, gain_weight: f64 }
}

pub struct Bands {
    weights: EnumMap<Attitude, BandWeights>,
    /// For each whole standing from -100 up, with room for any byte.
    attitudes: [Attitude; 256],
}

impl Rule for Bands {
    fn read(scope: &Scope) -> Result<Self> {
        let mut attitudes = [Attitude::Hatred; 256];
        let mut below = -100;
        for &attitude in &Attitude::ALL[1..] {
            let band = scope.child(attitude.name());
            let from: i32 = band.read("from")?;
            if from <= below {
                return Err(
                    band.invalid("from", format!("must be above the band before, which begins at {below}"))
                );
            }
            attitudes[(from + 100) as usize..].fill(attitude);
            below = from;
        }
        Ok(Self { weights: Rule::read(scope)?, attitudes })
    }
}

impl Bands {
    /// The band of the nearest whole number to a standing within its bounds; halves round away from zero.
    pub fn attitude(&self, standing: f64) -> Attitude {
        let whole = (standing + 0.5f64.copysign(standing)) as i32;
        self.attitudes[usize::from(whole.wrapping_add(100) as u8)]
    }

    /// Where a standing ends up after a weighted change.
    pub fn moved(&self, standing: f64, change: f64) -> f64 {
        let weights = &self.weights[self.attitude(standing)];
        let weight = [weights.gain_weight, weights.loss_weight][usize::from(change < 0.0)];
        (standing + change * weight).clamp(-MAX_STANDING, MAX_STANDING)
    }
}
