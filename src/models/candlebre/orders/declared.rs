//! The order for any action that is written as data.

use super::json::records;
use crate::models::candlebre::types::*;

records! {
    pub struct Enact { action: ActionId, rival: Option<PlayerId>, province: Option<ProvinceId> }
}

impl Enact {
    pub fn cast(&self, me: PlayerId) -> Cast {
        Cast { me, rival: self.rival, province: self.province }
    }
}
