//! The trade and research arrangements that refine an alliance, and last as long as it does.

use crate::models::candlebre::actions::prelude::*;

impl Arrangement {
    pub fn rules(self, rules: &Rules) -> &ArrangementRules {
        match self {
            Self::Tariffs => &rules.diplomacy.tariffs,
            Self::FavoredPartner => &rules.diplomacy.favored_partner,
            Self::PoolResearch => &rules.diplomacy.pool_research,
            Self::Guilders => &rules.diplomacy.guilders,
        }
    }

    /// What `taker` gains from `partner` each turn, in gold or research. A discount has no such figure.
    pub fn yields(self, view: &View, taker: PlayerId, partner: PlayerId) -> f64 {
        let share = self.rules(view.rules_of(taker)).share;
        match self {
            Self::Tariffs | Self::FavoredPartner => share * view.holdings(partner).income,
            Self::PoolResearch => share * view.research_rate(partner),
            Self::Guilders => 0.0,
        }
    }
}

impl Action for ProposeArrangement {
    fn kind(&self) -> ActionKind {
        ActionKind::ALL[ActionKind::Tariffs as usize + self.arrangement as usize]
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let partners = |faction| view.pacts().partners(faction, self.arrangement);
        let free = match self.arrangement {
            Arrangement::FavoredPartner => (partners(view.me) | partners(self.to)).is_empty(),
            _ => !partners(view.me).has(self.to),
        };
        free && view.status(self.to).is_allied()
            && view.level(Track::Diplomacy) >= self.arrangement.rules(view.rules).level
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(self.arrangement.rules(view.rules).cost)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let (arrangement, me) = (self.arrangement, view.me);
        let (to_them, to_you) =
            (arrangement.yields(view, self.to, me), arrangement.yields(view, me, self.to));
        let base = view.acceptance(&arrangement.rules(view.rules).accept, self.to, to_them, to_you);
        let leaning = view.willingness(arrangement.rules(view.rules_of(self.to)).willingness);
        Some(Chance::percent(base + leaning + view.goodwill(self.to)))
    }

    fn aid(&self) -> Option<Aid> {
        Some(Aid::Diplomacy)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let agreed = game.put_treaty(actor, self.to, *self, chance);
        if agreed {
            game.pacts.arrange(actor, self.to, self.arrangement, true);
            game.remember_well(actor, self.to);
        }
        agreed.into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("proposes to {}: {}", names.of(self.to), self.arrangement.words())
    }
}

impl Answer for ProposeArrangement {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(_: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { to: question.rival()?, arrangement: pick.of(Arrangement::ALL)? })
    }
}

impl Action for CancelArrangement {
    fn kind(&self) -> ActionKind {
        ActionKind::CancelArrangement
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.with)
    }

    fn allowed(&self, view: &View) -> bool {
        view.pacts().partners(view.me, self.arrangement).has(self.with)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.pacts.arrange(actor, self.with, self.arrangement, false);
        game.remember(self.with, actor, false);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("cancels with {}: {}", names.of(self.with), self.arrangement.words())
    }
}

impl Answer for CancelArrangement {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(_: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { with: question.rival()?, arrangement: pick.of(Arrangement::ALL)? })
    }
}
