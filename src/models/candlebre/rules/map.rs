//! The graph of provinces: sectors joined in a ring.

use std::collections::VecDeque;

use super::{MapRules, inputs};
use crate::{error::Result, models::candlebre::types::*, scenario::Scope};

pub struct Map {
    pub rules: MapRules,
    /// The home provinces of each seat.
    pub seats: Vec<Vec<ProvinceId>>,
    neighbours: Vec<Vec<ProvinceId>>,
    incomes: Vec<f64>,
    total_income: f64,
    average_income: f64,
    /// Steps between every two provinces.
    distances: Vec<u16>,
}

impl Map {
    pub fn read(scope: &Scope, factions: usize) -> Result<Self> {
        let rules: MapRules = scope.read("map")?;
        let size = rules.sectors * rules.provinces;
        if size > MAX_PROVINCES {
            let cause = format!("the map would have {size} provinces, and the limit is {MAX_PROVINCES}");
            return Err(scope.invalid("map.provinces", cause));
        }
        let neighbours = neighbours(scope, &rules)?;
        let seats = seats(scope, &rules)?;
        if seats.len() < factions {
            let cause =
                format!("{factions} factions, but map.sectors and map.homes make {} seats", seats.len());
            return Err(scope.invalid("setup.factions", cause));
        }
        let distances: Vec<u16> = (0..size).flat_map(|from| steps_from(from, &neighbours)).collect();
        let yields =
            |around: &Vec<_>| rules.income.eval(inputs::Neighbours { neighbours: around.len() as f64 });
        let incomes: Vec<f64> = neighbours.iter().map(|around| yields(around).max(0.0)).collect();
        let total_income: f64 = incomes.iter().sum();
        let average_income = total_income / size as f64;
        let map = Self { total_income, average_income, rules, seats, neighbours, incomes, distances };
        match map.ids().find(|&id| map.distance(ProvinceId::nth(0), id) == u16::MAX) {
            Some(id) => {
                let cause = format!(
                    "no borders or links lead from {} to {}",
                    map.name(ProvinceId::nth(0)),
                    map.name(id)
                );
                Err(scope.invalid("map.borders", cause))
            }
            None => Ok(map),
        }
    }

    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = ProvinceId> + Clone + use<> {
        (0..self.size()).map(ProvinceId::nth)
    }

    pub fn neighbours(&self, id: ProvinceId) -> &[ProvinceId] {
        &self.neighbours[id.index()]
    }

    pub fn distance(&self, from: ProvinceId, to: ProvinceId) -> u16 {
        self.distances[from.index() * self.size() + to.index()]
    }

    pub fn adjacent(&self, a: ProvinceId, b: ProvinceId) -> bool {
        self.distance(a, b) == 1
    }

    /// What a province yields before any market.
    pub fn income(&self, id: ProvinceId) -> f64 {
        self.incomes[id.index()]
    }

    pub fn total_income(&self) -> f64 {
        self.total_income
    }

    pub fn average_income(&self) -> f64 {
        self.average_income
    }

    /// The sector's letter and the number within it, such as `B7`.
    pub fn name(&self, id: ProvinceId) -> String {
        let sector = char::from(b'A' + (id.index() / self.rules.provinces) as u8);
        format!("{sector}{}", id.index() % self.rules.provinces + 1)
    }
}

fn locate(scope: &Scope, rules: &MapRules, key: &str, sector: usize, number: f64) -> Result<ProvinceId> {
    if number.fract() != 0.0 || number as usize > rules.provinces {
        let cause = format!("there is no province {number}: map.provinces is {}", rules.provinces);
        return Err(scope.invalid(key, cause));
    }
    Ok(ProvinceId::nth(sector % rules.sectors * rules.provinces + number as usize - 1))
}

fn neighbours(scope: &Scope, rules: &MapRules) -> Result<Vec<Vec<ProvinceId>>> {
    let mut neighbours = vec![Vec::new(); rules.sectors * rules.provinces];
    let links = if rules.sectors > 1 { &rules.links[..] } else { &[] };
    for (key, pairs, sector_step) in [("map.borders", &rules.borders[..], 0), ("map.links", links, 1)] {
        for (index, pair) in pairs.iter().enumerate() {
            let &[first, second] = &pair[..] else {
                return Err(scope.invalid(key, format!("item {} is not a pair of provinces", index + 1)));
            };
            for sector in 0..rules.sectors {
                let a = locate(scope, rules, key, sector, first)?;
                let b = locate(scope, rules, key, sector + sector_step, second)?;
                if a == b {
                    return Err(scope.invalid(key, format!("province {first} cannot border itself")));
                }
                if !neighbours[a.index()].contains(&b) {
                    neighbours[a.index()].push(b);
                    neighbours[b.index()].push(a);
                }
            }
        }
    }
    Ok(neighbours)
}

fn seats(scope: &Scope, rules: &MapRules) -> Result<Vec<Vec<ProvinceId>>> {
    let mut taken = Vec::new();
    for &number in rules.homes.iter().flatten() {
        if taken.contains(&number) {
            return Err(scope.invalid("map.homes", format!("province {number} is named twice")));
        }
        taken.push(number);
    }
    if rules.homes.iter().any(Vec::is_empty) {
        return Err(scope.invalid("map.homes", "a seat needs at least one province"));
    }
    let seat = |sector, homes: &Vec<f64>| {
        homes.iter().map(|&number| locate(scope, rules, "map.homes", sector, number)).collect()
    };
    (0..rules.sectors).flat_map(|sector| rules.homes.iter().map(move |homes| seat(sector, homes))).collect()
}

fn steps_from(start: usize, neighbours: &[Vec<ProvinceId>]) -> Vec<u16> {
    let mut steps = vec![u16::MAX; neighbours.len()];
    steps[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front() {
        for next in neighbours[here].iter().map(|id| id.index()) {
            if steps[next] == u16::MAX {
                steps[next] = steps[here] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
