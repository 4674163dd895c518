//! One round of games. Each learner strays from the policy in its own way, and the results show which ways paid.

use std::{array::from_fn, ops::Range};

use rand::{Rng, RngExt};

use super::{Course, Rivals, trainee::Trainee};
use crate::{
    batch::{self, Progress},
    error::Result,
    model::{
        GameKey,
        learning::{Episode, Noise, Policy, SENSES, STRIDE, Seat, Senses},
        stream,
    },
    studies::lab::search_seed,
};

/// Sums are taken over so many games and then added in order, so they do not depend on the threads.
const PART: u64 = 5;
/// The swaying part of the noise, as a share of the steady part.
const SWAY: f32 = 0.7;
/// The share of a look's gain in chance that is also credited to the look before, since a choice pays some turns later.
const ECHO: f32 = 0.7;

/// The shares of self-play's games that are against an earlier self, and against the scenario's players.
const AGAINST_EARLIER: f64 = 0.2;
const AGAINST_GIVEN: f64 = 0.3;
/// In those, the chance that each further seat has a learner.
const COMPANY: f64 = 0.15;

/// How much a game against the scenario's players counts. Self-play has five learners to its one or two, and would
/// otherwise forget how to beat them.
const WEIGHT_OF_GIVEN: f32 = 3.0;

/// What some games teach. A seat's game is an episode.
#[derive(Default)]
pub struct Lesson {
    pub habits: Vec<HabitLesson>,
    pub episodes: u32,
    /// How many looks were taken, and the sums of what was sensed and of its squares.
    pub looks: f32,
    pub sensed: [Senses; 2],
    pub games: Vec<Episode>,
}

#[derive(Clone, Default)]
pub struct HabitLesson {
    /// The episodes in which it had a say.
    pub episodes: u32,
    /// The first is the sum of its steady straying, in spreads, times the episode's gain in chance. The others are of
    /// its swaying, times the gains that followed, times how far each sense was from the usual.
    pub slopes: Senses,
    /// The same for straying further, either way.
    pub boldness: f32,
    /// The sum of the squares of the first slope's terms.
    pub squares: f32,
}

impl Lesson {
    fn new(habits: usize) -> Self {
        Self { habits: vec![HabitLesson::default(); habits], ..Self::default() }
    }

    fn add(&mut self, other: Self) {
        for (habit, other) in self.habits.iter_mut().zip(other.habits) {
            habit.episodes += other.episodes;
            habit.boldness += other.boldness;
            habit.squares += other.squares;
            habit.slopes = from_fn(|sense| habit.slopes[sense] + other.slopes[sense]);
        }
        self.episodes += other.episodes;
        self.looks += other.looks;
        self.sensed =
            from_fn(|power| from_fn(|sense| self.sensed[power][sense] + other.sensed[power][sense]));
        self.games.extend(other.games);
    }

    /// `chances` are the critic's.
    fn add_episode(
        &mut self,
        game: &Episode,
        chances: &[f32],
        seat: usize,
        straying: &Straying,
        (usual, weight): (&Senses, f32),
    ) {
        let (mut gains, mut ahead, seats) = (Senses::default(), 0.0, game.seats());
        for (look, &turn) in game.turns.iter().enumerate().rev() {
            let place = look * seats + seat;
            if game.facts[place].is_none() {
                continue;
            }
            let (senses, gain) = (&game.senses[place], weight * (chances[place + seats] - chances[place]));
            gains[0] += gain;
            ahead = gain + ECHO * ahead;
            let swayed = straying.noise().sign_after(turn) * ahead;
            for sense in 1..SENSES {
                gains[sense] += swayed * (senses[sense] - usual[sense]);
                self.sensed[0][sense] += senses[sense];
                self.sensed[1][sense] += senses[sense] * senses[sense];
            }
            self.looks += 1.0;
        }
        self.episodes += 1;
        // A habit that had no say cannot have mattered, and would only gather noise.
        let habits = self.habits.iter_mut().zip(&straying.lots).zip(&game.consulted[seat]);
        for ((habit, &[steady, swaying]), _) in habits.filter(|(_, consulted)| **consulted) {
            habit.episodes += 1;
            habit.boldness += (steady * steady - 1.0) * gains[0];
            habit.squares += (steady * gains[0]).powi(2);
            habit.slopes = from_fn(|sense| {
                habit.slopes[sense] + gains[sense] * if sense == 0 { steady } else { swaying }
            });
        }
    }
}

