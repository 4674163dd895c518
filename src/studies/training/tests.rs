//! Learning, on a small game whose best play is known.

use rand::RngExt;

use super::*;
use crate::{
    batch::{Journal, Progress, on_pool, pool},
    model::{
        GameKey,
        learning::{Critic, Episode, FACTS, Habit, SENSES, STRIDE, Seat, Sense, Shape},
        stream,
    },
};

const SEATS: usize = 3;
const TURNS: u32 = 8;
const AIM: usize = 0;
const IDLE: usize = 1;

/// In each turn an archer aims, and loses the square of its miss. The mark is at 2 in calm and at 0 in wind, and the
/// wind changes once, halfway. So the best policy aims at 2 - 2 × wind. The least loss, after some luck, wins.
struct Archery(Shape);

fn archery() -> Archery {
    let habit = |name: &str| Habit { name: name.into(), words: name.into(), spread: 0.3 };
    let senses = &[Sense { name: "always", when: "always" }, Sense { name: "wind", when: "in wind" }];
    Archery(Shape { model: "archery", senses, habits: vec![habit("aim"), habit("idle")] })
}

fn aim(policy: &Policy, wind: f32) -> f32 {
    policy.weights(AIM)[0] + wind * policy.weights(AIM)[1]
}

impl Arena for Archery {
    fn shape(&self) -> &Shape {
        &self.0
    }

    fn seats(&self) -> Vec<&str> {
        vec!["a", "b", "c"]
    }

    fn actions(&self) -> Vec<&str> {
        Vec::new()
    }

    fn players(&self) -> Vec<&str> {
        Vec::new()
    }

    fn policy_of(&self, _: &str) -> Option<&Policy> {
        None
    }

    fn seated_policy(&self) -> Option<&Policy> {
        None
    }

    fn shipped_policy(&self) -> Option<&Policy> {
        None
    }

    fn define(&self, _: &str, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn assign(&self, _: &str, _: &str) -> String {
        String::new()
    }

    fn critic(&self) -> Critic {
        Critic::default()
    }

    fn adopt_critic(&self, _: &str) -> String {
        String::new()
    }

    fn play(&self, key: GameKey, seats: &[Seat], _: u32) -> Result<Episode> {
        let (mut dice, mut scores, mut episode) = (stream(key, [0; 3]), [0.0_f32; SEATS], Episode::default());
        let starts_windy: [bool; SEATS] = std::array::from_fn(|_| dice.random());
        for turn in 0..TURNS {
            episode.turns.push(turn * STRIDE);
            for (seat, score) in scores.iter_mut().enumerate() {
                let wind = f32::from(starts_windy[seat] == (turn < TURNS / 2));
                let (mut facts, mut senses) = ([0.0; FACTS], [0.0; SENSES]);
                (facts[0], facts[1], senses[0], senses[1]) = (1.0, *score, 1.0, wind);
                episode.facts.push(Some(facts));
                episode.senses.push(senses);
                let aim = match seats[seat] {
                    Seat::Learnt { policy, noise, .. } => {
                        let mut stance = [0.0; 2];
                        noise.write(turn * STRIDE, &mut stance);
                        aim(policy, wind) + stance[AIM]
                    }
                    Seat::AsGiven => 1.0,
                };
                *score += dice.random::<f32>() * 2.0 - 0.75 - 0.25 * (aim - 2.0 + 2.0 * wind).powi(2);
            }
        }
        episode.winner = (0..SEATS).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap();
        Ok(Episode { consulted: vec![vec![true, false]; SEATS], last_turn: TURNS, ..episode })
    }
}

fn trained(rivals: Rivals, games: u64, threads: usize) -> Trained {
    let (arena, progress, journal) = (archery(), Progress::hidden(), Journal::default());
    let course =
        Course { name: "test".into(), arena: &arena, player: "", rivals, seed: 3, games, is_measured: true };
    let (start, lab) = (Policy::blank(&arena.0, Critic::default()), Lab::new(&progress, &journal));
    let trained = on_pool(&pool(Some(threads)).unwrap(), || course.run(start, &lab)).unwrap();
    assert_eq!(lab.played(), Course::cost(games, true));
    trained
}

#[test]
fn self_play_and_a_challenger_both_find_the_best_mean_aim_and_allow_for_the_wind() {
    for rivals in [Rivals::Selves, Rivals::AsGiven(&[0, 1, 2])] {
        let found = trained(rivals, 12_000, 1);
        let aims = [0.0, 1.0].map(|wind| aim(&found.policy, wind));
        assert!((aims[0] + aims[1] - 2.0).abs() < 0.4 && aims[0] - aims[1] > 0.3, "{aims:?}");
        assert_eq!(found.policy.weights(IDLE), [0.0; SENSES]);
        // Only one that allows for the wind can beat two who always aim at 1.
        let [first, last] = [0, found.curve.len() - 1].map(|stage| found.curve[stage].trial.all());
        assert!(first.high < 1.0 / 3.0 && last.mean > 0.4, "{first:?} {last:?}");
    }
}

#[test]
fn threads_do_not_matter() {
    let [one, many] = [1, 5].map(|threads| trained(Rivals::Selves, 900, threads).policy);
    assert!(one == many && aim(&one, 1.0) != 0.0);
}

#[test]
fn a_saved_policy_is_read_by_name_and_refused_when_it_is_not_whole() {
    let (policy, Archery(mut shape)) = (trained(Rivals::Selves, 900, 1).policy, archery());
    let text = policy.to_text(&shape);
    assert!(Policy::from_text(&text.replace(',', ",\r\n "), &shape).unwrap() == policy);
    for (edited, cause) in [
        (text.replace("\"games\":900", "\"games\":901"), "checksum"),
        (text[..text.len() / 2].into(), "damaged"),
        (text.replace("\"format\":1", "\"format\":2"), "format 2"),
        (text.replace("archery", "darts"), "model `darts`"),
    ] {
        let refusal = Policy::from_text(&edited, &shape).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
    shape.habits.insert(0, Habit { name: "new".into(), words: String::new(), spread: 1.0 });
    let moved = Policy::from_text(&text, &shape).unwrap();
    assert_eq!([moved.weights(0), moved.weights(1)], [[0.0; SENSES], policy.weights(AIM)]);
}
