//! How each call that follows a formula from turn to turn takes in one more.

use super::{Frames, Probe, ProbeKind};

pub fn is_true(value: f64) -> bool {
    value != 0.0 && !value.is_nan()
}

/// Returns whether that changed it.
#[inline(always)]
pub fn store(slot: &mut f64, value: f64) -> bool {
    std::mem::replace(slot, value).to_bits() != value.to_bits()
}

#[inline(always)]
pub fn each_frame(mut frames: Frames) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (frames != 0).then(|| frames.trailing_zeros() as usize);
        frames &= frames.wrapping_sub(1);
        lowest
    })
}

impl Probe {
    /// In its `own` frames, of which only the `stale` ones have new inputs. Returns those in which it may have changed.
    /// A turn without a value is passed over.
    #[inline(always)]
    pub(super) fn step(
        &self,
        turn: u32,
        [own, stale]: [Frames; 2],
        slots: usize,
        frames: &mut [f64],
        memories: &mut [f64],
    ) -> Frames {
        let (turn, mut changed) = (f64::from(turn), 0);
        for place in each_frame(stale) {
            let frame = &mut frames[place * slots..][..slots];
            if self.condition.as_ref().is_none_or(|counts| is_true(counts(frame))) {
                let memory = &mut memories[place * slots + self.slot];
                let next = self.kind.next(turn, frame[self.slot], (self.value)(frame), memory);
                changed |= Frames::from(store(&mut frame[self.slot], next)) << place;
            }
        }
        // These two move even while their formula stays the same.
        let slots = each_frame(own).map(|place| place * slots + self.slot);
        match self.kind {
            ProbeKind::Total => slots.for_each(|slot| frames[slot] += memories[slot]),
            ProbeKind::Last => {
                slots.filter(|&slot| memories[slot] != 0.0).for_each(|slot| frames[slot] = turn)
            }
            _ => return changed,
        }
        own
    }
}

impl ProbeKind {
    #[inline(always)]
    fn next(self, turn: f64, so_far: f64, value: f64, memory: &mut f64) -> f64 {
        match self {
            Self::At(_) | Self::Final => value,
            Self::Before => std::mem::replace(memory, value),
            Self::Total | Self::Last => {
                *memory = if value.is_finite() { value } else { 0.0 };
                so_far
            }
            _ if !value.is_finite() => so_far,
            Self::First if so_far.is_nan() && value != 0.0 => turn,
            Self::First => so_far,
            Self::Most => so_far.max(value),
            Self::Least => so_far.min(value),
            Self::Changes => {
                let before = std::mem::replace(memory, value);
                so_far + f64::from(before != value && !before.is_nan())
            }
        }
    }
}
