//! Pursuing and blocking a scenario's own victories. A player supposes a change, and sees how much nearer or further
//! that puts each faction from meeting the condition.

use super::{outlook::Outlook, prelude::*};
use crate::{
    formula::{Facts, WordId},
    models::candlebre::players::persona::Weights,
};

/// The share of the prize for a condition that is all but met, and for one that has just been met.
const NEARLY: f64 = 0.4;
const JUST: f64 = 0.5;
/// How many like steps it looks ahead.
const STEPS: f64 = 3.0;

/// What the victories add to the prices of things that change a little at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aims {
    pub honor: f64,
    pub unit: f64,
}

/// A change in a number of a faction's.
type Supposed = (PlayerId, FactionWord, f64);

struct Supposing<'a> {
    scene: Scene<'a>,
    changes: &'a [Supposed],
    times: f64,
}

impl Facts for Supposing<'_> {
    fn read(&self, word: WordId) -> f64 {
        let noun = Noun::of(word);
        let Noun::Faction(who, word) = noun else { return self.scene.noun(noun) };
        let faction = self.scene.faction(who);
        let changes = self.changes.iter().filter(|change| Some(change.0) == faction && change.1 == word);
        changes.fold(self.scene.noun(noun), |value, change| value + self.times * change.2)
    }
}

/// The share of the prize that a faction would have in hand, after some changes were made so many times.
fn prospect(view: &View, faction: PlayerId, changes: &[Supposed], times: f64) -> f64 {
    let facts = Supposing { scene: view.scene_of(faction), changes, times };
    let left = view.book().turns.saturating_sub(view.turn()) + 1;
    let each = |(rule, &streak): (&Option<VictoryRule>, &u32)| match rule {
        Some(rule) if rule.turns <= streak + left => {
            let closeness = rule.when.closeness(&facts);
            // A claim that everyone has heard outweighs a guess that the condition is not met.
            if closeness == 1.0 || changes.is_empty() && streak > 0 && faction != view.me {
                JUST + (1.0 - JUST) * f64::from(streak + 1) / f64::from(rule.turns)
            } else {
                NEARLY * closeness * closeness
            }
        }
        _ => 0.0,
    };
    view.declared_rules(faction).victories.iter().zip(view.streaks(faction)).map(each).sum()
}

/// What some changes would add to a faction's prospect.
fn gain(view: &View, faction: PlayerId, changes: &[Supposed]) -> f64 {
    let is_read = |change: &Supposed| change.2 != 0.0 && view.book().reach.victory_words[change.1];
    if !changes.iter().any(is_read) {
        return 0.0;
    }
    // Supposing nothing at all would take a rival's claim on trust.
    let now = prospect(view, faction, &[(faction, FactionWord::Won, 0.0)], 1.0);
    let step = prospect(view, faction, changes, 1.0) - now;
    // The first of several steps is worth a part of where they lead.
    if step > 0.0 && faction == view.me {
        step.max(0.5 * (prospect(view, faction, changes, STEPS) - now) / STEPS)
    } else {
        step
    }
}

/// The same for each unit of a change, over a step either way, so that what is met is worth keeping.
fn slope<const N: usize>(view: &View, faction: PlayerId, changes: [Supposed; N], step: f64) -> f64 {
    if !changes.iter().any(|change| view.book().reach.victory_words[change.1]) {
        return 0.0;
    }
    let [up, down] = [step, -step].map(|step| prospect(view, faction, &changes, step));
    (up - down) / (2.0 * step)
}

fn honor_slope(view: &View, faction: PlayerId) -> f64 {
    // A level is some forty points wide.
    slope(
        view,
        faction,
        [(faction, FactionWord::Honor, 1.0), (faction, FactionWord::Level, 1.0 / 40.0)],
        20.0,
    )
}

impl Outlook {
    /// Raises its prices by what each thing does for its own prospect.
    #[inline(never)]
    pub fn take_aim(&mut self, view: &View, weights: &Weights) {
        use FactionWord::*;

        let (me, prize) = (view.me, weights.glory * self.prize);
        let price = |word, step| prize * slope(view, me, [(me, word, 1.0)], step);
        let income = view.map().total_income() / view.map().size() as f64;
        let land = [
            (me, Provinces, 1.0),
            (me, Dominion, 1.0),
            (me, Income, income),
            (me, Rank, -0.2),
            (me, Lead, 1.0),
        ];
        let province = prize * slope(view, me, land, 1.0);
        self.victory_value += province;
        self.province = (self.province + weights.land * province).max(1.0);
        let coin = price(Gold, self.revenue);
        for (budget, word) in [(Budget::Infrastructure, InfraGold), (Budget::Military, MilitaryGold)] {
            self.gold[budget] = (self.gold[budget] + coin + price(word, self.revenue)).max(0.01);
        }
        self.influence += price(Influence, 20.0);
        self.mana += price(Mana, 20.0);
        self.spy_point += price(SpyPoints, 2.0);
        let infantry = view.rules.units[Unit::Infantry].cost;
        let unit = prize * slope(view, me, [(me, Units, 1.0), (me, Military, infantry)], 5.0);
        self.aims = Aims { honor: prize * honor_slope(view, me), unit };
        self.spare_upkeep +=
            flag(unit > 0.0) * (1.0 - weights.army) * self.revenue * view.rules.economy.military_share;
    }

