//! The ten components of a letter. Each is something that a giver hands to a taker.

use crate::models::candlebre::actions::prelude::*;

/// A term's value in gold to each side, by the design's valuations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    pub to_taker: f64,
    pub to_giver: f64,
}

impl Term {
    /// Whether the proposer has the research to put this term in a letter or a gift.
    #[inline]
    pub fn is_unlocked(&self, view: &View) -> bool {
        let rules = &view.rules.diplomacy;
        match self {
            Self::StandDown { .. } => view.level(Track::Diplomacy) >= rules.border_tension.level,
            Self::Loan { .. } => view.level(Track::Infrastructure) >= rules.loan.level,
            Self::Research(_) => view.level(Track::Infrastructure) >= rules.research.level,
            _ => true,
        }
    }

    /// Whether the giver has it to give, as far as the view knows.
    #[inline(always)]
    pub(super) fn is_possible(&self, view: &View, parties: Parties) -> bool {
        // Most letters are about a province.
        match *self {
            Self::Province(id) => view.can_spare(parties.giver, id),
            _ => self.is_at_hand(view, parties),
        }
    }

    #[inline(never)]
    fn is_at_hand(&self, view: &View, Parties { giver, taker }: Parties) -> bool {
        let owns = |faction, id| view.land(id).owner == Some(faction);
        let can_vacate =
            |faction, id| view.can_spare(faction, id) && view.turn() >= view.land(id).vacated_until;
        let third = |faction| faction != giver && faction != taker && view.rivals().has(faction);
        match *self {
            Self::StandDown { givers, takers } => {
                can_vacate(giver, givers) && can_vacate(taker, takers) && view.map().adjacent(givers, takers)
            }
            Self::Loan { turns, .. } | Self::Gold { turns, .. } => turns > 0,
            Self::Attack(target) => third(target),
            Self::StopAttack(target) => third(target) && view.pacts().enemies(giver).has(target),
            Self::Withdraw(id) => can_vacate(giver, id) && view.land(id).borders.has(taker),
            Self::Research(track) => view.level_of(giver, track) > view.level_of(taker, track),
            Self::Province(id) => view.can_spare(giver, id),
            Self::Garrison { unit, count } => count > 0 && view.troops_of(giver)[unit] >= count,
            Self::Titles(id) => owns(giver, id) && view.land(id).titles.is_none(),
        }
    }

    /// One term of a kind, as [`Answer::option`] builds an action.
    pub(super) fn option(kind: ActionKind, view: &View, parties: Parties, pick: &mut Picker) -> Option<Self> {
        let Parties { giver, taker } = parties;
        let (lands, purse) = (&view.holdings(giver).provinces, view.gold_of(giver, Budget::Infrastructure));
        let gold = |pick: &mut Picker| {
            pick.amount(&[0.5, 1.0].map(|share| (share * purse).floor() as f32)).filter(|&gold| gold > 0.0)
        };
        Some(match kind {
            ActionKind::TradeBorderTension => {
                let givers =
                    pick.among(lands.iter().copied().filter(|&id| view.land(id).borders.has(taker)))?;
                Self::StandDown { givers, takers: pick.of(view.map().neighbours(givers))? }
            }
            ActionKind::TradeLoan => {
                let gold = gold(pick)?;
                let instalment = pick.amount(&[0.07, 0.1, 0.16].map(|share| (share * gold).ceil()))?;
                Self::Loan { gold, instalment, turns: 10 }
            }
            ActionKind::TradeAttackRequest => Self::Attack(pick.among(view.rivals())?),
            ActionKind::TradeStopAttack => Self::StopAttack(pick.among(view.rivals())?),
            ActionKind::TradeWithdraw => Self::Withdraw(pick.of(lands)?),
            ActionKind::TradeResearch => Self::Research(pick.of(Track::ALL)?),
            ActionKind::TradeProvince => Self::Province(pick.of(lands)?),
            ActionKind::TradeGold => Self::Gold { gold: gold(pick)?, turns: pick.of(&[1, 4])? },
            ActionKind::TradeGarrison => {
                let unit = pick.of(Unit::ALL)?;
                let all = view.troops_of(giver)[unit];
                Self::Garrison { unit, count: pick.amount(&[all.min(5), all / 2])? }
            }
            _ => Self::Titles(pick.of(lands)?),
        })
    }

