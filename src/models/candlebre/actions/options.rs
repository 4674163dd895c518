//! The legal answers to a question: listed one at a time, or drawn by lot. Neither allocates.

use arrayvec::ArrayVec;

use super::prelude::*;

/// Draws after which a sample gives up. Most forms of an action are illegal only when all are.
const DRAWS: usize = 48;

/// Makes the choices from which [`Answer::option`] builds an option.
pub enum Picker<'a> {
    Random(&'a mut Stream),
    /// Goes through every series of choices in turn, like an odometer. Each is a place and the size of its list.
    Counting {
        choices: ArrayVec<(usize, usize), 8>,
        depth: usize,
    },
}

impl Picker<'_> {
    /// A place in a list of `count`; `None` if it is empty.
    pub fn place(&mut self, count: usize) -> Option<usize> {
        if count == 0 {
            return None;
        }
        Some(match self {
            Self::Random(dice) => dice.below(count as u32) as usize,
            Self::Counting { choices, depth } => {
                if *depth == choices.len() {
                    choices.push((0, count));
                }
                *depth += 1;
                choices[*depth - 1].0
            }
        })
    }

    pub fn of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.place(items.len()).map(|place| items[place])
    }

    pub fn among<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        items.nth(self.place(items.clone().count())?)
    }

    pub fn flag(&mut self) -> bool {
        self.place(2) == Some(1)
    }

    /// One of a menu of amounts, some of which may be equal.
    pub fn amount<T: Copy + PartialEq>(&mut self, menu: &[T]) -> Option<T> {
        let place = self.place(menu.len())?;
        Some(menu[place]).filter(|amount| !menu[..place].contains(amount))
    }

    /// Moves on to the next series of choices. Returns whether there is one.
    fn advance(&mut self) -> bool {
        let Self::Counting { choices, depth } = self else { return false };
        *depth = 0;
        while let Some((place, count)) = choices.pop() {
            if place + 1 < count {
                choices.push((place + 1, count));
                return true;
            }
        }
        false
    }
}

/// One type of action.
pub struct Form {
    topics: &'static [Topic],
    option: fn(&View, &Question, &mut Picker) -> Option<Order>,
    pub fields: &'static [&'static str],
    pub from_json: fn(&serde_json::Value, &Names, PlayerId) -> Result<Order, String>,
}

static FORMS: &[Form] = &for_each_action!(A => Form {
    topics: A::TOPICS,
    option: |view, question, pick| A::option(view, question, pick).map(Order::from),
    fields: A::FIELDS,
    from_json: |value, names, me| A::from_json(value, names, me).map(Order::from),
});

/// The types of action that can answer a question.
pub fn forms(topic: Topic) -> impl Iterator<Item = &'static Form> + Clone {
    FORMS.iter().filter(move |form| form.topics.contains(&topic))
}

/// Every legal answer but doing nothing. Where amounts are free, those of a menu.
pub fn options<'a>(view: &'a View, question: &'a Question) -> impl Iterator<Item = Order> + 'a {
    let each_of = move |form: &'static Form| {
        let (mut pick, mut has_more) = (Picker::Counting { choices: ArrayVec::new(), depth: 0 }, true);
        std::iter::from_fn(move || {
            let option = has_more.then(|| (form.option)(view, question, &mut pick))?;
            has_more = pick.advance();
            Some(option)
        })
    };
    forms(question.topic()).flat_map(each_of).flatten().filter(|order| view.check(question, order).is_ok())
}

/// One of [`options`] by lot, or nothing. Each type of action, and doing nothing, is as likely to be tried first.
pub fn sample(view: &View, question: &Question, dice: &mut Stream) -> Option<Order> {
    let forms: ArrayVec<&Form, 16> = forms(question.topic()).collect();
    if dice.below(forms.len() as u32 + 1) == 0 {
        return None;
    }
    let mut pick = Picker::Random(dice);
    (0..DRAWS).find_map(|_| {
        (pick.of(&forms)?.option)(view, question, &mut pick)
            .filter(|order| view.check(question, order).is_ok())
    })
}
