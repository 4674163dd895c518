//! What one faction knows: its own realm, what is public, and what its spies have learnt. Players get
//! nothing else, because the game behind a view is private to this module.

mod beliefs;
mod imagine;
mod scene;
mod words;

use std::cell::RefCell;

pub use self::scene::Scene;
use super::{rules::*, state::*, types::*};

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game<'a>,
    pub me: PlayerId,
    pub rules: &'a Rules,
    /// The referee's view, with the truth in place of beliefs.
    all_seeing: bool,
    terms: Option<&'a RefCell<Terms>>,
}

impl Game<'_> {
    pub fn view(&self, me: PlayerId) -> View<'_> {
        View { game: self, me, rules: self.rules[me], all_seeing: false, terms: None }
    }

    /// The facts, for judging an action by `me`.
    pub fn truth(&self, me: PlayerId) -> View<'_> {
        View { all_seeing: true, ..self.view(me) }
    }

    /// Works something out from the facts and, in a chronicle, also keeps the terms that went into it.
    #[inline]
    pub fn explained<T>(&self, me: PlayerId, work: impl FnOnce(&View) -> T) -> (T, Terms) {
        let terms = RefCell::default();
        let result = work(&View { terms: self.log.explains().then_some(&terms), ..self.truth(me) });
        (result, terms.into_inner())
    }
}

impl<'a> View<'a> {
    /// One part of a chance.
    #[inline(always)]
    pub fn term(&self, name: &str, points: f64) -> f64 {
        if self.terms.is_some() {
            self.keep_terms(move || vec![(name.to_owned(), points)]);
        }
        points
    }

    #[cold]
    #[inline(never)]
    fn keep_terms(&self, parts: impl FnOnce() -> Terms) {
        if let Some(terms) = self.terms {
            terms.borrow_mut().extend(parts().into_iter().filter(|(_, points)| *points != 0.0));
        }
    }

    /// For working out a figure whose own terms are not parts of the chance.
    pub fn quietly(&self) -> Self {
        Self { terms: None, ..*self }
    }

