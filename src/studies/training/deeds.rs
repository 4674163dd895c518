//! What a trained player does more or less often than the others at its table.

use serde::{Deserialize, Serialize};

use crate::{
    sort::Sort,
    stats::{Estimate, FEWEST_GAMES, Interval, MeanSum, Restorable},
    table::{Schema, rows},
};

pub const DEEDS: Schema<DeedRow> =
    Schema::new("deeds", "A row for each action that was taken in the fresh games, the most telling first.");

/// The chance that luck alone marks any action.
const FALSE_ALARMS: f64 = 0.05;

/// A difference that tells less than this is not worth a sentence, however sure it is.
const TELLING: f64 = 0.15;
const SHOWN: usize = 5;

rows! {
    pub struct DeedRow {
        action: String = "The action, as actions.csv names it.",
        own: f64 = "How often the trained player took it in a game.",
        others: f64 = "How often each of the others did.",
        diff: Interval = "The first less the second.",
        significant: bool = "Whether luck cannot explain that, allowing for the number of actions.",
    }
}

/// One action's uses, over some games.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Deed {
    own: u64,
    excess: MeanSum,
}

impl Deed {
    /// `uses` has a count for each seat.
    pub fn add_game(&mut self, uses: &[u32], seat: usize) {
        let others = uses.iter().sum::<u32>() - uses[seat];
        self.own += u64::from(uses[seat]);
        self.excess.add(f64::from(uses[seat]) - f64::from(others) / (uses.len() - 1) as f64);
    }

    pub fn could_come_from(&self, games: u64) -> bool {
        self.excess.could_come_from(&MeanSum::default(), games)
    }
}

pub fn rows(actions: &[&str], deeds: &[Deed]) -> Vec<DeedRow> {
    let row = |(&action, deed): (&&str, &Deed)| {
        let (sample, games) = (deed.excess.sample(true)?, deed.excess.count());
        let (own, diff) = (deed.own as f64 / games as f64, Interval::from(Estimate::from(sample)));
        let (low, high) = sample.bounds(FALSE_ALARMS / (2 * actions.len()) as f64);
        let significant = games >= FEWEST_GAMES && (low > 0.0 || high < 0.0);
        let others = (own - diff.mean).max(0.0);
        (own + others > 0.0).then(|| DeedRow { action: action.into(), own, others, diff, significant })
    };
    let mut rows: Vec<DeedRow> = actions.iter().zip(deeds).filter_map(row).collect();
    rows.order_by(|a, b| b.telling().total_cmp(&a.telling()));
    rows
}

pub fn marked(rows: &[DeedRow]) -> impl Iterator<Item = &DeedRow> {
    rows.iter().filter(|row| row.significant && row.telling() >= TELLING).take(SHOWN)
}

impl DeedRow {
    /// Near 1 for an action that one side takes often and the other never, and near 0 for one that both seldom take.
    fn telling(&self) -> f64 {
        self.diff.mean.abs() / (self.own + self.others + 1.0)
    }

    pub fn sentence(&self) -> String {
        let Self { action, own, others, .. } = self;
        format!("It takes `{action}` {own:.1} times a game, where each of the others does {others:.1} times.")
    }
}

#[cfg(test)]
#[test]
fn only_a_sure_and_large_difference_gets_a_sentence() {
    let mut deeds = vec![Deed::default(); 5];
    for game in 0..100 {
        let (odd, seat) = (game % 2, game as usize % 3);
        let rare = 40 * u32::from(game == 0);
        let uses = [[0; 3], [51, 50, 50], [0, 1, 2 * odd], [6 + 2 * odd, 1, 0], [rare, 0, 0]];
        for (deed, mut uses) in deeds.iter_mut().zip(uses) {
            uses.rotate_right(seat);
            deed.add_game(&uses, seat);
        }
    }
    let rows = rows(&["idle", "march", "pray", "revolt", "rare"], &deeds);
    assert_eq!(rows.iter().map(|row| &row.action).collect::<Vec<_>>(), ["revolt", "pray", "rare", "march"]);
    assert_eq!(
        marked(&rows).map(DeedRow::sentence).collect::<Vec<_>>(),
        [
            "It takes `revolt` 7.0 times a game, where each of the others does 0.5 times.",
            "It takes `pray` 0.0 times a game, where each of the others does 1.0 times."
        ]
    );
}
