//! Results that are not finite. They are set aside per thread, so that rules need not return `Result`.

use std::{cell::RefCell, fmt};

use super::{Binding, Bound, Facts, Origin};

/// A formula gave NaN or an infinity.
#[derive(Clone, Debug)]
pub struct Fault {
    subject: String,
    text: String,
    inputs: Vec<(String, f64)>,
    value: f64,
}

thread_local! {
    static FIRST_FAULT: RefCell<Option<Fault>> = const { RefCell::new(None) };
}

/// This thread's first fault since the last call.
pub fn take_fault() -> Option<Fault> {
    FIRST_FAULT.take()
}

/// Lets the formula as written decide: the fast form also trips on an infinite input that it does not use.
pub(super) fn recheck(
    bound: &Bound,
    subject: &Origin,
    names: &[&'static str],
    inputs: &[f64],
    facts: &dyn Facts,
) -> f64 {
    let value = bound.value_with(inputs, facts);
    if value.is_finite() {
        return value;
    }
    let word = |(name, binding)| {
        if let Binding::Word(word) = binding { Some((name, facts.read(word))) } else { None }
    };
    let given = names.iter().copied().zip(inputs.iter().copied()).chain(bound.names().filter_map(word));
    let inputs = given.map(|(name, value)| (name.to_owned(), value)).collect();
    FIRST_FAULT.with_borrow_mut(|first| {
        first.get_or_insert_with(|| Fault {
            subject: subject.to_string(),
            text: bound.text(),
            inputs,
            value,
        });
    });
    0.0
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not finite: `{}` gives {}", self.subject, self.text, self.value)?;
        for (index, (name, value)) in self.inputs.iter().enumerate() {
            write!(f, "{} {name}={value}", if index == 0 { " with" } else { "" })?;
        }
        Ok(())
    }
}