    pub fn book(&self) -> &'a Rulebook {
        self.game.book
    }

    pub fn map(&self) -> &'a Map {
        &self.game.book.map
    }

    pub fn rules_of(&self, faction: PlayerId) -> &'a Rules {
        self.game.rules[faction]
    }

    pub fn declared_rules(&self, faction: PlayerId) -> &'a DeclaredRules {
        self.game.declared_rules[faction]
    }

    pub fn is_ready(&self, action: ActionId) -> bool {
        self.turn() >= self.game.declared.ready[self.me][usize::from(action.place)]
    }

    /// For each of the scenario's own victories, the turns in a row for which a faction has met its condition.
    pub fn streaks(&self, faction: PlayerId) -> &'a [u32] {
        &self.game.declared.streaks[faction]
    }

    #[inline(always)]
    pub fn forbidden(&self, kind: ActionKind) -> bool {
        self.game.forbidden[self.me][kind]
    }

    pub fn turn(&self) -> u32 {
        self.game.turn
    }

    pub fn rivals(&self) -> PlayerSet {
        self.game.rivals(self.me)
    }

    /// Itself and its allies.
    pub fn friends(&self) -> PlayerSet {
        self.pacts().allies(self.me) | PlayerSet::only(self.me)
    }

    pub fn land(&self, id: ProvinceId) -> &'a Land {
        &self.game.provinces[id].land
    }

    pub fn is_rivals_land(&self, rival: PlayerId, id: ProvinceId) -> bool {
        rival != self.me && self.land(id).owner == Some(rival)
    }

    pub fn holdings(&self, faction: PlayerId) -> &'a Holdings {
        &self.game.realms[faction].holdings
    }

    pub fn dominion(&self, faction: PlayerId) -> usize {
        self.game.dominion(faction)
    }

    pub fn provinces_to_win(&self) -> f64 {
        self.game.provinces_to_win()
    }

    pub fn honor(&self) -> &'a HonorLedger {
        &self.game.honor
    }

    pub fn standing(&self, holder: PlayerId, subject: PlayerId) -> f64 {
        self.game.standing.of(holder, subject)
    }

    pub fn pacts(&self) -> &'a Pacts {
        &self.game.pacts
    }

    pub fn status(&self, rival: PlayerId) -> Status {
        self.game.pacts.status(self.me, rival)
    }

    pub fn my_dealings(&self, rival: PlayerId) -> &'a Dealings {
        &self.game.dealings[(self.me, rival)]
    }

    /// The rival's side of their past dealings.
    pub fn their_dealings(&self, rival: PlayerId) -> &'a Dealings {
        &self.game.dealings[(rival, self.me)]
    }

    pub fn has_herald(&self, rival: PlayerId) -> bool {
        self.rivals().has(rival) && self.my_dealings(rival).herald
    }

    /// Those that it has made or been given.
    pub fn promises(&self) -> impl Iterator<Item = &'a Promise> + use<'a> {
        let me = self.me;
        self.game.promises.iter().filter(move |promise| promise.by == me || promise.to == me)
    }

    pub fn captives(&self, captor: PlayerId, owner: PlayerId) -> &'a Captives {
        &self.game.captives[(captor, owner)]
    }

    /// The battle under way. Only its two sides are asked anything during one.
    pub fn battle(&self) -> Option<&'a Battle> {
        self.game.battle.as_ref()
    }

    pub fn own(&self) -> &'a Realm {
        &self.game.realms[self.me]
    }

    pub fn own_province(&self, id: ProvinceId) -> Option<&'a Province> {
        Some(&self.game.provinces[id]).filter(|province| province.land.owner == Some(self.me))
    }

    pub fn gold(&self, budget: Budget) -> f64 {
        self.game.gold.of(self.me, budget)
    }

    pub fn level(&self, track: Track) -> u8 {
        self.own().research.levels[track]
    }

    pub fn army(&self, id: ArmyId) -> Option<&'a Army> {
        self.game.army(id).filter(|_| id.faction == self.me)
    }

    /// Its own or an ally's largest army, and where it stands.
    pub fn main_army(&self, friend: PlayerId) -> Option<(ArmyId, ProvinceId)> {
        let armies = ArmyId::all(friend).filter_map(|id| Some((id, self.game.army(id)?)));
        let (id, army) =
            armies.max_by_key(|(_, army)| army.troops.count()).filter(|_| self.friends().has(friend))?;
        Some((id, army.at))
    }

    /// Whether a professional of its own moves among the enemy in the battle under way.
    pub fn has_insider(&self) -> bool {
        self.game.find_insider(self.me).is_some()
    }

    /// Where its spies are settled, and whether each is a professional; not whether they are found out.
    pub fn agents(&self) -> impl Iterator<Item = (ProvinceId, bool)> + use<'a> {
        self.game.agents[self.me].iter().map(|agent| (agent.province, agent.professional))
    }

    pub fn watches(&self, id: ProvinceId) -> bool {
        self.game.provinces[id].watchers.has(self.me)
    }

    /// The spies of `rival` that it has found in its provinces and not yet turned.
    pub fn intruders(&self, rival: PlayerId) -> impl Iterator<Item = (ProvinceId, bool)> + use<'a> {
        let (game, me) = (self.game, self.me);
        let found = game.agents[rival].iter().filter(move |agent| agent.is_exposed_to(game, me));
        found.map(|agent| (agent.province, agent.professional))
    }

    /// Its own or an ally's.
    #[inline]
    pub fn is_friendly(&self, id: ProvinceId) -> bool {
        self.friends().includes(self.land(id).owner)
    }

    /// Troops of `owner`, or neutral ones, in the open and without a leader.
    #[inline]
    pub fn force(&self, owner: Option<PlayerId>, troops: Troops) -> Force<'a> {
        let rules = owner.map_or(&self.book().common, |owner| self.rules_of(owner));
        let combat = owner.map_or(0, |owner| self.level_of(owner, Track::Combat));
        let edge =
            if rules.units.bonuses.is_some() { self.edge(owner, &rules.units, combat) } else { (0.0, 0.0) };
        Force { rules, troops, combat, led: false, fort: 0, edge }
    }

    #[cold]
    fn edge(&self, owner: Option<PlayerId>, units: &UnitsRules, combat: u8) -> (f32, f32) {
        let (Some(owner), Some(bonuses)) = (owner, &units.bonuses) else { return (0.0, 0.0) };
        let [attack, defence] = bonuses
            .each_ref()
            .map(|bonus| self.scene_of(owner).eval(bonus, inputs::Training { combat: combat.into() }));
        let trained = units.training[usize::from(combat)];
        ((attack - trained.0) as f32, (defence - trained.1) as f32)
    }

    pub fn names(&self) -> Names<'a> {
        self.game.names()
    }

    #[cfg(test)]
    pub fn whole_game(&self) -> &'a Game<'a> {
        self.game
    }
}
