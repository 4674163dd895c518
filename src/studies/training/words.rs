//! What a policy does differently from another, in a designer's words.

use super::Trained;
use crate::{
    model::learning::{Habit, Policy, Shape},
    sort::Sort,
    table::{Schema, rows},
};

pub const HABITS: Schema<HabitRow> =
    Schema::new("learnt", "A row for each habit that training changed, the most changed first.");

/// The luck of training seldom gives a shift this large, even among some hundreds of habits.
const MARKED: f64 = 3.5;
const SHOWN: usize = 8;

rows! {
    pub struct HabitRow {
        habit: String = "Its name in the policy.",
        liking: String = "What it is a liking for.",
        shift: f64 = "Its usual change, in units of how far the luck of training alone would move it. Below 0 it likes it less.",
        when: String = "When the change is greatest, if that varies much.",
    }
}

pub fn changes(
    shape: &Shape,
    start: &Policy,
    Trained { policy, usual, wander, .. }: &Trained,
) -> Vec<HabitRow> {
    let row = |(place, habit): (usize, &Habit)| {
        let (old, new) = (start.weights(place), policy.weights(place));
        let change = |sense: usize| f64::from((new[sense] - old[sense]) / wander[place].sqrt().max(1e-6));
        let senses = || 1..shape.senses.len();
        let shift =
            change(0) + senses().map(|sense| change(sense) * f64::from(usual.mean[sense])).sum::<f64>();
        let sway = |&sense: &usize| shift.signum() * change(sense) * f64::from(usual.variance[sense]).sqrt();
        let strongest =
            senses().max_by(|a, b| sway(a).total_cmp(&sway(b))).filter(|sense| sway(sense) >= 0.25 * MARKED);
        HabitRow {
            habit: habit.name.clone(),
            liking: habit.words.clone(),
            shift,
            when: strongest.map_or("", |sense| shape.senses[sense].when).into(),
        }
    };
    let mut rows: Vec<HabitRow> =
        shape.habits.iter().enumerate().map(row).filter(|row| row.shift != 0.0).collect();
    rows.order_by(|a, b| b.shift.abs().total_cmp(&a.shift.abs()));
    rows
}

pub fn marked(rows: &[HabitRow]) -> impl Iterator<Item = &HabitRow> {
    rows.iter().filter(|row| row.shift.abs() >= MARKED).take(SHOWN)
}

impl HabitRow {
    pub fn sentence(&self) -> String {
        let degree = if self.shift.abs() >= 2.0 * MARKED { "much " } else { "" };
        let (side, comma) = (
            if self.shift > 0.0 { "more" } else { "less" },
            if self.when.is_empty() { "" } else { ", above all " },
        );
        format!("It cares {degree}{side} for {}{comma}{}.", self.liking, self.when)
    }
}
