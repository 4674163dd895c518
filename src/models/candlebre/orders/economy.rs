//! Orders about gold, research, buildings, influence, mana and cards.

use super::json::records;
use crate::models::candlebre::types::*;

records! {
    /// Military gold may always go to infrastructure; the way back needs the clergy.
    pub struct MoveGold { to: Budget, gold: f64 }
    /// Has the clergy split its income so, for influence in every turn; `None` goes back to the usual split.
    pub struct StandingOrder { military_share: Option<f64> }

    pub struct Study(track: Track);
    /// Buys as many points as a turn allows.
    pub struct FundResearch;
    pub struct Build { province: ProvinceId, building: Building }
    /// Opens the clerical or the wizardly functions for good.
    pub struct Invest(power: Power);
    /// Buys points of chance for the overture or mission that follows.
    pub struct BuyAid { boost: Boost, points: f64 }
    /// Asks the Church to bar attacks on a province until the owner's next turn.
    pub struct Intercede(province: ProvinceId);
    /// A spell on the people of a rival's province.
    pub struct CastSpell { victim: PlayerId, province: ProvinceId, level: u8 }
    pub struct PlayCard(card: CardId);
    pub struct GiftCard { card: CardId, to: PlayerId }
}
