//! The four research tracks. A faction studies one at a time, from one pool of points.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// The points that `faction` makes in a turn: its scholars', and those that it last bought.
    pub fn research_rate(&self, faction: PlayerId) -> f64 {
        self.scholarship(faction) + self.funded_research(faction)
    }

    fn scholarship(&self, faction: PlayerId) -> f64 {
        let (rules, holdings) = (self.rules_of(faction), self.holdings(faction));
        let base = self
            .scene_of(faction)
            .eval(&rules.research.points, inputs::Provinces { provinces: holdings.provinces.len() as f64 });
        base.max(0.0) + output(rules, holdings, &[Building::Library])
    }

    /// The points that `faction` needs for its next level.
    pub fn research_cost(&self, faction: PlayerId, track: Track) -> f64 {
        let level = self.level_of(faction, track) + 1;
        let rules = self.rules_of(faction);
        self.scene_of(faction).look_up(&rules.research.cost[track], level.into()).max(0.0)
            * rules.difficulty.research
    }
}

impl Action for Study {
    fn kind(&self) -> ActionKind {
        ActionKind::StudyDiplomacy.plus(self.0 as usize)
    }

    fn allowed(&self, view: &View) -> bool {
        view.level(self.0) < MAX_LEVEL
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.realms[actor].research.studying = Some(self.0);
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("turns its scholars to {}", self.0.name())
    }
}

impl Answer for Study {
    const TOPICS: &[Topic] = &[Topic::Study];

    fn option(_: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.of(Track::ALL).map(Self)
    }
}

impl FundResearch {
    pub fn points(view: &View) -> f64 {
        Self.cost(view).gold / view.rules.research.point_cost
    }
}

impl Action for FundResearch {
    fn kind(&self) -> ActionKind {
        ActionKind::FundResearch
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().research.studying.is_some()
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(view.own().holdings.income * view.rules.research.funding_share)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let points = Self::points(&game.view(actor));
        game.realms[actor].research.points += points;
        game.realms[actor].accounts.funded = points;
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        "funds research".to_owned()
    }
}

impl Answer for FundResearch {
    const TOPICS: &[Topic] = &[Topic::Funding];

    fn option(_: &View, _: &Question, _: &mut Picker) -> Option<Self> {
        Some(Self)
    }
}

impl Game<'_> {
    pub fn learn(&mut self, faction: PlayerId, track: Track) {
        let research = &mut self.realms[faction].research;
        let level = (research.levels[track] + 1).min(MAX_LEVEL);
        research.levels[track] = level;
        research.studying.take_if(|studying| *studying == track);
        self.note(|| GameEvent::Discovery { faction, track, level });
    }
}

impl Context<'_, '_> {
    pub fn do_research(&mut self, faction: PlayerId) {
        if self.realms[faction].research.studying.is_none() {
            self.consult(faction, &Question::Study);
        }
        self.realms[faction].accounts.funded = 0.0;
        self.consult(faction, &Question::Funding);
        let view = self.truth(faction);
        let pooled: f64 =
            self.pacts.partners(faction, Arrangement::PoolResearch).map(|p| view.research_rate(p)).sum();
        let gained = view.scholarship(faction) + pooled * view.rules.diplomacy.pool_research.share;
        let goal = view.own().research.studying.map(|track| (track, view.research_cost(faction, track)));
        let points = &mut self.realms[faction].research.points;
        *points += gained;
        if let Some((track, needed)) = goal.filter(|&(_, needed)| *points >= needed) {
            *points -= needed;
            self.learn(faction, track);
        }
    }
}
