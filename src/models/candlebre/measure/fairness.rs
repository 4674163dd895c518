//! Whether what is drawn by lot helps to decide who wins.

use super::metrics::{ORDER_WIN_RATE, SEAT_WIN_RATE};
use crate::{
    model::{
        SummaryRow, members,
        page::{Conclusion, Tone},
    },
    named::named,
    stats::chi_square_uniform_p,
    table::{Unit::Percent, ranked},
    wording::capitalised,
};

/// For each lot, so that the two together err one time in twenty.
const FALSE_ALARMS: f64 = 0.025;
/// The fewest wins to expect of each place, for the chi-square test to hold.
const FEWEST_WINS: u64 = 5;

named! {
    pub enum Lot { Seat, TurnOrder }
}

/// A chi-square test of equal wins. Only an effect has the tone of a problem.
pub fn judge_lot(lot: Lot, is_drawn: bool, summary: &[SummaryRow]) -> Conclusion {
    let what = capitalised(&lot.words());
    if !is_drawn {
        return Conclusion::new(
            Tone::Unsure,
            format!("{what} is fixed, so its effect cannot be told from the factions' own."),
        );
    }
    let places = members(summary, if lot == Lot::Seat { &SEAT_WIN_RATE } else { &ORDER_WIN_RATE });
    let (best, worst) = match ranked(&places, |(_, row)| row.mean.mean)[..] {
        [best, .., worst] if best.1.n >= FEWEST_WINS * places.len() as u64 => (best, worst),
        _ => return Conclusion::new(Tone::Unsure, format!("{what}: too few games to judge.")),
    };
    let wins: Vec<u64> =
        places.iter().map(|(_, row)| (row.mean.mean * row.n as f64).round() as u64).collect();
    let p = chi_square_uniform_p(&wins);
    let (tone, verdict) =
        if p < FALSE_ALARMS { (Tone::Problem, "matters") } else { (Tone::Good, "shows no effect") };
    let p = if p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p:.3}") };
    let [best, worst] =
        [best, worst].map(|(place, row)| format!("{place} wins {}", Percent.show(row.mean.mean)));
    Conclusion::new(tone, format!("{what} {verdict}.")).because(format!("No. {best}, and no. {worst} ({p})."))
}
