//! What a trained player adds to the worth of an option, by the kind of action that it is.

use std::{cell::Cell, rc::Rc};

use super::{prelude::*, valuer::Priced};

/// The leans that come before those of the kinds of action, each with what it is a liking for.
const PARTICULARS: [(&str, &str); 9] = [
    ("unusual", "options that `balanced` does not think of"),
    ("attack.neutral", "attacking neutral provinces"),
    ("attack.new_war", "starting wars"),
    ("accept.cede_province", "giving up a province for what a letter offers"),
    ("accept.letter", "accepting letters that ask for no province"),
    ("accept.peace", "accepting peace"),
    ("accept.alliance", "accepting alliances"),
    ("accept.arrangement", "accepting arrangements"),
    ("accept.vassal", "becoming a vassal"),
];
const UNUSUAL: usize = 0;
const ATTACK_NEUTRAL: usize = 1;
const ATTACK_NEW_WAR: usize = 2;
const ACCEPT: usize = 3;
const OFFERED: usize = PARTICULARS.len();
const GIVEN: usize = OFFERED + Term::KINDS.len();
const KINDS: usize = GIVEN + Term::KINDS.len();

/// A lean of 1 adds this share of a turn's revenue, so that it can move an option that has no stakes and no price.
const NUDGE: f64 = 0.05;

#[derive(Clone)]
pub struct Leans {
    /// In the order of [`Leans::names`]. Other numbers may follow.
    pub values: Vec<f32>,
    pub consulted: Rc<[Cell<bool>]>,
    /// A legal option, drawn by lot, to weigh beside those that come to mind.
    pub unusual: Option<Order>,
}

impl Leans {
    /// Each one's name, and what it is a liking for.
    pub fn names(book: &Rulebook) -> Vec<(String, String)> {
        let mut names: Vec<_> =
            PARTICULARS.iter().map(|&(name, words)| (name.into(), words.into())).collect();
        for (prefix, verb) in [("offer", "letters that offer"), ("gift", "gifts of")] {
            let terms = Term::KINDS.iter().map(|&kind| book.name(kind).trim_start_matches("trade_"));
            names.extend(terms.map(|term| (format!("{prefix}.{term}"), format!("{verb} `{term}`"))));
        }
        let kinds = book.registry.all::<ActionKind>().map(|kind| book.name(kind));
        names.extend(kinds.map(|kind| (format!("action.{kind}"), format!("`{kind}`"))));
        names
    }

    /// The place of the first of the scenario's own actions.
    pub const DECLARED: usize = KINDS + ActionKind::ALL.len();

    #[inline]
    fn get(&self, place: usize) -> f64 {
        self.consulted[place].set(true);
        self.values[place].into()
    }

    /// At -1 or less an unusual option has no gain left.
    pub fn toward_unusual(&self) -> f64 {
        self.get(UNUSUAL)
    }

    fn of_kind(&self, kind: ActionKind) -> f64 {
        self.get(KINDS + kind.index())
    }

    fn of_terms(&self, first: usize, terms: &Items) -> f64 {
        terms.iter().map(|term| self.get(first + term.kind().index() - Term::KINDS[0].index())).sum()
    }

    fn toward(&self, order: &Order, valuer: &Valuer) -> f64 {
        let particular = match (order, valuer.question) {
            (Order::Letter(letter), _) => {
                letter.asks.iter().map(|term| self.of_kind(term.kind())).sum::<f64>()
                    + self.of_terms(OFFERED, &letter.offers)
            }
            (Order::Gift(gift), _) => match gift.items.first() {
                Some(&item) => self.of_terms(GIVEN, &item.into()),
                None => self.of_terms(GIVEN, &Term::Gold { gold: 0.0, turns: 1 }.into()),
            },
            (Order::Attack(attack), _) => match attack.victim {
                None => self.get(ATTACK_NEUTRAL),
                Some(victim) if valuer.view.status(victim) != Status::War => self.get(ATTACK_NEW_WAR),
                Some(_) => 0.0,
            },
            (Order::Accept(_), Question::LetterReceived { letter, .. }) => {
                self.get(ACCEPT + usize::from(letter.asks.provinces() == 0))
            }
            (Order::Accept(_), Question::TreatyOffered { offer, .. }) => match offer {
                Order::OfferPeace(_) => self.get(ACCEPT + 2),
                Order::OfferAlliance(_) => self.get(ACCEPT + 3),
                Order::ProposeArrangement(_) => self.get(ACCEPT + 4),
                Order::OfferVassalage(_) => self.get(ACCEPT + 5),
                _ => 0.0,
            },
            _ => 0.0,
        };
        self.of_kind(order.kind()) + particular
    }

    #[inline(never)]
    pub(super) fn apply(&self, priced: Priced, order: &Order, valuer: &Valuer) -> Priced {
        // What to study is weighed in no currency.
        let nudge = flag(!matches!(order, Order::Study(_))) * NUDGE * valuer.outlook.revenue;
        priced.leaning(self.toward(order, valuer), nudge)
    }
}

impl Decision<'_> {
    #[inline(never)]
    pub fn weigh_unusual(&mut self, order: &Order, lean: f64) {
        let stakes = self.stakes_of(order);
        let stakes = Stakes { gain: stakes.gain + lean * stakes.gain.abs(), ..stakes };
        self.rate(*order, &order.cost(&self.view), stakes, |view| order.chance(view).unwrap_or(Chance::SURE));
    }
}
