//! The trade and research arrangements that refine an alliance, and last as long as it does.

use super::overture::Overture;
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
            Self::Tariffs | Self::FavoredPartner => share * view.gdp(partner),
            Self::PoolResearch => share * view.research_rate(partner),
            Self::Guilders => 0.0,
        }
    }
}

impl Action for ProposeArrangement {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Tariffs.plus(self.arrangement as usize)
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
        let (mine, theirs) = (arrangement.rules(view.rules), arrangement.rules(view.rules_of(self.to)));
        view.by_formula(self.to, || {
            let base = view.acceptance(&mine.accept, self.to, to_them, to_you);
            let leanings = view.willingness(theirs.willingness) + view.appeal(mine.appeal);
            base + leanings + view.goodwill(self.to) + view.suspicion_of_arrangement(self.to)
        })
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        format!("proposes to {}: {}", names.of(self.to), self.arrangement.words())
    }
}

impl Overture for ProposeArrangement {
    fn recipient(&self) -> PlayerId {
        self.to
    }

    fn seal(&self, game: &mut Context, from: PlayerId) {
        game.pacts.arrange(from, self.to, self.arrangement, true);
        game.pacts.between_mut(from, self.to).arrangements[self.arrangement] =
            Tenure { since: game.turn, earned: 0.0 };
        game.remember_well(from, self.to);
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
        let tenure =
            std::mem::take(&mut game.pacts.between_mut(actor, self.with).arrangements[self.arrangement]);
        if game.rules[actor].honor.arrangements_earn {
            game.forfeit(actor, self.with, tenure.earned);
        }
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
