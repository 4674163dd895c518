//! Least squares, for few terms and for many.

/// A term of [`sparse_fit`] is kept in the model at this many standard errors.
const KEPT: f64 = 3.0;
const PASSES: usize = 12;

/// A response has no less scatter than this share of its own, which rounding could leave.
const ROUNDING: f64 = 1e-12;

/// By the sweep operator, with which terms can enter and leave one at a time.
pub struct Regression {
    /// Sums of products of the terms and, last, the response.
    products: Vec<Vec<f64>>,
    response: usize,
    /// The terms that say something new, all of which are in at first.
    pub terms: Vec<usize>,
    /// The variance of the rows about the fit of all those terms.
    pub scatter: f64,
    pub freedom: usize,
}

impl Regression {
    /// Each row has its terms, which are of about the size of 1, and then its response. There are more rows than terms.
    pub fn new(terms: usize, rows: impl Iterator<Item = Vec<f64>>) -> Self {
        let (mut products, mut count) = (vec![vec![0.0; terms + 1]; terms + 1], 0);
        for row in rows {
            count += 1;
            for (sums, a) in products.iter_mut().zip(&row) {
                sums.iter_mut().zip(&row).for_each(|(sum, b)| *sum += a * b);
            }
        }
        let rounding = products[terms][terms] * ROUNDING;
        let mut fit = Self { products, response: terms, terms: Vec::new(), scatter: 0.0, freedom: 0 };
        for term in 0..terms {
            // A key with two values has a square that says nothing new.
            if fit.products[term][term] > 1e-6 {
                fit.toggle(term);
                fit.terms.push(term);
            }
        }
        fit.freedom = count - fit.terms.len();
        fit.scatter = fit.products[terms][terms].max(rounding).max(f64::MIN_POSITIVE) / fit.freedom as f64;
        fit
    }

    /// Takes a term out of the fit.
    pub fn remove(&mut self, term: usize) {
        self.terms.retain(|&kept| kept != term);
        self.toggle(term);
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

    /// `None` for a term that is not in the fit.
    pub fn coefficient(&self, term: usize) -> Option<Coefficient> {
        self.terms.contains(&term).then(|| Coefficient {
            weight: self.products[term][self.response],
            error: self.scatter.sqrt() * self.products[term][term].sqrt(),
        })
    }

    /// The response where each term has the value that `at` gives.
    pub fn fitted(&self, at: impl Fn(usize) -> f64) -> f64 {
        self.terms.iter().map(|&term| self.products[term][self.response] * at(term)).sum()
    }

    pub fn error_of_fitted(&self, at: impl Fn(usize) -> f64) -> f64 {
        let along = |row: &[f64]| self.terms.iter().map(|&term| row[term] * at(term)).sum::<f64>();
        let leverage: f64 = self.terms.iter().map(|&term| at(term) * along(&self.products[term])).sum();
        (self.scatter * leverage.max(0.0)).sqrt()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Coefficient {
    pub weight: f64,
    /// The standard error of the weight.
    pub error: f64,
}

impl Coefficient {
    /// Its size in standard errors.
    pub fn strength(self) -> f64 {
        self.weight.abs() / self.error
    }
}

/// For terms that were drawn independently, of which few matter, and which may outnumber the rows. Each is fitted to
/// what the clear ones among the others leave of the response. `None` for a term that never varies.
pub fn sparse_fit(mut terms: Vec<Vec<f64>>, mut response: Vec<f64>) -> Vec<Option<Coefficient>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for column in terms.iter_mut().chain([&mut response]) {
        let centre = column.iter().sum::<f64>() / column.len() as f64;
        column.iter_mut().for_each(|value| *value -= centre);
    }
    let squares: Vec<f64> = terms.iter().map(|term| dot(term, term)).collect();
    let rounding = (dot(&response, &response) * ROUNDING).max(f64::MIN_POSITIVE);
    let (mut kept, mut found) = (vec![0.0; terms.len()], vec![None; terms.len()]);
    for _ in 0..PASSES {
        let freedom = response.len().saturating_sub(1 + kept.iter().filter(|&&weight| weight != 0.0).count());
        let scatter = dot(&response, &response).max(rounding) / freedom.max(1) as f64;
        for (place, term) in terms.iter().enumerate().filter(|&(place, _)| squares[place] > 1e-6) {
            let weight = kept[place] + dot(term, &response) / squares[place];
            let coefficient = Coefficient { weight, error: scatter.sqrt() / squares[place].sqrt() };
            let change = if coefficient.strength() > KEPT { weight } else { 0.0 } - kept[place];
            if change != 0.0 {
                response.iter_mut().zip(term).for_each(|(rest, value)| *rest -= change * value);
            }
            (kept[place], found[place]) = (kept[place] + change, Some(coefficient));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn a_line_through_four_points_is_the_one_worked_by_hand() {
        // About x = 1.5 and y = 3: Sxx = 5 and Sxy = 7, and the residues 0.1, 0.7, -1.7 and 0.9 leave 4.2.
        let rows = [(0.0, 1.0), (1.0, 3.0), (2.0, 2.0), (3.0, 6.0)].map(|(x, y)| vec![1.0, x, 2.0 * x, y]);
        let fit = Regression::new(3, rows.into_iter());
        let (slope, middle) = (fit.coefficient(1).unwrap(), |term: usize| [1.0, 1.5, 3.0][term]);
        let found =
            [slope.weight, slope.error.powi(2), fit.fitted(middle), fit.error_of_fitted(middle).powi(2)];
        let expected = [1.4, 2.1 / 5.0, 3.0, 2.1 / 4.0];
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12),
            "{found:?}"
        );
        assert!(fit.coefficient(2).is_none());
    }

    #[test]
    fn three_terms_of_five_hundred_are_found_in_two_hundred_rows() {
        let mut luck = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut column = || (0..200).map(|_| luck.random_range(-1.0..1.0)).collect::<Vec<f64>>();
        let terms: Vec<Vec<f64>> = (0..500).map(|_| column()).collect();
        let truth = |row: usize| 9.0 + 100.0 * terms[7][row] - 3.0 * terms[300][row] + 0.1 * terms[499][row];
        let found = sparse_fit(terms.clone(), (0..200).map(truth).collect());
        for (term, found) in found.iter().enumerate() {
            let planted = [(7, 100.0), (300, -3.0), (499, 0.1)].into_iter().find(|planted| planted.0 == term);
            assert!(
                (found.unwrap().weight - planted.map_or(0.0, |(_, weight)| weight)).abs() < 1e-3,
                "{term}"
            );
        }
    }
}
