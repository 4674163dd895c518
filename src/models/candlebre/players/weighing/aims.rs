//! Pursuing and blocking a scenario's own victories. A player supposes a change, and sees how much nearer or further
//! that puts each faction from meeting the condition.

use enum_map::EnumMap;

use super::{outlook::Outlook, prelude::*};
use crate::{formula::Frame, models::candlebre::players::persona::Weights};

/// The share of the prize for a condition that is all but met, and for one that has just been met.
const NEARLY: f64 = 0.4;
const JUST: f64 = 0.5;
/// How many like steps it looks ahead.
const STEPS: f64 = 3.0;
/// The reviews of its plans after which it thinks again about what to study for.
const STUDY_EVERY: u32 = 8;

/// What the victories add to the prices of things that change a little at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aims {
    pub honor: f64,
    pub unit: f64,
    pub province: f64,
    pub gold: EnumMap<Budget, f64>,
    pub influence: f64,
    pub mana: f64,
    pub spy_point: f64,
    /// The share of the prize for the next level of each track, unless it works that out each time.
    pub study: EnumMap<Track, f64>,
    /// These two are shares of the prize, and are worked out once a season: for another ally, and for a point of a
    /// rival's opinion.
    pub ally: f64,
    pub repute: f64,
}

/// A change in a number of a faction's.
type Supposed = (PlayerId, FactionWord, f64);

/// The share of the prize that a faction has in hand by one victory.
#[inline(always)]
fn share(rule: &VictoryRule, streak: u32, closeness: f64) -> f64 {
    if closeness == 1.0 {
        JUST + (1.0 - JUST) * f64::from(streak + 1) / f64::from(rule.turns)
    } else {
        NEARLY * closeness * closeness
    }
}

/// The victories that a faction has time for, with the turns for which it has held each.
#[inline(always)]
fn open_victories<'a>(view: &'a View, faction: PlayerId) -> impl Iterator<Item = (&'a VictoryRule, u32)> {
    let left = view.book().turns.saturating_sub(view.turn()) + 1;
    let all = view.declared_rules(faction).victories.iter().zip(view.streaks(faction));
    all.filter_map(move |(rule, &streak)| {
        Some((rule.as_ref().filter(|rule| rule.turns <= streak + left)?, streak))
    })
}

fn has_claim(view: &View, rival: PlayerId) -> bool {
    view.streaks(rival).iter().any(|&streak| streak > 0)
}

/// The share of the prize that a rival has in hand.
fn threat(view: &View, rival: PlayerId) -> f64 {
    let (scene, mut values, mut threat) = (view.scene_of(rival), Frame::new(), 0.0);
    for (rule, streak) in open_victories(view, rival) {
        values.clear();
        rule.nouns.iter().for_each(|&noun| values.push(scene.noun(noun)));
        // A claim that everyone has heard outweighs a guess that the condition is not met.
        threat += share(rule, streak, if streak > 0 { 1.0 } else { (rule.closeness)(&values) });
    }
    threat
}

#[inline(always)]
fn any_is_read(view: &View, changes: &[Supposed]) -> bool {
    changes.iter().any(|change| view.book().reach.victory_words & change.1.bit() != 0 && change.2 != 0.0)
}

/// The share that a faction would have by the victories that some changes touch, were they made so many times.
#[inline(never)]
fn prospects<const N: usize>(
    view: &View,
    faction: PlayerId,
    changes: &[Supposed],
    times: [f64; N],
) -> [f64; N] {
    let (scene, mut prospects) = (view.scene_of(faction), [0.0; N]);
    let (mut values, mut moved) = (Frame::new(), Frame::new());
    for (rule, streak) in open_victories(view, faction) {
        moved.clear();
        for (place, &noun) in rule.nouns.iter().enumerate() {
            let Noun::Faction(who, word) = noun else { continue };
            let is_meant = |change: &&Supposed| change.1 == word && Some(change.0) == scene.faction(who);
            if let Some(change) = changes.iter().find(is_meant).filter(|change| change.2 != 0.0) {
                moved.push((place, change.2, 0.0));
            }
        }
        if moved.is_empty() {
            continue;
        }
        values.clear();
        rule.nouns.iter().for_each(|&noun| values.push(scene.noun(noun)));
        moved.iter_mut().for_each(|(place, _, now)| *now = values[*place]);
        for (prospect, times) in prospects.iter_mut().zip(times) {
            moved.iter().for_each(|&(place, step, now)| values[place] = now + times * step);
            *prospect += share(rule, streak, (rule.closeness)(&values));
        }
    }
    prospects
}

