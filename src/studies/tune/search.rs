//! The search: a trust region over fitted surfaces.
//!
//! Each round plays points across the region, fits every metric to all the points there so far, and moves
//! to the smallest change that the fits say will do. Luck averages out in the fits, so no single game
//! steers it. The region narrows only when a surface visibly fails to fit.
//!
//! While the fits hold, points that they call hopeless are not played, and the search ends once they place its
//! proposal closely enough. Fresh games judge the result, so ending early cannot flatter it.

use super::{
    Tune,
    minimise::minimise,
    surface::{self, Point, Surface},
    target::Target,
};
use crate::{
    batch,
    error::Result,
    stats::{FEWEST_GAMES, MetricKind, Sample, Z_95},
    studies::{
        doubt::FOUR_IN_FIVE,
        grouped_mean::mean,
        lab::{Lab, search_seed, stretch, study_rng},
        metrics::Measured,
        vary::{self, Knob, Span},
    },
};

/// How far inside its range a metric is aimed, in standard errors of the confirming run: two for its
/// interval, and two for its luck.
const MARGIN: f64 = 4.0;

/// The margin of a metric that has no luck in it, as a share of its spread over the ranges.
const LEAST_MARGIN: f64 = 0.005;

/// How far the start must lie from the scenario's own figure to count as a change, in standard errors.
const CLEAR: f64 = 4.0;

/// A rounder value may cost this much more: half a percent of a key's range.
const PRICE_OF_ROUNDNESS: f64 = 0.005;

/// A point is hopeless if by the fits it costs this much more than the centre: as many margins missed.
const HOPELESS: f64 = 2.0;

/// A proposal is placed closely enough when the fits' standard error there is this share of the margin.
const SETTLED: f64 = 0.16;

/// A search that misses a range may yet find a key or a region, so it ends only after so many settled rounds in a row.
const ROUNDS_TO_GIVE_UP: usize = 3;

/// How a round spends its games.
#[derive(Clone, Copy)]
pub struct Budget {
    pub points: usize,
    pub games_at_a_point: u64,
    /// For trying the values that the fits propose.
    pub games_at_the_centre: u64,
}

impl Budget {
    pub fn new(keys: usize, confirming_games: u64) -> Self {
        let points = (3 * surface::terms(keys).len()).max(64);
        let games_at_a_point = (2 * confirming_games / points as u64).max(2);
        Self { points, games_at_a_point, games_at_the_centre: (confirming_games / 4).max(2) }
    }

    /// The most that the search has played after so many rounds, and so the first game of the next.
    pub fn games_after(self, rounds: u64) -> u64 {
        self.games_at_the_centre + rounds * self.games_in_a_round()
    }

    fn games_in_a_round(self) -> u64 {
        self.points as u64 * self.games_at_a_point + self.games_at_the_centre
    }
}

/// A metric's mean at a point, and the variance of that mean.
#[derive(Clone, Copy)]
pub struct Seen {
    pub mean: f64,
    variance: f64,
}

#[derive(Clone)]
pub struct Trial {
    pub values: Vec<f64>,
    games: u64,
    /// For each target. All are `None` where the model refuses the values.
    pub seen: Vec<Option<Seen>>,
}

/// Where the search stood after a round.
pub struct Step {
    pub centre: Trial,
    pub radius: f64,
    /// Those of the search so far.
    pub games: u64,
    /// If more games would hardly move the centre: whether the fits put it within every range.
    settled: Option<bool>,
}

pub struct Search<'a> {
    tune: &'a Tune,
    lab: &'a Lab<'a>,
    /// The scenario's values, or the nearest that the ranges allow.
    home: Vec<f64>,
    /// The points that surfaces are fitted to: each round's, and then its proposal.
    trials: Vec<Trial>,
    pub steps: Vec<Step>,
    /// For each target, the keys that are known to move it.
    pub matters: Vec<Vec<bool>>,
    margins: Vec<f64>,
    /// The last round's, for each target, unless they were seen to mislead.
    trusted: Option<Vec<Option<Surface>>>,
}