/// One learner's noise in one game.
struct Straying {
    /// For each habit, the steady and the swaying part, in their own spreads.
    lots: Vec<[f32; 2]>,
    parts: [Vec<f32>; 2],
    signs: u64,
    game: u64,
}

impl Straying {
    fn draw(policy: &Policy, game: u64, dice: &mut impl Rng) -> Self {
        let lots: Vec<[f32; 2]> = (0..policy.habits()).map(|_| from_fn(|_| normal(dice))).collect();
        let part = |part: usize| {
            lots.iter()
                .zip(&policy.spreads)
                .map(|(lots, spread)| lots[part] * spread * [1.0, SWAY][part])
                .collect()
        };
        Self { parts: from_fn(part), lots, signs: dice.next_u64(), game }
    }

    fn noise(&self) -> Noise<'_> {
        Noise { steady: &self.parts[0], swaying: &self.parts[1], signs: self.signs, game: self.game }
    }
}

pub fn play(
    course: &Course,
    trainee: &Trainee,
    selves: &[Policy],
    games: Range<u64>,
    progress: &Progress,
) -> Result<Lesson> {
    let (policy, seed) = (&trainee.policy, search_seed(course.seed));
    let parts = batch::each((games.end - games.start).div_ceil(PART) as usize, |part| {
        let (mut lesson, first) = (Lesson::new(policy.habits()), games.start + part as u64 * PART);
        for game in first..games.end.min(first + PART) {
            let key = GameKey { seed, game };
            let mut dice = stream(key, [u64::MAX; 3]);
            let Cast { learners, others, weight } = Cast::draw(course, selves, game, &mut dice);
            let strayings: Vec<_> = learners
                .iter()
                .map(|learns| learns.then(|| Straying::draw(policy, game, &mut dice)))
                .collect();
            let learner = |noise| Seat::Learnt { player: course.player, policy, noise };
            let seats: Vec<Seat> = strayings
                .iter()
                .map(|own| own.as_ref().map(Straying::noise).map_or(others, learner))
                .collect();
            let episode = batch::episode(course.arena, key, &seats, STRIDE)?;
            let chances = policy.critic.chances(&episode);
            for (seat, straying) in
                strayings.iter().enumerate().filter_map(|(seat, own)| Some((seat, own.as_ref()?)))
            {
                lesson.add_episode(&episode, &chances, seat, straying, (&trainee.usual.mean, weight));
            }
            lesson.games.push(episode);
            progress.advance(1);
        }
        Ok(lesson)
    })?;
    let mut lesson = Lesson::new(policy.habits());
    parts.into_iter().for_each(|part| lesson.add(part));
    Ok(lesson)
}

/// Who plays one game, and how much it counts.
struct Cast<'a> {
    /// Which seats have a learner, and who takes the others.
    learners: Vec<bool>,
    others: Seat<'a>,
    weight: f32,
}

impl<'a> Cast<'a> {
    fn draw(course: &Course<'a>, selves: &'a [Policy], game: u64, dice: &mut impl Rng) -> Self {
        let seats = course.arena.seats().len();
        let in_turn = game as usize % seats;
        let (first, company, others, weight) = match (course.rivals, dice.random::<f64>()) {
            (Rivals::AsGiven(own), _) => (own[game as usize % own.len()], 0.0, Seat::AsGiven, 1.0),
            (_, lot) if lot < AGAINST_GIVEN => (in_turn, COMPANY, Seat::AsGiven, WEIGHT_OF_GIVEN),
            (_, lot) if lot < AGAINST_GIVEN + AGAINST_EARLIER => {
                let policy = &selves[dice.next_u32() as usize % selves.len()];
                let earlier = Seat::Learnt { player: course.player, policy, noise: Noise::default() };
                (in_turn, COMPANY, earlier, 1.0)
            }
            _ => (0, 1.0, Seat::AsGiven, 1.0),
        };
        let learners: Vec<bool> =
            (0..seats).map(|seat| seat == first || dice.random::<f64>() < company).collect();
        Self { weight: if learners.contains(&false) { weight } else { 1.0 }, learners, others }
    }
}

/// Near enough a standard normal, and never far out: the sum of four even lots.
fn normal(dice: &mut impl Rng) -> f32 {
    let bits = dice.next_u64();
    let sum: u64 = [0, 16, 32, 48].map(|shift| bits >> shift & 0xffff).iter().sum();
    (sum as f32 / 65535.0 - 2.0) * 3f32.sqrt()
}
