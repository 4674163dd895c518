//! Judges the claims of the design's balance review by exact odds.

mod claims;

use std::sync::Arc;

use super::{
    attack::Blow,
    battle::Battle,
    figures::Figure,
    rules::{Rules, Terrain},
    unit::{Side, Unit},
};
use crate::{
    mechanics::combat::{HUNDREDTHS, Outcome},
    named::named,
};

/// A plain battle. Each side is its designs, with spaces between them.
#[derive(Clone, Copy)]
struct Bout(&'static str, &'static str, Terrain);

/// A number that a claim is about.
#[derive(Clone, Copy)]
enum Quantity {
    /// A threshold from the `review` keys, or a plain count.
    Bar(f64),
    Of(Figure, Bout),
    /// The chance that the attacker wins or retreats.
    Survival(Bout),
    /// The chance that the winner, as the fight leaves it, then falls to a fresh unit of the loser's kind.
    Counter(Bout),
    /// The attacker's strength as it enters the fight.
    Strength(Bout),
    Cost(&'static str),
    CostPerStrength(&'static str),
    Technologies(&'static str),
    /// How many abilities fit the unit.
    Abilities(&'static str),
    /// How many other units that can attack come with this unit's technologies.
    AlsoUnlocked(&'static str),
}

named! {
    pub enum Relation { AtLeast, Above, Below, Equals }
}

struct Claim {
    name: &'static str,
    says: &'static str,
    tests: Vec<(Quantity, Relation, Quantity)>,
}

named! {
    pub enum Verdict {
        Holds,
        Partly,
        Fails,
        /// The scenario has removed a unit or an ability that the claim needs.
        Untestable,
    }
}

pub struct Finding {
    pub name: &'static str,
    pub says: &'static str,
    pub verdict: Verdict,
    pub tests: Vec<Test>,
}

pub struct Test {
    pub subject: String,
    pub value: Option<f64>,
    pub relation: Relation,
    /// Empty when the value is held against a threshold.
    pub benchmark: String,
    pub against: Option<f64>,
    pub passed: Option<bool>,
}

pub fn review(rules: &Arc<Rules>) -> Vec<Finding> {
    let test = |&(left, relation, right): &(Quantity, Relation, Quantity)| {
        let (value, against) = (left.value(rules), right.value(rules));
        let passed = value.zip(against).map(|(value, against)| relation.holds(value, against));
        Test { subject: left.describe(), value, relation, benchmark: right.describe(), against, passed }
    };
    let judge = |claim: Claim| {
        let tests: Vec<Test> = claim.tests.iter().map(test).collect();
        let any = |result| tests.iter().any(|test| test.passed == result);
        let verdict = match (any(Some(true)), any(Some(false))) {
            _ if any(None) => Verdict::Untestable,
            (true, true) => Verdict::Partly,
            (_, true) => Verdict::Fails,
            _ => Verdict::Holds,
        };
        Finding { name: claim.name, says: claim.says, verdict, tests }
    };
    claims::all(&rules.review).into_iter().map(judge).collect()
}

impl Relation {
    fn holds(self, value: f64, against: f64) -> bool {
        // An even fight must not be decided by the rounding of a sum.
        let equal = (value - against).abs() < 1e-9;
        match self {
            Self::AtLeast => equal || value > against,
            Self::Above => !equal && value > against,
            Self::Below => !equal && value < against,
            Self::Equals => equal,
        }
    }
}

impl Bout {
    fn battle(self, rules: &Arc<Rules>) -> Option<Battle> {
        let [attackers, defenders] = [self.0, self.1].map(|side| side.split(' ').collect::<Vec<_>>());
        Battle::plain(rules, &attackers, &defenders, self.2)
    }

    fn describe(self) -> String {
        let side = |designs: &str| {
            let designs: Vec<&str> = designs.split(' ').collect();
            let run = |same: &[&str]| match same.len() {
                1 => same[0].to_owned(),
                count => format!("{count} {}", same[0]),
            };
            designs.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(" and ")
        };
        format!("{} on {} {}", side(self.0), side(self.1), self.2.place())
    }
}

impl Quantity {
    fn value(self, rules: &Arc<Rules>) -> Option<f64> {
        let unit = |design: &str| -> Option<Unit> { Side::plain().raise(rules, &[design]).ok()?.pop() };
        Some(match self {
            Self::Bar(bar) => bar,
            Self::Of(figure, bout) => bout.battle(rules)?.solve()?[figure],
            Self::Survival(bout) => 1.0 - bout.battle(rules)?.solve()?[Figure::Loss],
            Self::Counter(bout) => counter_attack(&bout.battle(rules)?)?,
            Self::Strength(bout) => {
                let battle = bout.battle(rules)?;
                let [ours, _] = battle.fighters((&battle.attackers[0], 1), (&battle.defenders[0], 1), 1);
                ours.full as f64 / HUNDREDTHS
            }
            Self::Cost(design) => unit(design)?.value,
            Self::CostPerStrength(design) => unit(design).map(|unit| unit.value / unit.kind.strength)?,
            Self::Technologies(design) => unit(design)?.kind.requires.len() as f64,
            Self::Abilities(design) => {
                let class = unit(design)?.kind.class;
                rules.abilities.0.iter().filter(|(_, ability)| ability.fits.0[class]).count() as f64
            }
            Self::AlsoUnlocked(design) => {
                let known = unit(design)?.kind.requires;
                let others = rules.roster.0.iter().filter(|(name, other)| name != design && other.attacks);
                let needs = others.map(|(_, other)| &other.requires).filter(|needs| !needs.is_empty());
                needs.filter(|needs| needs.iter().all(|need| known.contains(need))).count() as f64
            }
        })
    }

    fn describe(self) -> String {
        match self {
            Self::Bar(_) => String::new(),
            Self::Of(figure, bout) => {
                format!("{} of {}", <&str>::from(figure).trim_start_matches("outcome."), bout.describe())
            }
            Self::Survival(bout) => format!("survival of {}", bout.describe()),
            Self::Counter(bout) => format!("win of a counter-attack after {}", bout.describe()),
            Self::Strength(bout) => format!("strength of {}", bout.describe()),
            Self::Cost(design) => format!("cost of {design}"),
            Self::CostPerStrength(design) => format!("cost per strength of {design}"),
            Self::Technologies(design) => format!("technologies for {design}"),
            Self::Abilities(design) => format!("abilities that fit {design}"),
            Self::AlsoUnlocked(design) => format!("other attackers that come with {design}"),
        }
    }
}

fn counter_attack(battle: &Battle) -> Option<f64> {
    let (winner, avenger) = (&battle.attackers[0], &battle.defenders[0]);
    let Blow::Assault(duel) = battle.next_attack(&battle.opening())?.blow else { return None };
    let wins = duel.endings().filter(|(_, ending)| ending.outcome == Outcome::Win);
    let avenged = wins.map(|(chance, ending)| {
        let left = winner.health - ending.hits_taken() * duel.taken;
        chance * battle.duel((avenger, avenger.health), (winner, left), 1).win_chance()
    });
    Some(avenged.sum::<f64>() / duel.win_chance()).filter(|chance| chance.is_finite())
}
