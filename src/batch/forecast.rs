//! How long a job will take, from the pace of its games so far. No result depends on it.

use std::time::Duration;

use indicatif::HumanCount;

use crate::wording::counted;

/// The pace is taken after this long at play. A job that was slow to start is judged sooner.
const SETTLED: Duration = Duration::from_secs(1);
const SOONEST: Duration = Duration::from_millis(300);
const OVERDUE: Duration = Duration::from_millis(1500);

/// A job with fewer seconds left says nothing.
const LONG: f64 = 10.0;

/// A forecast is looked at again whenever the time at play has grown this many times, and replaced if it is out by
/// the factor `FAR_OUT`.
const BETWEEN_LOOKS: u32 = 3;
const FAR_OUT: f64 = 1.5;

/// The games that a job has to play.
#[derive(Clone, Copy)]
pub struct Workload {
    pub games: u64,
    pub may_stop_early: bool,
}

/// What this invocation has played.
#[derive(Clone, Copy)]
pub struct Pace {
    pub games: u64,
    /// Since the first began.
    pub time: Duration,
    pub threads: usize,
}

impl Pace {
    /// Whether it is time for a first forecast, in a command of this `age`.
    pub fn is_telling(self, age: Duration) -> bool {
        self.time >= SETTLED || self.time >= SOONEST && age >= OVERDUE
    }
}

impl Workload {
    pub fn less(self, games: u64) -> Self {
        Self { games: self.games.saturating_sub(games), ..self }
    }

    /// For all of its games. Those under way count as half played, or as all but played if none has ended.
    fn seconds(self, Pace { games, time, threads }: Pace) -> f64 {
        let under_way = (threads as u64).min(self.games.saturating_sub(games)) as f64;
        let played = if games == 0 { under_way } else { games as f64 + under_way / 2.0 };
        time.as_secs_f64() * self.games as f64 / played.max(1.0)
    }

    pub fn is_long(self, pace: Pace) -> bool {
        self.seconds(pace) >= LONG
    }

    /// As in "about 3 minutes on 2 threads".
    pub fn duration(self, pace: Pace) -> String {
        self.in_words(self.seconds(pace), pace)
    }

    fn in_words(self, seconds: f64, Pace { games, threads, .. }: Pace) -> String {
        let (bound, aside) = match (games, self.may_stop_early) {
            (0, _) if self.games == 0 => ("about", ""),
            (0, false) => ("at least", "; no game has ended yet"),
            (0, true) => ("at least", " unless it stops early; no game has ended yet"),
            (_, false) => ("about", ""),
            (_, true) => ("at most about", ""),
        };
        let minutes = (seconds / 60.0).round() as u64;
        let time = match seconds {
            ..57.0 if games == 0 && self.games > 0 => {
                format!("{bound} {} s, and perhaps minutes,", seconds.ceil())
            }
            ..57.0 => format!("under a minute ({bound} {} s)", seconds.ceil().max(1.0)),
            ..63.0 => format!("{bound} 1 minute"),
            ..597.0 => format!("{bound} {} minutes", (seconds / 6.0).round() / 10.0),
            ..7200.0 => format!("{bound} {minutes} minutes"),
            _ => {
                format!("{bound} {} minutes ({} hours)", HumanCount(minutes), HumanCount((minutes + 30) / 60))
            }
        };
        format!("{time} on {}{aside}", counted(threads, "thread"))
    }
}

/// Decides when a job under way says how long it will take.
pub struct Forecaster {
    workload: Workload,
    last_look: Option<Pace>,
    /// The seconds that were forecast for the whole, and whether any game had ended by then.
    said: Option<(f64, bool)>,
}

impl Forecaster {
    pub fn new(workload: Workload) -> Self {
        Self { workload, last_look: None, said: None }
    }

    /// What to say now, if anything, in a command of this `age`.
    pub fn news(&mut self, pace: Pace, age: Duration) -> Option<String> {
        let is_measured = pace.games > 0;
        let replaces_a_bound = is_measured && self.said.is_some_and(|(_, was_measured)| !was_measured);
        let is_due = self.last_look.is_none_or(|last| pace.time >= last.time * BETWEEN_LOOKS);
        if !pace.is_telling(age) || !is_due && !replaces_a_bound {
            return None;
        }
        let spent = pace.time.as_secs_f64();
        let whole = match self.last_look.replace(pace).filter(|last| (1..pace.games).contains(&last.games)) {
            // The latest games say most of those to come.
            Some(last) => {
                let each = (pace.time - last.time).as_secs_f64() / (pace.games - last.games) as f64;
                spent + each * self.workload.less(pace.games).games as f64
            }
            None => self.workload.seconds(pace),
        };
        let line = match self.said {
            None if whole - spent >= LONG => {
                format!("This will take {}.", self.workload.in_words(whole, pace))
            }
            Some((said, _))
                if replaces_a_bound
                    || (whole - said).abs() >= LONG && whole.max(said) > FAR_OUT * whole.min(said) =>
            {
                format!("The rest will take {}.", self.workload.in_words(whole - spent, pace))
            }
            _ => return None,
        };
        self.said = Some((whole, is_measured));
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is said, and after how many seconds, of a job that has ended `played(seconds)` games on two threads.
    fn told(games: u64, played: impl Fn(f64) -> f64) -> Vec<(f64, String)> {
        let mut forecaster = Forecaster::new(Workload { games, may_stop_early: false });
        let ticks = (1..).map(|tick| f64::from(tick) / 4.0).take_while(|&now| played(now) < games as f64);
        let news = |now| {
            let time = Duration::from_secs_f64(now);
            Some((now, forecaster.news(Pace { games: played(now) as u64, time, threads: 2 }, time)?))
        };
        ticks.filter_map(news).collect()
    }

    #[test]
    fn a_steady_job_speaks_once_and_a_short_one_never() {
        assert_eq!(
            told(150_000, |now| 1000.0 * now),
            [(1.0, "This will take about 2.5 minutes on 2 threads.".into())]
        );
        assert_eq!(told(10_000, |now| 1000.0 * now), []);
    }

    #[test]
    fn a_job_that_slows_down_says_so() {
        // 1,000 games in the first second, and then 100 a second.
        let said = |games| told(games, |now| (1000.0 * now).min(900.0 + 100.0 * now));
        assert_eq!(said(8_100), [(3.0, "This will take about 1.2 minutes on 2 threads.".into())]);
        assert_eq!(said(31_200)[1..], [(3.0, "The rest will take about 5 minutes on 2 threads.".into())]);
    }

    #[test]
    fn slow_games_give_a_bound_until_one_ends() {
        let said = told(1200, |now| 2.0 * (now / 5.0).floor());
        assert_eq!(
            said[0],
            (1.0, "This will take at least 10 minutes on 2 threads; no game has ended yet.".into())
        );
        let (when, last) = said.last().unwrap();
        assert!(*when == 5.0 && last.starts_with("The rest will take about"), "{said:?}");
    }

    #[test]
    fn a_job_that_may_stop_early_gives_the_most() {
        let pace = Pace { games: 99, time: Duration::from_secs(1), threads: 2 };
        let duration = Workload { games: 1_080_000, may_stop_early: true }.duration(pace);
        assert_eq!(duration, "at most about 180 minutes (3 hours) on 2 threads");
    }
}
