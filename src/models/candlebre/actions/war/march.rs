//! Moving armies.

use arrayvec::ArrayVec;

use crate::models::candlebre::actions::prelude::*;

/// The most destinations that are listed for one army. An order may name any other.
const MOST_ROUTES: usize = 128;

impl Game<'_> {
    /// Sends home every army that stands where it is no longer welcome.
    pub fn recall_stranded_armies(&mut self, faction: PlayerId) {
        for id in ArmyId::all(faction) {
            let Some(at) = self.army(id).map(|army| army.at) else { continue };
            if !self.view(faction).is_friendly(at) {
                match self.nearest_province(faction, at) {
                    Some(home) => self.move_army(id, home),
                    None => _ = self.remove_army(id),
                }
            }
        }
    }

    /// As an army sets out, it leaves or picks up units so that `keep` stay behind.
    pub fn set_out(&mut self, id: ArmyId, keep: u32) {
        let Some(&Army { at, troops, .. }) = self.army(id) else { return };
        let marching = self.view(id.faction).marching(id, keep);
        let garrison = &mut self.provinces[at].garrison;
        *garrison = (*garrison + troops).less(marching);
        self.update_army(id, |army| army.troops = marching);
    }
}

impl View<'_> {
    #[inline]
    pub fn may_enter(&self, id: ProvinceId) -> bool {
        let land = self.land(id);
        self.is_friendly(id) & (self.turn() >= land.closed_until.max(land.vacated_until))
    }

    /// The troops that an army would set out with, leaving `keep` behind if the province is its own.
    pub fn marching(&self, id: ArmyId, keep: u32) -> Troops {
        let Some(army) = self.army(id) else { return Troops::default() };
        self.own_province(army.at).map_or(army.troops, |province| {
            let all = army.troops + province.garrison;
            all.less(all.first(keep))
        })
    }

    /// How many units to leave behind: none, a pair, or half. Only its own provinces take a garrison.
    pub(super) fn pick_garrison(&self, army: ArmyId, pick: &mut Picker) -> Option<u32> {
        let all = self.marching(army, 0);
        let left = |keep| all.count() - self.marching(army, keep).count();
        pick.amount(&[0, 2, all.count() / 2].map(left))
    }

    /// A shortest route to each province that an army can reach in this turn.
    pub(super) fn routes(&self, army: &Army) -> ArrayVec<Route, MOST_ROUTES> {
        let mut routes = ArrayVec::<Route, MOST_ROUTES>::new();
        let (mut from, mut route, mut explored) = (army.at, Route::default(), 0);
        while usize::from(route.steps) < MAX_STEPS.min(army.moves.into()) {
            for &next in self.map().neighbours(from) {
                if next != army.at
                    && self.may_enter(next)
                    && routes.iter().all(|known| known.destination() != next)
                {
                    let _ = routes.try_push(route.then(next));
                }
            }
            let Some(&longer) = routes.get(explored) else { break };
            (from, route, explored) = (longer.destination(), longer, explored + 1);
        }
        routes
    }
}

impl Action for March {
    fn kind(&self) -> ActionKind {
        ActionKind::March
    }

    fn allowed(&self, view: &View) -> bool {
        let step = |from, &to| (view.map().adjacent(from, to) && view.may_enter(to)).then_some(to);
        view.army(self.army).is_some_and(|army| {
            (1..=army.moves).contains(&self.route.steps)
                && self.route.path().iter().try_fold(army.at, step).is_some()
        })
    }

    fn perform(&self, game: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        game.set_out(self.army, self.keep);
        game.move_army(self.army, self.route.destination());
        game.update_army(self.army, |army| army.moves -= self.route.steps);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("marches army {} to {}", self.army.slot() + 1, names.place(self.route.destination()))
    }
}

impl Answer for March {
    const TOPICS: &[Topic] = &[Topic::Campaign];

    fn fits(&self, question: &Question) -> bool {
        Some(self.army) == question.army()
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let army = question.army()?;
        let route = pick.of(&view.routes(view.army(army)?))?;
        Some(Self { army, route, keep: view.pick_garrison(army, pick)? })
    }
}

impl Context<'_, '_> {
    pub fn campaign(&mut self, faction: PlayerId) {
        let rules = self.rules[faction];
        for id in ArmyId::all(faction) {
            if self.army(id).is_none_or(|army| self.turn < army.rested_by) {
                continue;
            }
            self.update_army(id, |army| army.moves = rules.units.pace(army.troops) + rules.war.roads);
            if self.keep_word(id) {
                continue;
            }
            // It may go on after a march, and after each joining of forces.
            let mut question = Question::Campaign { army: id };
            while let Some((Order::March(_) | Order::JoinArmies(_), _)) = self.consult(faction, &question)
                && self.army(id).is_some_and(|army| army.moves > 0)
            {
                question = Question::Assault { army: id };
            }
        }
    }
}

impl Action for JoinArmies {
    fn kind(&self) -> ActionKind {
        ActionKind::JoinArmies
    }

    fn allowed(&self, view: &View) -> bool {
        let Some((army, other)) = view.army(self.army).zip(view.army(self.other)) else { return false };
        self.army != self.other
            && army.at == other.at
            && view.turn() >= other.rested_by
            && !other.troops.is_empty()
    }

    fn perform(&self, game: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        let Some(&Army { troops, moves, busy_until, .. }) = game.army(self.other) else {
            return Outcome::Failure;
        };
        // Troops that have marched in this turn go no further under another leader.
        let moves_left = if busy_until == game.turn { moves } else { u8::MAX };
        game.update_army(self.other, |other| other.troops = Troops::default());
        game.update_army(self.army, |army| {
            (army.troops, army.moves) = (army.troops + troops, army.moves.min(moves_left))
        });
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("puts the troops of army {} under army {}", self.other.slot() + 1, self.army.slot() + 1)
    }
}

impl Answer for JoinArmies {
    const TOPICS: &[Topic] = &[Topic::Campaign, Topic::Assault];

    fn fits(&self, question: &Question) -> bool {
        Some(self.army) == question.army()
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { army: question.army()?, other: pick.among(ArmyId::all(view.me))? })
    }
}
