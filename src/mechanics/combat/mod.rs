//! One unit against another: rounds are rolled until one has taken all the hits that it can.

use arrayvec::ArrayVec;
use rand::Rng;

use crate::{named::named, scenario::rules};

/// The keys of [`Combat`].
pub const KEYS: &str = include_str!("rules.toml");

/// Strengths are whole numbers of hundredths.
pub const HUNDREDTHS: f64 = 100.0;

/// The fights that fit side by side in a word.
pub const ABREAST: u32 = u64::BITS;

rules! {
    /// The `combat` keys.
    pub struct Combat { hit_points: u32, damage: u32, die: u32 }
}

/// A unit as it enters one fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    /// Its strength when unhurt, in hundredths, after every bonus.
    pub full: u64,
    pub health: u32,
}

impl Fighter {
    /// A bonus multiplies, while a penalty divides, so that no penalty takes strength to nothing.
    pub fn new(strength: f64, bonus: f64, health: u32) -> Self {
        let base = (strength * HUNDREDTHS).round();
        let full = if bonus > 0.0 { base * (100.0 + bonus) / 100.0 } else { base * 100.0 / (100.0 - bonus) };
        Self { full: (full as u64).max(1), health }
    }
}

impl Combat {
    pub fn current(&self, fighter: Fighter) -> u64 {
        (fighter.full * u64::from(fighter.health) / u64::from(self.hit_points)).max(1)
    }

    pub fn firepower(&self, fighter: Fighter) -> u64 {
        (fighter.full + self.current(fighter)).div_ceil(2)
    }

    /// `retreat` is the attacker's chance, as a fraction of 1.
    pub fn duel(&self, attacker: Fighter, defender: Fighter, retreat: f64) -> Duel {
        let (attack, defence) = (self.current(attacker), self.current(defender));
        let die = u64::from(self.die);
        let round = (die - die * defence / (attack + defence)) as f64 / die as f64;
        let (ours, theirs) = (self.firepower(attacker), self.firepower(defender));
        let (dealt, taken) = (hit(self.damage, ours, theirs), hit(self.damage, theirs, ours));
        Duel {
            round: Odds::new(round),
            retreat: Odds::new(retreat),
            dealt,
            taken,
            to_win: defender.health.div_ceil(dealt),
            to_lose: attacker.health.div_ceil(taken),
        }
    }
}

/// The damage of one blow, which is `even` between equal firepowers.
pub fn hit(even: u32, own: u64, other: u64) -> u32 {
    let mean = (own + other).div_ceil(2);
    ((u64::from(even) * (own + mean) / (other + mean)) as u32).max(1)
}

/// A chance that is rolled on 32 random bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub chance: f64,
    below: u64,
}

impl Odds {
    pub fn new(chance: f64) -> Self {
        Self { chance, below: (chance * (1u64 << 32) as f64) as u64 }
    }

    #[inline]
    pub fn roll(self, rng: &mut impl Rng) -> bool {
        self.roll_twice(rng)[0]
    }

    /// A separate roll on each bit. Each is read from its top digit down, until it differs from the chance.
    #[inline]
    pub fn roll_abreast(self, rng: &mut impl Rng) -> u64 {
        let Ok(mut digits) = u32::try_from(self.below) else { return u64::MAX };
        let (mut hits, mut undecided) = (0, u64::MAX);
        while digits != 0 && undecided != 0 {
            // Several digits to each test, which is hard to predict.
            for _ in 0..4 {
                let (digit, rolled) = (u64::from(digits >> 31).wrapping_neg(), rng.next_u64());
                hits |= undecided & digit & !rolled;
                undecided &= !(digit ^ rolled);
                digits <<= 1;
            }
        }
        hits
    }

    #[inline]
    fn roll_twice(self, rng: &mut impl Rng) -> [bool; 2] {
        let bits = rng.next_u64();
        [bits >> 32 < self.below, u64::from(bits as u32) < self.below]
    }
}

/// How many kinds of [`Outcome`] there are.
pub const OUTCOMES: usize = 3;

named! {
    /// How an attack ends, for the attacker.
    pub enum Outcome { Win, Retreat, Loss }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub rounds_won: u32,
    /// After a retreat this includes the last round, whose hit never landed.
    pub rounds_lost: u32,
}

impl Ending {
    pub fn hits_taken(self) -> u32 {
        self.rounds_lost - u32::from(self.outcome == Outcome::Retreat)
    }
}

