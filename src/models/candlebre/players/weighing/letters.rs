//! Writing letters, answering them and haggling.

use super::prelude::*;
use crate::models::candlebre::actions::{LetterOdds, Valuation};

const LOAN_TURNS: u32 = 10;

/// What a coin paid by instalments is worth beside one paid now.
const DEFERRED: f64 = 0.85;

impl Valued for Letter {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.letter_gain(self, valuer.goods(self), &self.value(&valuer.view)))
    }
}

impl Valued for Haggle {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (goods, valuation) = (valuer.goods(&self.letter), self.letter.value(&valuer.view));
        let gain = valuer.letter_gain(&self.revised(), goods, &valuation);
        let meet = Self { payment: self.demand, ..*self };
        if self.payment >= self.demand || valuer.view.price(&meet).is_none() {
            return Stakes::gain(gain);
        }
        // If a lower bid fails, the price can still be met in the next round.
        let (met, prospect) = valuer.appraise(&meet.into());
        Stakes::risky(gain, if met.worth > 0.0 { -0.8 * prospect.stake } else { 0.0 })
    }
}

/// A bad deal is worth putting off for a turn, if the slight costs less.
impl Valued for DelayReply {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (from, Question::LetterReceived { letter, .. }) = (self.to, valuer.question) else {
            return Stakes::gain(0.0);
        };
        let [late, prompt] =
            [true, false].map(|late| valuer.opinion(from, valuer.view.reply_standing(from, late)));
        // In the last turn, late is never.
        Stakes::gain(late - prompt - valuer.received_gain(from, letter) / (1.0 + valuer.outlook.horizon))
    }
}

impl Valuer<'_> {
    /// What a term is really worth to its taker, and what it really costs its giver. The design's own
    /// valuations, which decide acceptance, can be far from either.
    pub fn term_uses(&self, term: &Term, Parties { giver, taker }: Parties) -> (f64, f64) {
        let (view, outlook) = (&self.view, self.outlook);
        let coin = self.gold_price(Budget::Infrastructure);
        let both = |worth| (worth, worth);
        let units = |id| f64::from(view.troops_in(id).count());
        match *term {
            Term::Province(id) => both(self.land(id)),
            Term::Gold { gold, turns } => {
                both(coin * gold * (1.0 + DEFERRED * f64::from(turns - 1).min(outlook.horizon)))
            }
            Term::Loan { gold, instalment, turns } => {
                both(coin * (gold - DEFERRED * instalment * f64::from(turns).min(outlook.horizon)))
            }
            Term::Research(track) => (
                view.research_cost(taker, track) * self.research_point() * self.weights.study[track].min(1.0),
                0.0,
            ),
            Term::Garrison { unit, count } => both(f64::from(count) * view.rules_of(giver).units[unit].cost),
            Term::Titles(id) => {
                both(view.rules.diplomacy.titles.share * view.land(id).income * outlook.horizon)
            }
            Term::Attack(target) if taker == view.me => {
                let reach = flag(
                    view.holdings(giver).neighbours.has(target) && !view.pacts().enemies(giver).has(target),
                );
                (
                    reach
                        * 0.25
                        * outlook.province
                        * (self.rival(target).harm + self.rival(target).danger - self.rival(giver).harm),
                    0.0,
                )
            }
            Term::StopAttack(target) if taker == view.me => {
                (outlook.province * (self.rival(giver).harm - self.rival(target).harm), 0.0)
            }
            Term::Attack(_) | Term::StopAttack(_) => (0.0, 0.2 * outlook.province),
            Term::Withdraw(id) => both(outlook.province * 0.01 * units(id).min(40.0)),
            Term::StandDown { givers, takers } => {
                both(outlook.province * 0.005 * (units(givers) - units(takers)).clamp(-40.0, 40.0))
            }
        }
    }

    /// What a term is worth to this player, on whichever side of it.
    pub fn term_gain(&self, term: &Term, parties: Parties) -> f64 {
        let (to_taker, to_giver) = self.term_uses(term, parties);
        match parties.taker == self.view.me {
            true => to_taker + self.rival(parties.giver).harm * to_giver,
            false => -to_giver - self.rival(parties.taker).harm * to_taker,
        }
    }

    /// What its own letter is worth, but for the gold pledged, which the weighing takes off.
    fn letter_gain(&self, letter: &Letter, goods: f64, valuation: &Valuation) -> f64 {
        let coin = self.gold_price(Budget::Infrastructure);
        goods + coin * (letter.outlay() - letter.payment) - self.rival(letter.to).harm * coin * letter.payment
            + self.opinion(letter.to, letter.standing_change(&self.view, valuation))
    }

    fn goods(&self, letter: &Letter) -> f64 {
        let eagerness = |term: &Term| {
            if let Term::Titles(_) = term {
                self.view.rules.diplomacy.titles.eagerness.max(0.01)
            } else {
                1.0
            }
        };
        let gain = |(term, parties): (&Term, Parties)| match parties.taker == self.view.me {
            true => self.weights.commerce * self.term_gain(term, parties),
            false => self.term_gain(term, parties) / eagerness(term),
        };
        letter.terms(self.view.me).map(gain).sum()
    }

    /// What a rival's letter is worth to this player.
    pub fn received_gain(&self, from: PlayerId, letter: &Letter) -> f64 {
        let terms: f64 = letter.terms(from).map(|(term, parties)| self.term_gain(term, parties)).sum();
        terms + letter.payment * self.gold_price(Budget::Infrastructure)
    }
}