    pub fn province(&self) -> Option<ProvinceId> {
        match *self {
            Self::Withdraw(id) | Self::Province(id) | Self::Titles(id) => Some(id),
            _ => None,
        }
    }

    /// The giver's army over that of the faction that it is asked to attack or to spare.
    pub fn military(view: &View, giver: PlayerId, target: PlayerId) -> f64 {
        view.ratio(view.military_value(giver), view.military_value(target))
    }

    #[inline(always)]
    pub fn worth(&self, view: &View, parties: Parties) -> Worth {
        let &Self::Province(id) = self else { return self.worth_of_any(view, parties) };
        Worth { to_taker: greater(Self::price_of_land(view, parties, id), 0.0), to_giver: 0.0 }
    }

    #[inline]
    fn price_of_land(view: &View, Parties { giver, taker }: Parties, id: ProvinceId) -> f64 {
        let land = inputs::Land { turn: view.turn().into(), income: view.land(id).income };
        let scene = view.facing(if giver == view.me { taker } else { giver });
        scene.at(id).eval(&view.rules.diplomacy.province_value, land)
    }

    #[inline(never)]
    fn worth_of_any(&self, view: &View, parties @ Parties { giver, taker }: Parties) -> Worth {
        let (rules, turn) = (&view.rules.diplomacy, f64::from(view.turn()));
        let scene = view.facing(if giver == view.me { taker } else { giver });
        let land = |id| inputs::Land { turn, income: view.land(id).income };
        // Nothing is paid after the last turn.
        let instalments =
            |turns: u16| f64::from(u32::from(turns).min((view.book().turns + 1).saturating_sub(view.turn())));
        let to_taker = match *self {
            Self::StandDown { .. } => 0.0,
            Self::Loan { gold, instalment, turns } => {
                return Worth { to_taker: gold.into(), to_giver: f64::from(instalment) * instalments(turns) };
            }
            Self::Attack(target) => scene.eval(
                &rules.attack_request.value,
                inputs::Military { military: Self::military(view, giver, target) },
            ),
            Self::StopAttack(target) => {
                let (military, target_income) =
                    (Self::military(view, giver, target), view.holdings(target).income);
                scene.eval(&rules.stop_attack.value, inputs::Truce { military, turn, target_income })
            }
            Self::Withdraw(id) => scene.at(id).eval(&rules.withdraw.value, land(id)),
            Self::Research(track) => {
                let (points_needed, points_per_turn) =
                    (view.research_cost(taker, track), view.research_rate(view.me));
                scene.eval(&rules.research.value, inputs::Knowledge { points_needed, points_per_turn })
            }
            Self::Province(id) => Self::price_of_land(view, parties, id),
            Self::Gold { gold, turns } => f64::from(gold) * instalments(turns),
            Self::Garrison { unit, count } => f64::from(count) * view.rules_of(giver).units[unit].cost,
            Self::Titles(id) => scene.at(id).eval(&rules.titles.value, land(id)),
        };
        Worth { to_taker: to_taker.max(0.0), to_giver: 0.0 }
    }

