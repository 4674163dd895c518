//! The flags of the studies whose players can adapt to the rules.

use super::simulate::whole;
use crate::studies::{adapt::Request, study::MOST_GAMES};

#[derive(clap::Args)]
pub struct AdaptFlags {
    /// Then train players under each set of rules, and say what holds once they have adapted
    #[arg(long)]
    adapt: bool,

    /// How many times to train under each, since the intervals allow for the luck of training
    #[arg(long, value_name = "N", default_value = "5", requires = "adapt", value_parser = whole(2..=1000), allow_negative_numbers = true)]
    trainings: u64,

    /// How many games each training learns from
    #[arg(long, value_name = "N", default_value = "20000", requires = "adapt", value_parser = whole(1..=MOST_GAMES), allow_negative_numbers = true)]
    training_games: u64,
}

impl AdaptFlags {
    pub fn request(&self) -> Option<Request> {
        self.adapt.then_some(Request { trainings: self.trainings, games: self.training_games })
    }
}
