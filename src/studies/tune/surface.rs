//! A quadratic fitted to one metric over a region, keeping only the terms that luck does not explain.

use crate::studies::{grouped_mean::mean, vary::Span};

/// With more keys than this, products of two keys would need too many points.
const MOST_KEYS_WITH_PRODUCTS: usize = 6;

/// A term is kept at this many standard errors.
const KEPT: f64 = 2.5;

/// At this many, its keys are known to matter.
pub const PROVEN: f64 = 3.7;

/// The product of these keys' places in the region.
type Term = Vec<usize>;

pub struct Surface {
    region: Vec<Span>,
    terms: Vec<(Term, f64)>,
    /// The variance of the points about the surface with all its terms: luck, and any bend that it lacks.
    pub scatter: f64,
    pub freedom: usize,
}

pub fn terms(keys: usize) -> Vec<Term> {
    let pairs = (0..keys).flat_map(|a| (a..keys).map(move |b| vec![a, b]));
    let pairs = pairs.filter(|pair| pair[0] == pair[1] || keys <= MOST_KEYS_WITH_PRODUCTS);
    [Vec::new()].into_iter().chain((0..keys).map(|key| vec![key])).chain(pairs).collect()
}

impl Surface {
    /// Marks in `matters` the keys that prove to. Those keep their slope ever after, however faint it gets in
    /// a small region. `None` if there are too few points.
    pub fn fit(region: &[Span], points: &[(&[f64], f64)], matters: &mut [bool]) -> Option<Self> {
        let terms = terms(region.len());
        if points.len() < terms.len() + 4 {
            return None;
        }
        let level = mean(points.iter().map(|&(_, seen)| seen));
        let rows = points.iter().map(|&(values, seen)| {
            terms.iter().map(|term| product(region, term, values)).chain([seen - level]).collect()
        });
        let mut fit = Regression::new(terms.len(), rows);
        let rounding = fit.residue() * 1e-12;
        let mut kept = Vec::new();
        for term in 0..terms.len() {
            // A key with two values has a square that says nothing new.
            if fit.products[term][term] > 1e-6 {
                fit.toggle(term);
                kept.push(term);
            }
        }
        let freedom = points.len() - kept.len();
        let scatter = fit.residue().max(rounding).max(f64::MIN_POSITIVE) / freedom as f64;
        let strength = |fit: &Regression, term: usize| {
            fit.weight(term).abs() / (scatter.sqrt() * fit.products[term][term].sqrt())
        };
        while let Some(weakest) = (0..kept.len())
            .filter(|&place| {
                !matches!(terms[kept[place]][..], [])
                    && !matches!(terms[kept[place]][..], [key] if matters[key])
            })
            .min_by(|&a, &b| strength(&fit, kept[a]).total_cmp(&strength(&fit, kept[b])))
            .filter(|&place| strength(&fit, kept[place]) < KEPT)
        {
            fit.toggle(kept.remove(weakest));
        }
        for &term in kept.iter().filter(|&&term| strength(&fit, term) > PROVEN) {
            terms[term].iter().for_each(|&key| matters[key] = true);
        }
        let weighted = kept.iter().map(|&term| (terms[term].clone(), fit.weight(term)));
        let terms = weighted.chain([(Term::new(), level)]).collect();
        Some(Self { region: region.to_vec(), terms, scatter, freedom })
    }

    pub fn at(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|(term, weight)| weight * product(&self.region, term, values)).sum()
    }
}

/// Beyond the region a key counts as at its edge.
fn product(region: &[Span], term: &Term, values: &[f64]) -> f64 {
    term.iter().map(|&key| (2.0 * region[key].place(values[key]) - 1.0).clamp(-1.0, 1.0)).product()
}

/// Least squares by the sweep operator, with which terms can enter and leave one at a time.
struct Regression {
    /// Sums of products of the terms and, last, the response.
    products: Vec<Vec<f64>>,
    response: usize,
}

impl Regression {
    fn new(terms: usize, rows: impl Iterator<Item = Vec<f64>>) -> Self {
        let mut products = vec![vec![0.0; terms + 1]; terms + 1];
        for row in rows {
            for (sums, a) in products.iter_mut().zip(&row) {
                sums.iter_mut().zip(&row).for_each(|(sum, b)| *sum += a * b);
            }
        }
        Self { products, response: terms }
    }

    fn toggle(&mut self, term: usize) {
        let pivot = std::mem::replace(&mut self.products[term][term], 1.0);
        self.products[term].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = self.products[term].clone();
        for (_, row) in self.products.iter_mut().enumerate().filter(|(other, _)| *other != term) {
            let factor = std::mem::take(&mut row[term]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }

    fn weight(&self, term: usize) -> f64 {
        self.products[term][self.response]
    }

    fn residue(&self) -> f64 {
        self.products[self.response][self.response]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studies::vary::even_point;

    #[test]
    fn a_quadratic_is_recovered_and_an_idle_key_is_left_out() {
        let truth = |x: &[f64]| 3.0 + 2.0 * x[0] - x[0] * x[1] + 4.0 * x[1] * x[1];
        let places: Vec<_> = (0..32).map(|index| even_point(index, 3, 1, 0)).collect();
        let points: Vec<_> = places.iter().map(|x| (&x[..], truth(x))).collect();
        let mut matters = [false; 3];
        let surface =
            Surface::fit(&[Span { low: 0.0, high: 1.0, whole: false }; 3], &points, &mut matters).unwrap();
        assert_eq!(matters, [true, true, false]);
        assert!((surface.at(&[0.25, 1.0, 0.9]) - 7.25).abs() < 1e-9);
    }
}
