//! What an action costs, and how it turns out.

use crate::models::candlebre::types::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    Failure,
    /// It is decided in a later turn.
    Pending,
    /// The other party chose to refuse, so its chance never came into it.
    Declined,
    /// It was refused, and a deal was then struck by haggling.
    Haggled,
}

impl Outcome {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Success | Self::Haggled)
    }
}

impl From<bool> for Outcome {
    fn from(success: bool) -> Self {
        if success { Self::Success } else { Self::Failure }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub budget: Budget,
    pub gold: f64,
    /// Gold that must be in hand too, and that is handed over only on success.
    pub pledge: f64,
    pub influence: f64,
    pub mana: f64,
    pub spy_points: f64,
}

impl Cost {
    pub const FREE: Self = Self {
        budget: Budget::Infrastructure,
        gold: 0.0,
        pledge: 0.0,
        influence: 0.0,
        mana: 0.0,
        spy_points: 0.0,
    };

    pub fn infrastructure(gold: f64) -> Self {
        Self { gold, ..Self::FREE }
    }

    pub fn military(gold: f64) -> Self {
        Self { budget: Budget::Military, gold, ..Self::FREE }
    }

    pub fn influence(influence: f64) -> Self {
        Self { influence, ..Self::FREE }
    }

    pub fn mana(mana: f64) -> Self {
        Self { mana, ..Self::FREE }
    }
}