impl<'a> Search<'a> {
    pub fn run(tune: &'a Tune, lab: &'a Lab) -> Result<Self> {
        let home =
            tune.knobs.iter().zip(&tune.current).map(|(knob, now)| now.clamp(knob.span.low, knob.span.high));
        let matters = vec![vec![false; tune.knobs.len()]; tune.targets.len()];
        let (trials, steps, margins, trusted) = Default::default();
        let mut search = Self { tune, lab, home: home.collect(), trials, steps, matters, margins, trusted };
        let games = tune.budget.games_at_the_centre;
        let centre = search.play(search.home.clone(), 0..games)?;
        search.steps.push(Step { centre, radius: 1.0, games, settled: None });
        for round in 1..=tune.rounds {
            let step = search.round(round)?;
            search.steps.push(step);
            if !tune.all_rounds && search.is_over() {
                break;
            }
        }
        Ok(search)
    }

    fn is_over(&self) -> bool {
        let settled = self.steps.iter().rev().take_while(|step| step.settled.is_some());
        self.last().settled == Some(true) || settled.count() >= ROUNDS_TO_GIVE_UP
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    pub fn is_effective(&self, key: usize) -> bool {
        self.matters.iter().any(|keys| keys[key])
    }

    /// The value to give each key, or `None` to leave it as it is.
    ///
    /// The search starts with a key inside its range, and with a pattern's members alike. That is a change in
    /// itself, so it stands only if it, or the key, was seen to have an effect.
    pub fn changes(&self, before: &[Option<Measured>]) -> Vec<Option<f64>> {
        let start = &self.steps[0].centre;
        let start_matters = start.seen.iter().zip(before).any(|(&start_seen, &before)| {
            start_seen.zip(before).is_some_and(|(seen, before)| {
                let error = self.error_in(start.games, before).max(seen.variance.sqrt());
                (seen.mean - before.estimate.mean).abs() > (CLEAR * error).max(1e-9 * seen.mean.abs())
            })
        });
        let change = |(key, &value): (usize, &f64)| {
            let is_wanted = value != self.home[key] || self.is_effective(key) || start_matters;
            (is_wanted && !self.tune.own[key].are_all(value)).then_some(value)
        };
        self.last().centre.values.iter().enumerate().map(change).collect()
    }

    /// The effect, across a key's whole range, that the first round would prove four times in five.
    pub fn could_miss(&self, target: usize, before: Measured) -> f64 {
        if before.sample.is_constant() {
            // Any change in most games would show, so only a rare one could hide.
            return before.estimate.high - before.estimate.mean;
        }
        let Budget { points, games_at_a_point, .. } = self.tune.budget;
        // Evenly spread points have a standard deviation of the range over the root of 12.
        let error = self.error_in(points as u64 * games_at_a_point, before) * 12f64.sqrt();
        let most =
            if self.tune.targets[target].metric.kind == MetricKind::Mean { f64::INFINITY } else { 1.0 };
        ((surface::PROVEN + FOUR_IN_FIVE) * error).min(most)
    }

    /// The standard error of a mean of so many games, going by the scenario's own interval.
    fn error_in(&self, games: u64, before: Measured) -> f64 {
        if before.sample.is_constant() {
            return 0.0;
        }
        let (mean, (low, high)) = (before.estimate.mean, before.sample.bounds(0.025));
        (high - mean).max(mean - low) / Z_95 * (self.tune.scenario.games() as f64 / games as f64).sqrt()
    }

    /// The sum of the keys' changes, each as a share of its range.
    pub fn distance(&self, values: &[f64]) -> f64 {
        let keys = self.tune.knobs.iter().zip(&self.tune.current).zip(values);
        keys.map(|((knob, now), value)| (value - now).abs() / knob.span.width()).sum()
    }

    fn round(&mut self, round: u64) -> Result<Step> {
        let (budget, &Step { radius, games: played, .. }) = (self.tune.budget, self.last());
        let region = self.around_centre(radius);
        let core_radius = radius.min(0.5) / 3.0;
        let core = self.around_centre(core_radius);
        let explored = self.explore(radius, core_radius, round)?;
        self.margins = (0..self.tune.targets.len()).map(|target| self.margin(target)).collect();
        let (surfaces, misfits): (Vec<_>, Vec<_>) =
            (0..self.tune.targets.len()).map(|target| self.fit(target, &region)).unzip();

        let (proposal, end) = (self.propose(&region, &surfaces, round), budget.games_after(round));
        let proposal = self.play(proposal, end - budget.games_at_the_centre..end)?;
        // A surface can be wrong where no point fell. Then a point that did clearly better takes over.
        let earlier = self.trials.iter().chain([&self.steps[0].centre]);
        let safest = earlier.min_by(|a, b| self.seen_cost(a, 1.0).total_cmp(&self.seen_cost(b, 1.0)));
        let better = safest.filter(|safest| self.seen_cost(safest, 1.0) < self.seen_cost(&proposal, -1.0));

        let is_held_back = |((value, near), knob): ((&f64, &Span), &Knob)| {
            (*value <= near.low && near.low > knob.span.low)
                || (*value >= near.high && near.high < knob.span.high)
        };
        let is_travelling = proposal.values.iter().zip(&region).zip(&self.tune.knobs).any(is_held_back);
        let narrows = better.is_some() || (misfits.contains(&true) && !is_travelling);
        let radius = if narrows { (radius * 0.6).clamp(0.001, 0.35) } else { radius };
        let holds = better.is_none() && !misfits.contains(&true);
        let is_in_the_core =
            round > 1 && core.iter().zip(&proposal.values).all(|(span, &value)| span.contains(value));
        let settled = (holds && is_in_the_core).then(|| self.settled(&proposal, &surfaces)).flatten();
        let (centre, games) =
            (better.unwrap_or(&proposal).clone(), played + explored + budget.games_at_the_centre);
        self.trials.push(proposal);
        self.trusted = (holds && !self.tune.all_rounds).then_some(surfaces);
        Ok(Step { centre, radius, games, settled })
    }

    /// As [`Step::settled`]. The proposal's own games, which no fit has seen, must bear the fits out.
    fn settled(&self, proposal: &Trial, surfaces: &[Option<Surface>]) -> Option<bool> {
        let mut meets_all = true;
        for (target, (surface, seen)) in surfaces.iter().zip(&proposal.seen).enumerate() {
            let (surface, seen, margin) = (surface.as_ref()?, (*seen)?, self.margins[target]);
            let (fitted, error) = (surface.at(&proposal.values), surface.error_at(&proposal.values));
            let is_placed = error <= SETTLED * margin || self.miss(target, fitted, 3.0 * error) < 0.0;
            let by_luck = 3.0 * (seen.variance + error * error).sqrt();
            if !is_placed || (seen.mean - fitted).abs() > by_luck.max(margin / 2.0) {
                return None;
            }
            let Target { min, max, .. } = self.tune.targets[target];
            meets_all &= (min..=max).contains(&fitted);
        }
        (meets_all || self.matters.iter().flatten().any(|&matters| matters)).then_some(meets_all)
    }

    fn around_centre(&self, radius: f64) -> Vec<Span> {
        let centre = &self.last().centre.values;
        self.tune.knobs.iter().zip(centre).map(|(knob, &value)| knob.span.near(value, radius)).collect()
    }

    /// After the first round, half of the points stay in the core, where the fit counts most. They crowd toward its
    /// centre, so that a kink nearby which no quadratic follows does not bias the fit there. Returns the games.
    fn explore(&mut self, radius: f64, core_radius: f64, round: u64) -> Result<u64> {
        let (budget, centre) = (self.tune.budget, &self.last().centre.values);
        let is_hopeless = |values: &[f64]| {
            let excess = |fits: &Vec<_>| self.fitted_cost(fits, values) - self.fitted_cost(fits, centre);
            self.trusted.as_ref().is_some_and(|fits| excess(fits) > HOPELESS)
        };
        let first = budget.games_after(round - 1);
        let trials = batch::each(budget.points, |index| {
            let is_in_the_core = round > 1 && index >= budget.points / 2;
            let nearness = (budget.points - index) as f64 / budget.points.div_ceil(2) as f64;
            let spans =
                self.around_centre(if is_in_the_core { core_radius * nearness * nearness } else { radius });
            let places = vary::even_point(index, spans.len(), self.tune.scenario.seed(), round);
            let values: Vec<f64> = spans.iter().zip(places).map(|(span, place)| span.at(place)).collect();
            let games = stretch(index, budget.games_at_a_point);
            let is_wanted = is_in_the_core || !is_hopeless(&values);
            is_wanted.then(|| self.play(values, first + games.start..first + games.end)).transpose()
        })?;
        let before = self.trials.len();
        self.trials.extend(trials.into_iter().flatten());
        Ok((self.trials.len() - before) as u64 * budget.games_at_a_point)
    }

    fn play(&self, values: Vec<f64>, games: std::ops::Range<u64>) -> Result<Trial> {
        let Tune { compiler, scenario, knobs, targets, .. } = self.tune;
        let sets = Knob::sets(knobs, &values);
        let mut trial = Trial { values, games: games.end - games.start, seen: vec![None; targets.len()] };
        if let Some(model) = vary::if_valid(vary::compile(compiler, scenario, &sets))? {
            let metrics = targets.iter().map(|target| &target.metric);
            let means = self.lab.grouped_means(
                &format!("{sets:?}"),
                &*model,
                metrics,
                search_seed(scenario.seed()),
                games,
            );
            let means = means.map_err(vary::at_point(&sets))?.into_iter();
            trial.seen = means
                .map(|seen| seen.map(|seen| Seen { mean: seen.mean, variance: seen.variance() }))
                .collect();
        }
        Ok(trial)
    }

    fn margin(&self, target: usize) -> f64 {
        let first = || self.trials[..self.tune.budget.points].iter().filter_map(|trial| trial.seen[target]);
        let level = mean(first().map(|seen| seen.mean));
        let spread = mean(first().map(|seen| (seen.mean - level).powi(2))).sqrt();
        let centre = &self.last().centre;
        let between_games = centre.seen[target].map_or(0.0, |seen| seen.variance * centre.games as f64);
        let error = (between_games / self.tune.scenario.games() as f64).sqrt();
        (MARGIN * error).max(LEAST_MARGIN * spread).max(self.margin_of_a_constant(target)).max(1e-9)
    }

    /// A mean that shows no luck still gets an interval, of about four games that lie further out.
    fn margin_of_a_constant(&self, target: usize) -> f64 {
        let Target { metric, min, max } = &self.tune.targets[target];
        if self.has_luck(target) || metric.is_exact() || metric.kind != MetricKind::Mean {
            return 0.0;
        }
        let limit = [min, max].map(|end| if end.is_finite() { end.abs() } else { 0.0 });
        5.0 * Sample::unseen_beside(limit[0].max(limit[1]))
            / self.tune.scenario.games().max(FEWEST_GAMES) as f64
    }

    /// The surface of one target, and whether it fits so badly that it could mislead.
    fn fit(&mut self, target: usize, region: &[Span]) -> (Option<Surface>, bool) {
        let is_inside =
            |trial: &&Trial| region.iter().zip(&trial.values).all(|(span, &value)| span.contains(value));
        let inside = self.trials.iter().filter(is_inside);
        let weight = |trial: &Trial| trial.games as f64 / self.tune.budget.games_at_a_point as f64;
        let inside = inside.filter_map(|trial| Some((&trial.values[..], trial.seen[target]?, weight(trial))));
        let luck = mean(inside.clone().map(|(_, seen, weight)| seen.variance * weight));
        let points: Vec<_> =
            inside.map(|(values, seen, weight)| Point { values, seen: seen.mean, weight }).collect();
        let Some(surface) = Surface::fit(region, &points, &mut self.matters[target]) else {
            return (None, false);
        };
        let room = -self.miss(target, surface.at(&self.last().centre.values), 0.0);
        let harmless = room.max(self.margins[target]) / 4.0;
        let by_luck = luck * (1.0 + 3.0 * (2.0 / surface.fit.freedom as f64).sqrt());
        let misfits = surface.fit.scatter > by_luck + harmless * harmless;
        (Some(surface), misfits)
    }

    /// The cheapest values by the surfaces, as round as they can be. A key with no known effect stays at home.
    fn propose(&self, region: &[Span], surfaces: &[Option<Surface>], round: u64) -> Vec<f64> {
        let cost = |values: &[f64]| self.fitted_cost(surfaces, values);
        let bound = |(key, &near): (usize, &Span)| {
            if self.is_effective(key) {
                near
            } else {
                Span { low: self.home[key], high: self.home[key], ..near }
            }
        };
        let bounds: Vec<Span> = region.iter().enumerate().map(bound).collect();
        let rng = &mut study_rng(self.tune.scenario.seed(), round);
        let mut values = minimise(&bounds, &self.last().centre.values, cost, rng);
        for (key, knob) in self.tune.knobs.iter().enumerate() {
            let (exact, affordable) = (values[key], cost(&values) + PRICE_OF_ROUNDNESS);
            let neighbours = |digits| {
                [-0.5, 0.5].map(|side| knob.span.round(exact + side * knob.span.step(digits), digits))
            };
            let rounder = [self.home[key]].into_iter().chain((1..=4).flat_map(neighbours));
            let choice = rounder.filter(|&value| bounds[key].contains(value)).find(|&value| {
                values[key] = value;
                cost(&values) <= affordable
            });
            values[key] = choice.unwrap_or_else(|| knob.span.round(exact, 4));
        }
        values
    }

    /// As [`Search::seen_cost`], by the surfaces.
    fn fitted_cost(&self, surfaces: &[Option<Surface>], values: &[f64]) -> f64 {
        let misses = surfaces.iter().enumerate().filter_map(|(target, surface)| {
            Some(self.miss(target, surface.as_ref()?.at(values), 0.0).max(0.0) / self.margins[target])
        });
        self.distance(values) + misses.sum::<f64>()
    }

    /// How far `mean` is outside the target's aim, were it `doubt` worse. Negative inside.
    fn miss(&self, target: usize, mean: f64, doubt: f64) -> f64 {
        let (low, high) = self.tune.targets[target].aim(self.margins[target]);
        (low - mean).max(mean - high) + doubt
    }

    /// The cost of a point by its own games: at the worst that luck allows for a `side` of 1, at the best for -1.
    /// Missing by a margin costs as much as moving a key across its whole range.
    fn seen_cost(&self, trial: &Trial, side: f64) -> f64 {
        if trial.seen.iter().all(Option::is_none) {
            return f64::INFINITY;
        }
        let misses =
            trial.seen.iter().zip(&self.margins).enumerate().filter_map(|(target, (seen, margin))| {
                // A few games can all fall alike, so they are doubted at least as the centre's would be.
                let usual = margin / MARGIN * (self.tune.scenario.games() as f64 / trial.games as f64).sqrt();
                let seen = (*seen)?;
                let error = if self.has_luck(target) { seen.variance.sqrt().max(usual) } else { 0.0 };
                Some(self.miss(target, seen.mean, side * 3.0 * error).max(0.0) / margin)
            });
        self.distance(&trial.values) + misses.sum::<f64>()
    }

    fn has_luck(&self, target: usize) -> bool {
        self.last().centre.seen[target].is_some_and(|seen| seen.variance.sqrt() > 1e-9 * seen.mean.abs())
    }
}
