//! An action as data: requirements, a price, a chance and effects.

use super::*;
use crate::{formula::Operator, named::named};

named! {
    pub enum Aim {
        #[strum(serialize = "self")]
        Itself,
        Rival,
        Province,
        OwnProvince,
    }
}

#[derive(Clone)]
pub struct ActionRule {
    pub id: ActionId,
    pub aim: Aim,
    pub requires: GameFormula,
    pub gold: GameFormula,
    /// Influence, mana and espionage points; `None` if it costs none of them.
    pub stocks: Option<Box<[GameFormula; 3]>>,
    /// What else it costs.
    pub price: Effects,
    pub chance: GameFormula,
    pub traced: GameFormula,
    pub duration: u32,
    pub duration_spread: u32,
    pub cooldown: u32,
    pub success: Effects,
    pub failure: Effects,
    pub caught: Effects,
}

impl ActionRule {
    pub(super) fn read(scope: &Scope, id: ActionId, cause: Cause) -> Result<Self> {
        let aim: Aim = scope.read("target")?;
        let has_rival = matches!(aim, Aim::Rival | Aim::Province) || id.sort == ActionSort::Letter;
        let has_province = matches!(aim, Aim::Province | Aim::OwnProvince);
        let absent = [("rival", has_rival), ("province", has_province)];
        let why = format!("its `target` is {aim}, and could be rival, province or own_province");
        let scope =
            &scope.without(&absent.map(|(prefix, is_there)| if is_there { "" } else { prefix }), &why);
        let stocks: [GameFormula; 3] =
            [scope.read("influence_cost")?, scope.read("mana_cost")?, scope.read("spy_points_cost")?];
        let mut price = Effects::default();
        for (key, word) in [
            ("research_cost", FactionWord::Research),
            ("units_cost", FactionWord::Units),
            ("honor_cost", FactionWord::Honor),
        ] {
            price = price.and(Noun::Faction(Who::Me, word), Operator::Subtract, scope.read(key)?, cause);
        }
        let caught = Effects::read(scope, "caught", cause)?;
        if id.sort != ActionSort::Mission && !caught.0.is_empty() {
            return Err(
                scope.invalid("caught", "only a mission can be caught: use `failure`, or kind = \"mission\"")
            );
        }
        if !["success", "failure", "caught"].iter().any(|key| scope.is_given(key)) {
            return Err(scope.invalid_member("an action needs `success`, the list of its effects"));
        }
        Ok(Self {
            id,
            aim,
            requires: scope.read("requires")?,
            gold: scope.read("cost")?,
            stocks: stocks.iter().any(|cost| cost.constant() != Some(0.0)).then(|| stocks.into()),
            price,
            chance: scope.read("chance")?,
            traced: scope.read("traced")?,
            duration: scope.read("duration")?,
            duration_spread: scope.read("duration_spread")?,
            cooldown: scope.read("cooldown")?,
            success: Effects::read(scope, "success", cause)?,
            failure: Effects::read(scope, "failure", cause)?,
            caught,
        })
    }

    pub fn turns(&self) -> Span {
        Span::from(self.duration, if self.duration > 0 { self.duration_spread } else { 0 })
    }

    pub fn has_rival(&self) -> bool {
        matches!(self.aim, Aim::Rival | Aim::Province) || self.id.sort == ActionSort::Letter
    }
}

/// The design's own actions that are data. They come first in every list of [`ActionRule`].
pub const BUILT_IN_ACTIONS: [ActionKind; 2] = [ActionKind::Censure, ActionKind::Malign];

/// Each turns opinion against a rival: censure for the most honorable, maligning for the infamous.
pub(super) fn built_in_actions(root: &Scope, registry: &Registry) -> Result<Vec<Option<ActionRule>>> {
    let smear = |id: ActionId, sign: &str, standing: StandingCause, ally_factor: f64| {
        let scope = root.child("diplomacy").child(id.kind.into());
        let (level, span): (u8, Span) = (scope.read("level")?, scope.read("standing_loss")?);
        let [low, high] = span.bounds().map(|bound| GameFormula::of_number(bound.into()));
        let loss = |word, factor| {
            let (amount, up_to) = (low.clone(), Some(high.clone()));
            let change = Change {
                noun: Noun::Faction(Who::Rival, word),
                operator: Operator::Subtract,
                amount,
                up_to,
                factor,
            };
            (factor > 0.0).then_some(Effect {
                what: What::Change(change),
                turns: None,
                cause: Cause { standing, ..Cause::FATE },
            })
        };
        let losses = [loss(FactionWord::OutsideRepute, 1.0), loss(FactionWord::AllyRepute, ally_factor)];
        Ok(Some(ActionRule {
            id,
            aim: Aim::Rival,
            requires: scope.formula_of(&if level == 0 {
                "1".into()
            } else {
                format!("{sign}me.level >= {level}")
            })?,
            gold: scope.read("cost")?,
            stocks: None,
            price: Effects::default(),
            chance: scope.child("success").formula_reading(&["me.level", "rival.level"])?,
            traced: GameFormula::of_number(0.0),
            duration: 0,
            duration_spread: 0,
            cooldown: scope.read("cooldown")?,
            success: Effects(losses.into_iter().flatten().collect()),
            failure: Effects::default(),
            caught: Effects::default(),
        }))
    };
    let ally_factor = root.read("diplomacy.malign.ally_factor")?;
    [
        smear(registry.actions[0], "", StandingCause::Censure, 0.0),
        smear(registry.actions[1], "-", StandingCause::Malign, ally_factor),
    ]
    .into_iter()
    .collect()
}
