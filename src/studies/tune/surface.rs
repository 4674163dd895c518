//! A quadratic fitted to one metric over a region, keeping only the terms that luck does not explain.

use crate::{
    stats::{Coefficient, Regression},
    studies::{grouped_mean::mean, vary::Span},
};

/// With more keys than this, products of two keys would need too many points.
const MOST_KEYS_WITH_PRODUCTS: usize = 6;

/// A term is kept at this many standard errors.
const KEPT: f64 = 2.5;

/// At this many, its keys are known to matter.
pub const PROVEN: f64 = 3.7;

/// The product of these keys' places in the region.
type Term = Vec<usize>;

/// What was seen at some values. Its weight is its games, in units of an ordinary point's.
pub struct Point<'a> {
    pub values: &'a [f64],
    pub seen: f64,
    pub weight: f64,
}

pub struct Surface {
    region: Vec<Span>,
    terms: Vec<Term>,
    level: f64,
    /// Its scatter is about the surface with all its terms: luck, and any bend that it lacks.
    pub fit: Regression,
}

pub fn terms(keys: usize) -> Vec<Term> {
    let pairs = (0..keys).flat_map(|a| (a..keys).map(move |b| vec![a, b]));
    let pairs = pairs.filter(|pair| pair[0] == pair[1] || keys <= MOST_KEYS_WITH_PRODUCTS);
    [Vec::new()].into_iter().chain((0..keys).map(|key| vec![key])).chain(pairs).collect()
}

impl Surface {
    /// Marks in `matters` the keys that prove to. Those keep their slope ever after, however faint it gets in
    /// a small region. `None` if there are too few points.
    pub fn fit(region: &[Span], points: &[Point], matters: &mut [bool]) -> Option<Self> {
        let terms = terms(region.len());
        if points.len() < terms.len() + 4 {
            return None;
        }
        let level = mean(points.iter().map(|point| point.seen));
        let rows = points.iter().map(|&Point { values, seen, weight }| {
            let row = terms.iter().map(|term| product(region, term, values)).chain([seen - level]);
            row.map(|cell| cell * weight.sqrt()).collect()
        });
        let mut fit = Regression::new(terms.len(), rows);
        let strength =
            |fit: &Regression, term: usize| fit.coefficient(term).map_or(0.0, Coefficient::strength);
        let may_go = |term: &usize| match terms[*term][..] {
            [] => false,
            [key] => !matters[key],
            _ => true,
        };
        while let Some(weakest) = (fit.terms.iter().copied().filter(may_go))
            .min_by(|&a, &b| strength(&fit, a).total_cmp(&strength(&fit, b)))
            .filter(|&term| strength(&fit, term) < KEPT)
        {
            fit.remove(weakest);
        }
        for &term in fit.terms.iter().filter(|&&term| strength(&fit, term) > PROVEN) {
            terms[term].iter().for_each(|&key| matters[key] = true);
        }
        Some(Self { region: region.to_vec(), terms, level, fit })
    }

    pub fn at(&self, values: &[f64]) -> f64 {
        self.level + self.fit.fitted(|term| product(&self.region, &self.terms[term], values))
    }

    /// The standard error of [`Surface::at`].
    pub fn error_at(&self, values: &[f64]) -> f64 {
        self.fit.error_of_fitted(|term| product(&self.region, &self.terms[term], values))
    }
}

/// Beyond the region a key counts as at its edge.
fn product(region: &[Span], term: &Term, values: &[f64]) -> f64 {
    term.iter().map(|&key| (2.0 * region[key].place(values[key]) - 1.0).clamp(-1.0, 1.0)).product()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studies::vary::even_point;

    #[test]
    fn a_quadratic_is_recovered_and_an_idle_key_is_left_out() {
        let truth = |x: &[f64]| 3.0 + 2.0 * x[0] - x[0] * x[1] + 4.0 * x[1] * x[1];
        let places: Vec<_> = (0..32).map(|index| even_point(index, 3, 1, 0)).collect();
        let points: Vec<_> = places
            .iter()
            .map(|values| Point { values, seen: truth(values), weight: 1.0 + values[2] })
            .collect();
        let mut matters = [false; 3];
        let surface =
            Surface::fit(&[Span { low: 0.0, high: 1.0, whole: false }; 3], &points, &mut matters).unwrap();
        assert_eq!(matters, [true, true, false]);
        assert!((surface.at(&[0.25, 1.0, 0.9]) - 7.25).abs() < 1e-9);
    }
}
