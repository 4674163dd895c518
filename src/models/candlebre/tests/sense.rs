//! Whole games, read for follies: what a designer would not believe of a player.

use std::collections::HashSet;

use super::{audit::key, fixture::*};
use crate::scenario::Scenario;

#[derive(Default)]
struct Counts {
    peaces: u32,
    sham_peaces: u32,
    missions: u32,
    hopeless_missions: u32,
    cessions: u32,
    cessions_returned: u32,
    letters: u32,
    delays: u32,
    asked: HashSet<ActionKind>,
    offered: HashSet<ActionKind>,
}

fn count(scenario: &str, games: u64) -> Counts {
    let (model, mut counts) = (compile(&Scenario::load(scenario, &[]).unwrap(), &[""; 0]), Counts::default());
    for number in 0..games {
        let (mut peaces, mut cessions) = (Vec::new(), Vec::new());
        for (turn, event) in finish(model.start(key(number), Log::new(Depth::Events)).unwrap()).log.events {
            match event {
                GameEvent::Action { actor, order, outcome, resumed, .. } => match order {
                    Order::OfferPeace(peace) if outcome == Outcome::Success => {
                        peaces.push((turn, actor, peace.to))
                    }
                    Order::BreakTreaty(BreakTreaty(with)) => {
                        counts.sham_peaces += u32::from(peaces.contains(&(turn, actor, with)))
                    }
                    Order::DelayReply(_) => counts.delays += 1,
                    Order::Letter(letter) if !resumed => {
                        counts.letters += 1;
                        counts.asked.extend(letter.asks.iter().map(Term::kind));
                        counts.offered.extend(letter.offers.iter().map(Term::kind));
                    }
                    _ => {}
                },
                GameEvent::Mission { attempt, .. } => {
                    counts.missions += 1;
                    counts.hopeless_missions += u32::from(attempt.chance == Chance::NEVER);
                }
                GameEvent::Province { from, to, how: Transfer::Cession, .. } => {
                    counts.cessions_returned += u32::from(cessions.contains(&(turn, to, from)));
                    cessions.push((turn, from, to));
                }
                _ => {}
            }
        }
        counts.peaces += peaces.len() as u32;
        counts.cessions += cessions.len() as u32;
    }
    counts
}

#[track_caller]
fn assert_sensible(counts: &Counts) {
    assert!(200 * counts.sham_peaces < counts.peaces, "{} of {}", counts.sham_peaces, counts.peaces);
    assert!(100 * counts.hopeless_missions < counts.missions);
    assert!(20 * counts.delays < counts.letters);
}

#[test]
fn by_formula_players_keep_to_their_plans_and_offer_all_that_they_ask_for() {
    let counts = count("baseline", 100);
    assert_sensible(&counts);
    // A stand-down is both at once.
    let both_ways = |kind| {
        counts.asked.contains(kind)
            && (counts.offered.contains(kind) || *kind == ActionKind::TradeBorderTension)
    };
    assert!(Term::KINDS.iter().all(both_ways), "{:?} {:?}", counts.asked, counts.offered);
}

#[test]
fn by_choice_they_do_not_buy_back_what_they_sold() {
    let counts = count("multiplayer", 100);
    assert_sensible(&counts);
    assert!(
        50 * counts.cessions_returned < counts.cessions,
        "{} of {}",
        counts.cessions_returned,
        counts.cessions
    );
}

/// The answer of B, a `balanced` player who chooses.
fn answer(game: &Table, question: Question) -> Option<Order> {
    use crate::models::candlebre::{context::Player, players::Weigher};

    let weights = compile(&BASELINE, &[""; 0]).lineup.personas.get(0).weights;
    let (mut player, view) = (Weigher::new(weights, PlayerDice::new(key(0), B)), game.view(B));
    player.survey(&view);
    player.answer(&view, &question).unwrap().copied()
}

#[test]
fn a_player_sells_dear_names_a_price_for_less_and_never_sells_the_game() {
    let poor = |set| {
        table_with(&["diplomacy.answers=choice", "setup.gold=100", set]).after(|game| game.collect_income(B))
    };
    let game = poor("victory.conquest_share=0.6");
    let bid = |game: &Table, payment| {
        let letter = Letter { asks: Term::Province(at("B2")).into(), payment, ..Letter::blank(B) };
        answer(game, Question::LetterReceived { from: A, letter, overdue: false })
    };
    let least = (1..200)
        .map(|hundreds| 100.0 * f64::from(hundreds))
        .find(|&payment| bid(&game, payment) == Some(Accept { to: A }.into()));
    let least = least.expect("it sells at some price");
    assert!(
        matches!(bid(&game, least - 500.0), Some(Order::NamePrice(price)) if price.payment > least - 200.0)
    );
    assert_eq!(bid(&game, 0.0), None);
    let at_the_brink = poor("victory.conquest_share=0.2");
    assert_eq!(bid(&at_the_brink, least + 1000.0), None);
}

#[test]
fn a_player_declines_a_province_that_would_hand_the_giver_the_game() {
    let verdict = |honor| {
        let game = table_with(&["diplomacy.answers=choice"]).after(|game| game.put_honor(A, honor));
        let gift = Gift { to: B, gold: 0.0, items: Term::Province(at("A3")).into() };
        answer(&game, Question::GiftOffered { from: A, gift, honor: 80.0, overdue: false })
    };
    assert_eq!([verdict(0.0), verdict(125.0)], [None, Some(DeclineGift { to: A }.into())]);
}