/// What some changes would add to a faction's prospect.
#[inline(always)]
fn gain(view: &View, faction: PlayerId, changes: &[Supposed]) -> f64 {
    if !any_is_read(view, changes) {
        return 0.0;
    }
    let [now, next, later] = prospects(view, faction, changes, [0.0, 1.0, STEPS]);
    // The first of several steps is worth a part of where they lead.
    if next > now && faction == view.me { (next - now).max(0.5 * (later - now) / STEPS) } else { next - now }
}

/// The same for each unit of a change, over a step either way, so that what is met is worth keeping.
#[inline(always)]
fn slope<const N: usize>(view: &View, faction: PlayerId, changes: [Supposed; N], step: f64) -> f64 {
    if !any_is_read(view, &changes) {
        return 0.0;
    }
    let [up, down] = prospects(view, faction, &changes, [step, -step]);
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
    /// Works out what each thing does for its own prospect.
    #[inline(never)]
    pub fn take_aim(&mut self, view: &View, weights: &Weights, reviews: u32) {
        use FactionWord::*;

        let (me, prize) = (view.me, weights.glory * self.prize);
        let price = |word, step| prize * slope(view, me, [(me, word, 1.0)], step);
        let income = view.map().average_income();
        let land = [
            (me, Provinces, 1.0),
            (me, Dominion, 1.0),
            (me, Income, income),
            (me, Rank, -0.2),
            (me, Lead, 1.0),
        ];
        let (aims, coin) = (&mut self.aims, price(Gold, self.revenue));
        aims.province = prize * slope(view, me, land, 1.0);
        aims.gold[Budget::Infrastructure] = coin + price(InfraGold, self.revenue);
        aims.gold[Budget::Military] = coin + price(MilitaryGold, self.revenue);
        (aims.influence, aims.mana) = (price(Influence, 20.0), price(Mana, 20.0));
        aims.spy_point = price(SpyPoints, 2.0);
        let infantry = view.rules.units[Unit::Infantry].cost;
        aims.unit = prize * slope(view, me, [(me, Units, 1.0), (me, Military, infantry)], 5.0);
        aims.honor = prize * honor_slope(view, me);
        if weights.routine > 0 && reviews % STUDY_EVERY == 1 {
            aims.study = EnumMap::from_fn(|track| gain(view, me, &[(me, FactionWord::of_track(track), 1.0)]));
        }
    }

    /// Raises its prices by that.
    pub fn add_aims(&mut self, view: &View, weights: &Weights) {
        let aims = &self.aims;
        self.victory_value += aims.province;
        self.province = greater(self.province + weights.land * aims.province, 1.0);
        self.gold.iter_mut().for_each(|(budget, coin)| *coin = greater(*coin + aims.gold[budget], 0.01));
        self.influence += aims.influence;
        self.mana += aims.mana;
        self.spy_point += aims.spy_point;
        self.spare_upkeep +=
            flag(aims.unit > 0.0) * (1.0 - weights.army) * self.revenue * view.rules.economy.military_share;
    }

    /// Whether a rival has staked a claim, or lost one, since it last looked.
    pub fn has_news_of_a_claim(&self, view: &View) -> bool {
        view.rivals().any(|rival| has_claim(view, rival) != (self.claims[rival].threat >= JUST))
    }

    /// Once it has sized its rivals up. It looks closely at one of them in rotation, and at any that has staked a claim.
    #[inline(never)]
    pub fn watch_claims(&mut self, view: &View, weights: &Weights, reviews: u32) {
        use FactionWord::*;

        let (me, prize, reach) = (view.me, self.prize, &view.book().reach);
        let turn = if weights.routine == 0 { view.turn() } else { reviews } as usize;
        let in_turn =
            if turn.is_multiple_of(2) { view.rivals().in_rotation_after(view.me, turn / 2) } else { None };
        if turn % 4 == 1 {
            let goodwill = [(me, Repute, 1.0), (me, OutsideRepute, 1.0), (me, AllyRepute, 1.0)];
            self.aims.repute = slope(view, me, goodwill, 10.0) / view.rivals().size() as f64;
            let alliance =
                [(me, Alliances, 1.0), (me, Treaties, 1.0), (me, Vassals, 0.5), (me, Arrangements, 2.0)];
            self.aims.ally = gain(view, me, &alliance);
        }
        let Aims { ally, repute, .. } = self.aims;
        for rival in view.rivals() {
            let (them, claim) = (&mut self.rivals[rival], &mut self.claims[rival]);
            if in_turn == Some(rival) || claim.threat >= JUST || has_claim(view, rival) {
                claim.threat = threat(view, rival);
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

    /// What the next level of a track does for them, also by bringing an alliance within reach.
    #[inline(always)]
    pub fn study_aim(&self, track: Track) -> f64 {
        let view = &self.view;
        let unlocks = track == Track::Diplomacy && view.level(track) < view.rules.diplomacy.alliance.level;
        // Squared, so that a victory which is many allies away does not take over its studies.
        let ally = self.weights.glory
            * self.outlook.prize
            * self.outlook.aims.ally
            * self.outlook.aims.ally.max(0.0);
        let level = match self.weights.routine {
            0 => self.aim(FactionWord::of_track(track), 1.0),
            _ => self.weights.glory * self.outlook.prize * self.outlook.aims.study[track],
        };
        level + flag(unlocks) * ally
    }

    #[inline(always)]
    pub fn building_aim(&self, building: Building) -> f64 {
        // The words that count buildings come last.
        let any_counts = self.view.book().reach.victory_words >= FactionWord::Markets.bit();
        if any_counts { self.weigh_building(building) } else { 0.0 }
    }

    #[inline(never)]
    fn weigh_building(&self, building: Building) -> f64 {
        let counts = |word: &FactionWord, building| word.buildings().contains(&building);
        let is_added = |word: &&FactionWord| {
            counts(word, building) && !building.replaces().is_some_and(|old| counts(word, old))
        };
        let words = FactionWord::ALL[FactionWord::Markets as usize..]
            .iter()
            .filter(|&&word| self.view.book().reach.victory_words & word.bit() != 0);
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
        // Most victories that count pacts count only alliances, and most changes touch none.
        let lesser_pacts = FactionWord::Treaties.bit() | FactionWord::Wars.bit();
        if self.view.book().reach.victory_words & lesser_pacts == 0 && !status.is_allied() && !was.is_allied()
        {
            return 0.0;
        }
        let change = |is: bool, was: bool| flag(is) - flag(was);
        let of = |faction: PlayerId| {
            let lordship = Status::Vassalage { lord: faction };
            [
                (faction, FactionWord::Alliances, change(status.is_allied(), was.is_allied())),
                (faction, FactionWord::Treaties, change(status.is_treaty(), was.is_treaty())),
                (faction, FactionWord::Wars, change(status == Status::War, was == Status::War)),
                (faction, FactionWord::Vassals, change(status == lordship, was == lordship)),
            ]
        };
        let changes = [of(me), of(rival)];
        let changes = changes.as_flattened();
        if any_is_read(&self.view, changes) { self.weigh_changes(Some(rival), changes) } else { 0.0 }
    }

    #[inline(never)]
    pub fn weigh_changes(&self, rival: Option<PlayerId>, changes: &[Supposed]) -> f64 {
        let (view, weights) = (&self.view, self.weights);
        let theirs = rival.map_or(0.0, |rival| gain(view, rival, changes));
        self.outlook.prize * (weights.glory * gain(view, view.me, changes) - 0.5 * weights.vigilance * theirs)
    }
}
