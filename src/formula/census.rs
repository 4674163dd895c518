//! Counts how often each formula is evaluated. Only tests are built with it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use super::Bound;

thread_local! {
    static COUNTING: Cell<bool> = const { Cell::new(false) };
    static COUNTS: RefCell<BTreeMap<String, u64>> = const { RefCell::new(BTreeMap::new()) };
}

#[inline(always)]
pub(super) fn count(formula: &Bound) {
    if COUNTING.get() {
        add(formula);
    }
}

#[cold]
fn add(formula: &Bound) {
    COUNTS.with_borrow_mut(|counts| *counts.entry(formula.text()).or_default() += 1);
}

/// The evaluations that `work` makes on this thread, by the text of the formula.
pub fn take(work: impl FnOnce()) -> BTreeMap<String, u64> {
    COUNTING.set(true);
    work();
    COUNTING.set(false);
    COUNTS.take()
}