/// Everything about a fight that is fixed before its first round, from the attacker's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    pub round: Odds,
    pub retreat: Odds,
    /// The damage of a hit.
    pub dealt: u32,
    pub taken: u32,
    /// The rounds that decide the fight.
    pub to_win: u32,
    pub to_lose: u32,
}

impl Duel {
    /// The same fight with the attacker's hits changed by `percent`.
    pub fn blunted(self, percent: f64, defender_health: u32) -> Self {
        let dealt = scaled(self.dealt, percent).max(1);
        Self { dealt, to_win: defender_health.div_ceil(dealt), ..self }
    }

    /// Rolls the fight, and tells `watch` whether the attacker won each round.
    ///
    /// It rolls for the longest fight possible and ignores the rounds after the end, because a branch
    /// on a random roll costs more than the spare rolls do.
    #[inline]
    pub fn fight(&self, rng: &mut impl Rng, mut watch: impl FnMut(bool)) -> Ending {
        let escapes = self.retreat.roll(rng);
        let (mut rounds_won, mut rounds_lost) = (0, 0);
        for _ in 0..self.longest().div_ceil(2) {
            for won in self.round.roll_twice(rng) {
                let undecided = (rounds_won < self.to_win) & (rounds_lost < self.to_lose);
                rounds_won += u32::from(undecided & won);
                rounds_lost += u32::from(undecided & !won);
                if undecided {
                    watch(won);
                }
            }
        }
        Ending { outcome: self.outcome_of(rounds_won, escapes), rounds_won, rounds_lost }
    }

    /// Rolls [`ABREAST`] separate fights at once, one on each bit. Returns those won and those lost.
    ///
    /// Over the longest fight possible exactly one side reaches its count, so only the attacker's is kept.
    pub fn fight_abreast(&self, rng: &mut impl Rng) -> (u64, u64) {
        // A binary counter for each fight, a word to a digit, set so that the winning round overflows it.
        let limit = self.to_win.next_power_of_two();
        let digit = |place| if (limit - self.to_win) >> place & 1 == 1 { u64::MAX } else { 0 };
        let mut counters: ArrayVec<u64, { u32::BITS as usize }> = (0..limit.ilog2()).map(digit).collect();
        let mut won = 0;
        for _ in 0..self.longest() {
            let mut carry = self.round.roll_abreast(rng);
            for digit in &mut counters {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            won |= carry;
        }
        (won, !won & !self.retreat.roll_abreast(rng))
    }

    /// Every way that the fight can end, with its exact chance.
    pub fn endings(&self) -> impl Iterator<Item = (f64, Ending)> + use<> {
        let Self { to_win, to_lose, .. } = *self;
        let (round, retreat) = (self.round.chance, self.retreat.chance);
        let wins = (0..to_lose).zip(races(to_win, round)).map(move |(rounds_lost, chance)| {
            (chance, Ending { outcome: Outcome::Win, rounds_won: to_win, rounds_lost })
        });
        let defeats = (0..to_win).zip(races(to_lose, 1.0 - round)).flat_map(move |(rounds_won, chance)| {
            [(retreat, Outcome::Retreat), (1.0 - retreat, Outcome::Loss)].map(|(share, outcome)| {
                (chance * share, Ending { outcome, rounds_won, rounds_lost: to_lose })
            })
        });
        wins.chain(defeats).filter(|&(chance, _)| chance > 0.0)
    }

    pub fn win_chance(&self) -> f64 {
        races(self.to_win, self.round.chance).take(self.to_lose as usize).sum::<f64>().min(1.0)
    }

    fn longest(&self) -> u32 {
        self.to_win + self.to_lose - 1
    }

    #[inline]
    fn outcome_of(&self, rounds_won: u32, escapes: bool) -> Outcome {
        let lost = usize::from(rounds_won < self.to_win);
        [Outcome::Win, Outcome::Retreat, Outcome::Loss][lost + (lost & usize::from(!escapes))]
    }
}

/// The chances of winning the last of `needed` rounds after losing 0, 1, 2... (the negative binomial).
fn races(needed: u32, round: f64) -> impl Iterator<Item = f64> {
    // In logarithms, since the first term of a very long fight is too small for a float.
    let miss = 1.0 - round;
    (0..).scan(f64::from(needed) * libm::log(round), move |log_chance, lost: u32| {
        let chance = libm::exp(*log_chance);
        *log_chance += libm::log(miss * f64::from(needed + lost) / f64::from(lost + 1));
        Some(chance)
    })
}

/// `amount` changed by `percent`, rounded down.
pub fn scaled(amount: u32, percent: f64) -> u32 {
    (f64::from(amount) * (100.0 + percent) / 100.0) as u32
}