    pub fn deliver(&self, game: &mut Context, Parties { giver, taker }: Parties) {
        match *self {
            Self::StandDown { givers, takers } => {
                let map = &game.book.map;
                game.vacate(giver, map.neighbours(takers), taker);
                game.vacate(taker, map.neighbours(givers), giver);
                game.dealings[(giver, taker)].stood_down = true;
                game.dealings[(taker, giver)].stood_down = true;
            }
            Self::Loan { gold, instalment, turns } => {
                game.hand_over(giver, taker, gold.into(), self.kind());
                game.owe(taker, giver, instalment, turns);
            }
            Self::Attack(target) => game.promise(giver, taker, Duty::Attack(target)),
            Self::StopAttack(target) => game.promise(giver, taker, Duty::Spare(target)),
            Self::Withdraw(id) => game.vacate(giver, &[id], taker),
            Self::Research(track) => game.learn(taker, track),

            Self::Province(id) => game.transfer(id, Some(taker), Transfer::Cession),
            Self::Gold { gold, turns } => {
                game.hand_over(giver, taker, gold.into(), self.kind());
                game.owe(giver, taker, gold, turns.saturating_sub(1));
            }
            Self::Garrison { unit, count } => _ = game.give_troops(giver, taker, unit, count),
            Self::Titles(id) => {
                game.alter_land(id, |land| land.titles = Some(taker).filter(|_| land.owner != Some(taker)))
            }
        }
    }

    pub fn tell(&self, names: &Names) -> String {
        match *self {
            Self::StandDown { givers, takers } => {
                format!("a stand-down around {} and {}", names.place(givers), names.place(takers))
            }
            Self::Loan { gold, instalment, turns } => {
                format!("a loan of {gold:.0} gold for {turns} payments of {instalment:.0}")
            }
            Self::Attack(target) => format!("an attack on {}", names.of(target)),
            Self::StopAttack(target) => format!("an end to attacks on {}", names.of(target)),
            Self::Withdraw(id) => format!("a withdrawal from {}", names.place(id)),
            Self::Research(track) => format!("a level of {} research", track.name()),
            Self::Province(id) => format!("the province {}", names.place(id)),
            Self::Gold { gold, turns: 1 } => format!("{gold:.0} gold"),
            Self::Gold { gold, turns } => format!("{gold:.0} gold a turn for {turns} turns"),
            Self::Garrison { unit, count } => format!("{count} {}", unit.name()),
            Self::Titles(id) => format!("titles in {}", names.place(id)),
        }
    }
}

impl View<'_> {
    #[inline(always)]
    fn can_spare(&self, owner: PlayerId, id: ProvinceId) -> bool {
        self.land(id).owner == Some(owner) && self.holdings(owner).provinces.len() > 1
    }

    /// Whether the giver has all of these to give, and a province left afterwards.
    #[inline(always)]
    pub fn can_give(&self, items: &Items, parties: Parties) -> bool {
        match **items {
            [] => true,
            [Term::Province(id)] => self.can_spare(parties.giver, id),
            _ => self.can_give_any(items, parties),
        }
    }

    #[inline(never)]
    fn can_give_any(&self, items: &Items, parties: Parties) -> bool {
        let has_gold = |gold| gold == 0.0 || gold <= self.gold_of(parties.giver, Budget::Infrastructure);
        items.iter().all(|term| term.is_possible(self, parties))
            && has_gold(items.cash())
            && (items.len() < 2
                || !items.has_twins() && items.provinces() < self.holdings(parties.giver).provinces.len())
    }
}

impl Game<'_> {
    fn owe(&mut self, debtor: PlayerId, creditor: PlayerId, gold: f32, instalments: u16) {
        if instalments > 0 && gold > 0.0 {
            self.promise(debtor, creditor, Duty::Pay { gold: gold.into(), instalments: instalments.into() });
        }
    }

    /// `owner` pulls its troops out of those of the provinces that it holds, and may not bring any back for a time.
    fn vacate(&mut self, owner: PlayerId, provinces: &[ProvinceId], asked_by: PlayerId) {
        let until = self.turn + self.rules[asked_by].diplomacy.letter.promise_turns;
        for &id in provinces {
            if self.owner(id) != Some(owner) {
                continue;
            }
            // Troops that land in another of these provinces move on when its turn comes.
            let province = &mut self.provinces[id];
            province.land.vacated_until = until;
            let (garrison, armies) = (std::mem::take(&mut province.garrison), province.armies);
            let refuge = self.nearest_province(owner, id).unwrap_or(id);
            self.provinces[refuge].garrison += garrison;
            armies.filter(|army| army.faction == owner).for_each(|army| self.move_army(army, refuge));
        }
    }
}
