//! How a learner strays from its policy in one game.

/// In training, the turns from one look at a game to the next.
pub const STRIDE: u32 = 5;
/// The looks for which the swaying part keeps its sign.
const SPELL: u32 = 2;

/// The default is not to stray.
#[derive(Clone, Copy, Default)]
pub struct Noise<'a> {
    /// Added to the habits throughout. The result shows what that was worth, however late it paid.
    pub steady: &'a [f32],
    /// Added in some spells and taken off in others, which shows when a habit pays.
    pub swaying: &'a [f32],
    /// A bit for each spell.
    pub signs: u64,
    /// The game's number, by which the looks and the spells are shifted alike.
    pub game: u64,
}

impl Noise<'_> {
    pub fn is_silent(&self) -> bool {
        self.steady.is_empty()
    }

    /// Of the swaying part, in the turn that follows so many.
    pub fn sign_after(&self, turns: u32) -> f32 {
        let spell = (u64::from(turns) + self.game) / u64::from(SPELL * STRIDE);
        if self.signs >> (spell % 64) & 1 == 1 { 1.0 } else { -1.0 }
    }

    /// Starts a stance for the turn that follows so many.
    pub fn write(&self, turns: u32, stance: &mut [f32]) {
        let sign = self.sign_after(turns);
        stance.fill(0.0);
        for ((habit, steady), swaying) in stance.iter_mut().zip(self.steady).zip(self.swaying) {
            *habit = steady + sign * swaying;
        }
    }
}
