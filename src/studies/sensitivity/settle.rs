//! Keys that constrain each other, as the bounds of neighbouring levels do.

use super::Sensitivity;
use crate::{
    error::Result,
    studies::vary::{self, Knob},
};

/// Makes all of `moves` that the model accepts together, and finds the others by halving.
pub fn settle(
    study: &Sensitivity,
    knobs: &[Knob],
    values: &mut [Option<f64>],
    moves: &[(usize, f64)],
) -> Result<()> {
    moves.iter().for_each(|&(key, value)| values[key] = Some(value));
    if vary::if_valid(vary::compile(&study.compiler, &study.scenario, &sets(knobs, values)))?.is_none() {
        moves.iter().for_each(|&(key, _)| values[key] = None);
        if moves.len() > 1 {
            moves.chunks(moves.len().div_ceil(2)).try_for_each(|half| settle(study, knobs, values, half))?;
        }
    }
    Ok(())
}

/// A key without a value keeps the scenario's.
pub fn sets(knobs: &[Knob], values: &[Option<f64>]) -> Vec<String> {
    knobs.iter().zip(values).filter_map(|(knob, value)| Some(knob.set((*value)?))).collect()
}
