//! What happened to a colony, as events and in words.

use super::{
    base::Project,
    rules::{Facility, Rules},
    turn::Happening,
};
use crate::{
    mechanics::difficulty::Side,
    model::{Entry, Event},
};

pub const KINDS: [&str; 8] =
    ["base", "growth", "terraforming", "production", "retooling", "research", "social_change", "eco_damage"];

/// The name of the first unit of a design, in place of its project's.
const PROTOTYPE: &str = "prototype";

pub fn event_names(rules: &Rules) -> Vec<String> {
    let facilities = Facility::ALL.iter().map(|&facility| Project::Facility(facility));
    let projects = facilities.chain([Project::Pod, Project::Unit]).map(Project::name).chain([PROTOTYPE]);
    let of_kind = |kind: &str| match kind {
        "terraforming" => rules.plots.iter().map(|plot| format!("{kind}.{}", plot.name)).collect(),
        "production" => projects.clone().map(|project| format!("{kind}.{project}")).collect(),
        _ => vec![kind.to_owned()],
    };
    KINDS.into_iter().flat_map(of_kind).collect()
}

impl Project {
    fn name(self) -> &'static str {
        match self {
            Self::Pod => "colony_pod",
            Self::Facility(facility) => facility.into(),
            Self::Unit => "unit",
        }
    }
}

impl Happening<'_> {
    pub fn event(&self, turn: u32, side: Side) -> Event {
        let (kind, name, base, amount) = match *self {
            Self::Founded(base) => ("base", "", Some(base), None),
            Self::Grew { base, population } => ("growth", "", Some(base), Some(population.into())),
            Self::Improved { base, plot } => ("terraforming", plot, Some(base), None),
            Self::Built { base, project, minerals, prototype } => {
                ("production", if prototype { PROTOTYPE } else { project.name() }, Some(base), Some(minerals))
            }
            Self::Retooled { base, lost } => ("retooling", "", Some(base), Some(lost)),
            Self::Discovered { cost, .. } => ("research", "", None, Some(cost)),
            Self::Reformed { credits } => ("social_change", "", None, Some(credits)),
            Self::Damaged { base, steps, .. } => ("eco_damage", "", Some(base), Some(steps[9].into())),
        };
        let chance = if let Self::Damaged { chance, .. } = self { Some(chance / 100.0) } else { None };
        Event {
            turn,
            kind,
            name: name.to_owned(),
            actor: side.name().to_owned(),
            target: base.map_or(String::new(), |base| format!("base {}", base + 1)),
            amount,
            chance,
            success: chance.map(|_| true),
        }
    }

    pub fn entry(&self, turn: u32, side: Side, why: bool) -> Entry {
        let Event { kind, name, actor, target, .. } = self.event(turn, side);
        let what = match *self {
            Self::Founded(_) => format!("founds {target}"),
            Self::Grew { population, .. } => format!("grows {target} to {population} citizens"),
            Self::Improved { .. } => format!("improves a square of {target}: {name}"),
            Self::Built { minerals, .. } => format!("builds {name} in {target} for {minerals:.1} minerals"),
            Self::Retooled { lost, .. } => format!("changes {target} to a unit, losing {lost} minerals"),
            Self::Discovered { technologies, cost } => {
                format!("finds technology {technologies} for {cost:.0} energy")
            }
            Self::Reformed { credits } => format!("makes a social change for {credits} credits"),
            Self::Damaged { chance, .. } => {
                format!("suffers eco-damage in {target}, at a chance of {chance:.0}%")
            }
        };
        let notes = match self {
            Self::Damaged { steps, .. } if why => vec![format!("steps 1 to 10 give {steps:?}")],
            _ => Vec::new(),
        };
        Entry { turn, kind, text: format!("{actor} {what}."), factions: vec![actor], notes }
    }
}
