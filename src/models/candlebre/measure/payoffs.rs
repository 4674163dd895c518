//! What each mission costs and brings: from a game's ledger to the tally, and from the tally to rows.

use super::{
    Candlebre, Roster, metrics,
    rows::{ALL_FACTIONS, MissionPayoffRow},
    slots::Slots,
};
use crate::{
    models::candlebre::prelude::*,
    stats::{Detail, Tally},
};

pub fn add_game(game: &Game, roster: &Roster, slots: &Slots, detail: &mut Detail) {
    let Some(ledger) = &game.log.mission_ledger else { return };
    for mission in game.book.listed::<Mission>() {
        let mut add = |row: usize, account: &MissionAccount| {
            for (item, &amount) in account.iter().filter(|&(_, &amount)| amount != 0.0) {
                detail.sums[slots.mission_item(mission, row, item)].add(amount);
            }
            let brought = account[MissionItem::Gain] + account[MissionItem::Harm];
            detail.ratios[slots.mission_rate(mission, row)].add(brought, account[MissionItem::Price]);
        };
        let mut total = None;
        for (row, &faction) in roster.iter().enumerate() {
            if metrics::mission_total(game, &[faction], mission).1 > 0.0 {
                let (account, total) = (
                    &ledger.accounts[faction][mission.index()],
                    total.get_or_insert(MissionAccount::default()),
                );
                add(row, account);
                account.iter().for_each(|(item, amount)| total[item] += amount);
            }
        }
        total.inspect(|total| add(roster.len(), total));
    }
}

pub fn rows(model: &Candlebre, tally: &Tally) -> Vec<MissionPayoffRow> {
    use MissionItem::*;

    let (slots, detail, mut rows) = (&model.slots, tally.detail(), Vec::new());
    for mission in model.book.listed::<Mission>() {
        for (row, name) in model.faction_names(Some(ALL_FACTIONS)) {
            let place = slots.mission_rate(mission, row);
            let attempts = detail.shares[place].attempts();
            let each = |item| detail.sums[slots.mission_item(mission, row, item)].total() / attempts;
            rows.push(MissionPayoffRow {
                mission: model.book.name(mission).into(),
                faction: name.into(),
                attempts: attempts as u64,
                gold_spent: each(GoldSpent),
                points_spent: each(PointsSpent),
                spies_lost: each(SpiesLost),
                honor_lost: each(HonorLost),
                standing_lost: each(StandingLost),
                gold_taken: each(GoldTaken),
                research_taken: each(ResearchTaken),
                provinces_taken: each(ProvincesTaken),
                price: each(Price),
                gain: each(Gain),
                harm: each(Harm),
                payoff: detail.ratios[place].interval(),
            });
        }
    }
    rows
}