    /// Once it has sized its rivals up. It looks closely at one in each turn, and at any that has staked a claim.
    #[inline(never)]
    pub fn watch_claims(&mut self, view: &View, weights: &Weights) {
        use FactionWord::*;

        let (me, prize, reach) = (view.me, self.prize, &view.book().reach);
        let in_turn = view.rivals().in_rotation(view.turn() as usize);
        let goodwill = [(me, Repute, 1.0), (me, OutsideRepute, 1.0), (me, AllyRepute, 1.0)];
        let repute = slope(view, me, goodwill, 10.0) / view.rivals().size() as f64;
        let ally = gain(
            view,
            me,
            &[(me, Alliances, 1.0), (me, Treaties, 1.0), (me, Vassals, 0.5), (me, Arrangements, 2.0)],
        );
        for rival in view.rivals() {
            let (them, claim) = (&mut self.rivals[rival], &mut self.claims[rival]);
            if in_turn == Some(rival)
                || claim.threat >= JUST
                || view.streaks(rival).iter().any(|&streak| streak > 0)
            {
                claim.threat = prospect(view, rival, &[], 1.0);
                claim.honor = -0.5 * weights.vigilance * prize * honor_slope(view, rival);
                let held = view.holdings(rival).provinces.len() as f64;
                let ruin = [(rival, Provinces, -1.0), (rival, Dominion, -1.0), (rival, Alive, -0.5 / held)];
                claim.quarry = if reach.victory_names_factions { gain(view, me, &ruin) } else { 0.0 };
            }
            them.menace += 2.0 * claim.threat * claim.threat;
            them.harm += weights.vigilance * claim.threat * claim.threat
                + weights.glory * prize * claim.quarry / self.province;
            // An alliance has to be won, or kept, through the rival's good opinion.
            let gap = (view.rules.diplomacy.alliance.min_standing + 15.0 - view.standing(rival, me)).max(0.0);
            them.favour += weights.glory * prize * (repute + flag(gap > 0.0) * ally / (gap + 30.0));
        }
    }

    /// The rival that is nearest to winning, if it has met a condition.
    pub fn claimant(&self, view: &View) -> Option<PlayerId> {
        let nearest = view.rivals().max_by(|&a, &b| self.claims[a].threat.total_cmp(&self.claims[b].threat));
        nearest.filter(|&rival| self.claims[rival].threat >= JUST)
    }
}

/// What a player makes of a rival's way to a victory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claim {
    /// The share of the prize that the rival has in hand.
    pub threat: f64,
    /// The worth to the player of a point of the rival's honor.
    pub honor: f64,
    /// What taking one of the rival's provinces adds to the player's own prospect.
    pub quarry: f64,
}

impl Valuer<'_> {
    /// What a change in one of its own numbers does for the victories.
    #[inline(always)]
    pub fn aim(&self, word: FactionWord, delta: f64) -> f64 {
        if self.outlook.has_aims { self.weigh_changes(None, &[(self.view.me, word, delta)]) } else { 0.0 }
    }

    /// The same for any faction's, unless the outlook's prices allow for it already.
    pub fn aim_unpriced(&self, faction: PlayerId, word: FactionWord, delta: f64) -> f64 {
        use FactionWord::*;

        let rival = Some(faction).filter(|&faction| faction != self.view.me);
        let is_priced = rival.is_none()
            && matches!(word, Gold | InfraGold | MilitaryGold | Influence | Mana | SpyPoints | Units);
        if self.outlook.has_aims && !is_priced {
            self.weigh_changes(rival, &[(faction, word, delta)])
        } else {
            0.0
        }
    }

    #[inline(always)]
    pub fn building_aim(&self, building: Building) -> f64 {
        if self.outlook.has_aims { self.weigh_building(building) } else { 0.0 }
    }

    #[inline(never)]
    fn weigh_building(&self, building: Building) -> f64 {
        let counts = |word: &FactionWord, building| word.buildings().contains(&building);
        let is_added = |word: &&FactionWord| {
            counts(word, building) && !building.replaces().is_some_and(|old| counts(word, old))
        };
        let words = FactionWord::ALL[FactionWord::Markets as usize..]
            .iter()
            .filter(|&&word| self.view.book().reach.victory_words[word]);
        words.filter(is_added).map(|&word| self.aim(word, 1.0)).sum()
    }

    /// What it does for the victories, its own and the rival's, if their pact becomes another.
    #[inline(always)]
    pub fn pact_aim(&self, rival: PlayerId, status: Status) -> f64 {
        if self.outlook.has_aims { self.weigh_pact(rival, status) } else { 0.0 }
    }

    #[inline(never)]
    fn weigh_pact(&self, rival: PlayerId, status: Status) -> f64 {
        let (me, was) = (self.view.me, self.view.status(rival));
        let change = |holds: &dyn Fn(Status) -> bool| flag(holds(status)) - flag(holds(was));
        let of = |faction: PlayerId| {
            [
                (faction, FactionWord::Alliances, change(&Status::is_allied)),
                (faction, FactionWord::Treaties, change(&Status::is_treaty)),
                (faction, FactionWord::Wars, change(&|status| status == Status::War)),
                (
                    faction,
                    FactionWord::Vassals,
                    change(&|status| status == Status::Vassalage { lord: faction }),
                ),
            ]
        };
        self.weigh_changes(Some(rival), [of(me), of(rival)].as_flattened())
    }

    #[inline(never)]
    pub fn weigh_changes(&self, rival: Option<PlayerId>, changes: &[Supposed]) -> f64 {
        let (view, weights) = (&self.view, self.weights);
        let theirs = rival.map_or(0.0, |rival| gain(view, rival, changes));
        self.outlook.prize * (weights.glory * gain(view, view.me, changes) - 0.5 * weights.vigilance * theirs)
    }
}