impl Decision<'_> {
    /// The design prices a province by its income alone, so the poorest are the cheapest way to win on count.
    #[inline(never)]
    pub fn purchase(&mut self) {
        let (view, rules) = (self.view, &self.view.rules.diplomacy);
        let income = 0.5 * view.map().total_income() / view.map().size() as f64;
        let cheapest = rules.letter.least_return
            * rules.province_value.eval(inputs::Land { turn: view.turn().into(), income });
        if view.gold(Budget::Infrastructure) < cheapest + rules.letter.cost {
            return;
        }
        for to in view.own().holdings.neighbours.filter(|&to| view.may_propose(to, rules.letter.level)) {
            if let Some(poorest) = self.poorest_next_door(to) {
                self.bid(Letter {
                    to,
                    asks: [Some(Term::Province(poorest)), None],
                    offer: None,
                    payment: 0.0,
                });
            }
        }
    }

    /// Of equals, the one held longest.
    fn poorest_next_door(&self, owner: PlayerId) -> Option<ProvinceId> {
        let held = &self.view.holdings(owner).provinces;
        // One number says it all, so that the search has no branch to mispredict.
        let rank = |(place, &id): (usize, &ProvinceId)| {
            let land = self.view.land(id);
            u64::from(!land.borders.has(self.view.me)) << 48
                | u64::from(land.income as u32) << 16
                | place as u64
        };
        let best = held.iter().enumerate().map(rank).fold(u64::MAX, u64::min);
        held.get(usize::from(best as u16)).copied().filter(|_| best >> 48 == 0)
    }

    /// Each visit brings up one matter, and a province too: in the same letter, if the matter pays.
    pub fn letters(&mut self, to: PlayerId, visit: usize) {
        let view = self.view;
        if !view.may_propose(to, view.rules.diplomacy.letter.level)
            || view.my_dealings(to).last_letter == view.turn()
        {
            return;
        }
        let blank = Letter { to, asks: [None; 2], offer: None, payment: 0.0 };

        let (ask, offer) = self.matter(to, visit + 5 * to.place() + view.me.place());
        let pays = self.bid(Letter { asks: [ask, None], offer, ..blank });
        if let Some(province) = self.border_province(to, view.me, 0).map(Term::Province) {
            let (ask, offer) = if pays { (ask, offer) } else { (None, None) };
            self.bid(Letter { asks: [Some(province), ask], offer, ..blank });
        }
    }

    /// What to ask, and what to offer besides gold.
    fn matter(&self, to: PlayerId, visit: usize) -> (Option<Term>, Option<Term>) {
        let view = &self.view;
        let (their_gold, my_gold) =
            (view.gold_of(to, Budget::Infrastructure).floor(), view.gold(Budget::Infrastructure));
        let loan = |gold: f64, repaid: f64| Term::Loan {
            gold,
            instalment: (gold * repaid / f64::from(LOAN_TURNS)).ceil(),
            turns: LOAN_TURNS,
        };
        let third = |among: PlayerSet| {
            among
                .without(to)
                .without(view.me)
                .max_by(|&a, &b| self.rival(a).harm.total_cmp(&self.rival(b).harm))
        };
        let front = || self.border_province(to, view.me, 1);
        let my_titles = || self.in_rotation(&view.own().holdings.provinces, 0).map(Term::Titles);
        let lagging = || {
            Track::ALL
                .iter()
                .copied()
                .max_by_key(|&track| i32::from(view.level_of(to, track)) - i32::from(view.level(track)))
        };
        match visit % 12 {
            0 | 6 => (lagging().map(Term::Research), None),
            1 => (
                Some(Term::Gold { gold: (their_gold / 2.0).floor(), turns: 1 + (visit / 12 % 2) as u32 * 3 }),
                None,
            ),
            2 => (Some(loan(their_gold, 0.7)), None),
            3 => (third(view.rivals()).map(Term::Attack), None),
            4 => (front().map(Term::Withdraw), None),
            5 => (self.in_rotation(&view.holdings(to).provinces, 0).map(Term::Titles), None),
            7 => (Some(Term::Garrison { unit: Unit::Infantry, count: 5 }), None),
            8 => (None, Some(loan((my_gold / 2.0).floor(), 1.6))),
            9 => (view.pacts().enemies(to).without(view.me).next().map(Term::StopAttack), None),
            10 => (Some(Term::Gold { gold: (their_gold / 2.0).floor(), turns: 1 }), my_titles()),
            _ => {
                let facing = |givers| {
                    view.map().neighbours(givers).iter().copied().find(|&id| view.own_province(id).is_some())
                };
                (front().and_then(|givers| Some(Term::StandDown { givers, takers: facing(givers)? })), None)
            }
        }
    }

    /// Tries a letter at the least that will be listened to. A refusal costs little, so it offers more only
    /// from a full purse or when time is short. Returns whether even the least would leave a gain.
    fn bid(&mut self, letter: Letter) -> bool {
        let view = self.view;
        if !letter.allowed(&view) {
            return false;
        }
        let goods = self.goods(&letter);
        let valuation @ Valuation { to_them, to_you, .. } = letter.value(&view);
        let mut odds = LetterOdds::new(&view, &letter, &valuation);
        let unit_price = self.gold_price(Budget::Infrastructure) * (1.0 + self.rival(letter.to).harm);
        let least = view.rules_of(letter.to).diplomacy.letter.least_return;
        let mut tried = -1.0;
        let hurried = self.outlook.horizon < 10.0 || view.gold(Budget::Infrastructure) > 2.0 * to_you;
        for &share in &[least, 1.0, 2.5][..if hurried { 3 } else { 1 }] {
            let payment = (share * to_you - to_them).max(0.0).ceil();
            if payment > view.gold(Budget::Infrastructure) || !self.could_win(goods - payment * unit_price) {
                break;
            }
            let letter = Letter { payment, ..letter };
            if let Some(cost) = view.afford(&letter).filter(|_| payment > tried) {
                let gain = self.letter_gain(&letter, goods, &valuation);
                self.rate(letter, &cost, Stakes::gain(gain), |_| odds.chance(payment));
            }
            tried = payment;
        }
        tried >= 0.0
    }

    #[inline(never)]
    pub fn counter_offer(&mut self, letter: &Letter, price: f64) {
        let halfway = ((letter.payment + price) / 2.0).floor();
        self.weigh_one(Haggle { letter: *letter, demand: price, payment: price });
        if halfway > letter.payment {
            self.weigh_one(Haggle { letter: *letter, demand: price, payment: halfway });
        }
    }
}
