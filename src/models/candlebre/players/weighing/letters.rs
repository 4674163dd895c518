//! Writing letters, and haggling over them.

use super::prelude::*;
use crate::models::candlebre::actions::{LetterOdds, Valuation};

/// The most turns over which it spreads a payment.
const INSTALMENTS: u16 = 10;

/// A present of less than so many times the price of sending it waits until there is more to send.
pub const FEES_IN_A_PRESENT: f64 = 6.0;

/// What stays the same for a letter at any payment.
struct Draft {
    goods: f64,
    /// What the goods are thought to be worth to a recipient who chooses.
    their_goods: f64,
    valuation: Valuation,
}

impl Valued for Letter {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        valuer.letter_stakes(self, &valuer.draft(self))
    }
}

impl Valued for Haggle {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (gain, to) = (self.revised().stakes(valuer).gain, self.letter.to);
        if self.payment >= self.demand {
            return Stakes::gain(gain);
        }
        // If a lower bid fails, the price can still be met in the next round.
        let meet = Self { payment: self.demand, ..*self };
        let met = valuer.view.price(&meet).map_or(0.0, |_| valuer.appraise(&meet.into()).0.worth.max(0.0));
        // One who chooses has named a price that leaves it only a small gain.
        let their_gain = valuer.usual_margin() - (self.demand - self.payment) * valuer.payment_worth_to(to);
        Stakes { gain, loss: -0.8 * met, odds: flag(!valuer.view.chooses(to) || their_gain > 0.0) }
    }
}

impl Valuer<'_> {
    fn draft(&self, letter: &Letter) -> Draft {
        let (goods, their_goods) = self.goods(letter);
        Draft { goods, their_goods, valuation: letter.value(&self.view) }
    }

    /// What a letter's terms are worth to this player and, if the recipient chooses, to that.
    fn goods(&self, letter: &Letter) -> (f64, f64) {
        let (view, to, them) = (&self.view, letter.to, self.rival(letter.to));
        let (mut mine, mut theirs, mut ceded) = (0.0, 0.0, 0isize);
        for term in letter.asks.iter() {
            let (to_taker, to_giver) = self.term_uses(term, Parties { giver: to, taker: view.me });
            mine += to_taker + them.harm * to_giver;
            theirs += -to_giver - them.grudge * to_taker;
            ceded -= isize::from(matches!(term, Term::Province(_)));
        }
        for term in letter.offers.iter() {
            let (to_taker, to_giver) = self.term_uses(term, Parties { giver: view.me, taker: to });
            let cost = to_giver + them.harm * to_taker;
            let is_titles = matches!(term, Term::Titles(_));
            mine -= if is_titles { cost / view.rules.diplomacy.titles.eagerness.max(0.01) } else { cost };
            theirs += to_taker + them.grudge * to_giver;
            ceded += isize::from(matches!(term, Term::Province(_)));
        }
        if ceded > 0 {
            mine -= self.ruin_by_ceding(to, ceded.unsigned_abs());
        } else if view.chooses(to) {
            theirs -= self.ruin_by_ceding(view.me, ceded.unsigned_abs());
        }
        (mine, theirs)
    }

    /// The gold pledged is left for the weighing to take off.
    fn letter_stakes(&self, letter: &Letter, draft: &Draft) -> Stakes {
        let (them, coin) = (self.rival(letter.to), self.gold_price(Budget::Infrastructure));
        let gain = draft.goods + coin * letter.offers.cash() - them.harm * them.coin * letter.payment
            + self.opinion(letter.to, letter.standing_change(&self.view, &draft.valuation));
        let odds =
            self.consent(letter.to, || draft.their_goods + letter.payment * self.payment_worth_to(letter.to));
        Stakes { gain, loss: 0.0, odds }
    }

    /// What each coin that this player pays a rival is worth to that rival.
    pub fn payment_worth_to(&self, rival: PlayerId) -> f64 {
        let them = self.rival(rival);
        (them.coin + them.grudge * self.gold_price(Budget::Infrastructure)).max(0.05)
    }

    /// The least that the formula listens to for a province of half the usual income.
    pub fn cheapest_province(view: &View) -> f64 {
        let (rules, income) = (&view.rules.diplomacy, 0.5 * view.map().average_income());
        let seller = view.rivals().next();
        let scene = view
            .facing(seller)
            .at(seller.and_then(|seller| view.holdings(seller).provinces.first().copied()));
        rules.letter.least_return
            * scene.eval(&rules.province_value, inputs::Land { turn: view.turn().into(), income })
    }
}

impl Decision<'_> {
    /// The design prices a province by its income alone, so the poorest are the cheapest way to win on count.
    /// One who chooses is not so easily parted from its land, and is asked only in the usual round of letters.
    #[inline(never)]
    pub fn purchase(&mut self) {
        let (view, rules) = (self.view, &self.view.rules.diplomacy.letter);
        let cheapest = self.outlook.cheapest_land.unwrap_or_else(|| Valuer::cheapest_province(&view));
        let has_means = view.gold(Budget::Infrastructure) >= cheapest + rules.cost;
        let neighbours = view.own().holdings.neighbours;
        // It may stop at the first, so no place in the turn order must always be that.
        let first = neighbours
            .in_rotation_after(view.me, self.spread(neighbours.size(), 0))
            .filter(|_| self.is_brisk());
        let later = neighbours & PlayerSet::first(first.map_or(0, PlayerId::place));
        let sellers = (neighbours - later).chain(later);
        for to in sellers.filter(|&to| view.may_propose(to, rules.level) && !view.chooses(to)) {
            let barters = self.is_due(2, self.places_to(to));
            if (has_means || barters)
                && let Some(poorest) = self.wanted_from(to)
            {
                let mut letter = Letter { asks: Term::Province(poorest).into(), ..Letter::blank(to) };
                if has_means {
                    self.bid(&letter);
                }
                if barters && let Some(offer) = self.currency(&letter, self.spread(8, self.places_to(to))) {
                    letter.offers.push(offer);
                    self.bid(&letter);
                }
            }
            // One bargain is about as good as another.
            if self.best.is_some() && self.is_brisk() {
                break;
            }
        }
    }

    /// It keeps to a province for as long as that can be had.
    fn wanted_from(&mut self, owner: PlayerId) -> Option<ProvinceId> {
        let view = &self.view;
        let is_for_sale = |&id: &ProvinceId| {
            let land = view.land(id);
            land.owner == Some(owner) && land.borders.has(view.me) && land.loyalty >= view.rules.loyalty.levy
        };
        let kept = self.plans.wanted[owner].filter(|_| self.weights.routine > 0).filter(is_for_sale);
        self.plans.wanted[owner] = kept.or_else(|| self.poorest_next_to(view.me, owner));
        self.plans.wanted[owner]
    }

    /// Of the provinces of `owner` that border `buyer`; of equals, the one held longest. One that has just changed
    /// hands is passed over, since it would raise no troops and be bought back.
    fn poorest_next_to(&self, buyer: PlayerId, owner: PlayerId) -> Option<ProvinceId> {
        let held = &self.view.holdings(owner).provinces;
        // One number says it all, so that the search has no branch to mispredict.
        let rank = |(place, &id): (usize, &ProvinceId)| {
            let land = self.view.land(id);
            let is_disputed = land.loyalty < self.view.rules.loyalty.levy;
            u64::from(!land.borders.has(buyer) | is_disputed) << 48
                | u64::from((land.income as f32).to_bits()) << 16
                | place as u64
        };
        let best = held.iter().enumerate().map(rank).fold(u64::MAX, u64::min);
        held.get(usize::from(best as u16)).copied().filter(|_| best >> 48 == 0)
    }

    /// Something other than ready gold to offer for what a letter asks.
    fn currency(&self, letter: &Letter, kind: usize) -> Option<Term> {
        let (view, to) = (&self.view, letter.to);
        let enemies = view.pacts().enemies(view.me).without(to);
        match kind {
            0 => self.research_to_give(view.me, to),
            1 => Some(Term::Garrison {
                unit: Unit::Infantry,
                count: view.own().accounts.troops[Unit::Infantry] / 4,
            }),
            2 => self.poorest_next_to(to, view.me).map(Term::Withdraw),
            3 => self.in_rotation(&view.own().holdings.provinces, 0).map(Term::Titles),
            // Between two who choose, an exchange of like for like gains nobody anything.
            4 => self.poorest_next_to(to, view.me).map(Term::Province).filter(|_| !view.chooses(to)),
            5 => (enemies - view.own().spared)
                .min_by(|&a, &b| self.rival(a).harm.total_cmp(&self.rival(b).harm))
                .map(Term::StopAttack),
            6 => self.most_dangerous(enemies & view.own().holdings.neighbours).map(Term::Attack),
            _ => {
                let price = view.rules_of(to).diplomacy.letter.least_return * letter.value(view).to_you;
                let turns = INSTALMENTS.min(self.outlook.horizon as u16 + 1);
                let gold = (price / f64::from(turns)).ceil();
                (gold < self.outlook.spare_income).then_some(Term::Gold { gold: gold as f32, turns })
            }
        }
    }

    /// A level of the track in which `giver` is thought to lead by most.
    fn research_to_give(&self, giver: PlayerId, taker: PlayerId) -> Option<Term> {
        let lead = |&track: &Track| {
            i32::from(self.view.level_of(giver, track)) - i32::from(self.view.level_of(taker, track))
        };
        Track::ALL.iter().copied().max_by_key(lead).filter(|track| lead(track) > 0).map(Term::Research)
    }

    fn most_dangerous(&self, among: PlayerSet) -> Option<PlayerId> {
        among.max_by(|&a, &b| self.rival(a).harm.total_cmp(&self.rival(b).harm))
    }

    /// Each visit brings up one matter, and a province too. A runaway leader always comes up.
    pub fn letters(&mut self, to: PlayerId, visit: usize) {
        let view = self.view;
        if !view.may_propose(to, view.rules.diplomacy.letter.level)
            || view.my_dealings(to).last_letter == view.turn()
        {
            return;
        }
        let (blank, topic) = (Letter::blank(to), visit + 5 * self.places_to(to));
        let list = |term: Option<Term>| term.into_iter().collect();
        let mut paying = None;
        self.consider(Matter::Letter, |this| {
            let (ask, offer) = this.matter(to, topic);
            paying =
                this.bid(&Letter { asks: list(ask), offers: list(offer), ..blank }).then_some((ask, offer));
        });
        self.consider(Matter::Land, |this| {
            let is_settled = |&id: &ProvinceId| view.land(id).loyalty >= view.rules.loyalty.levy;
            let Some(province) = this.border_province(to, view.me, 0).filter(is_settled) else { return };
            let mut letter = Letter { asks: Term::Province(province).into(), ..blank };
            let (ask, offer) = paying.unwrap_or_else(|| (None, this.currency(&letter, topic % 8)));
            ask.inspect(|&ask| letter.asks.push(ask));
            offer.inspect(|&offer| letter.offers.push(offer));
            this.bid(&letter);
        });
        if let Some(leader) = self.outlook.runaway.filter(|&leader| leader != to) {
            let joins = view.own().holdings.neighbours.has(leader).then_some(Term::Attack(leader));
            self.consider(Matter::League, |this| {
                this.bid(&Letter { asks: Term::Attack(leader).into(), offers: list(joins), ..blank });
            });
        }
        if self.outlook.friend == Some(to) {
            // Gold in a letter buys goodwill as a gift does, and moves no honor.
            let gold = (view.gold(Budget::Infrastructure) - view.rules.diplomacy.letter.cost)
                .min(4.0 * view.holdings(to).income);
            if gold > FEES_IN_A_PRESENT * view.rules.diplomacy.letter.cost {
                self.weigh_one(Letter {
                    offers: Term::Gold { gold: gold.floor() as f32, turns: 1 }.into(),
                    ..blank
                });
            }
        }
        if view.chooses(to) && topic % 2 == 0 {
            let (ask, offer) = self.matter(to, 0);
            self.bid(&Letter { asks: list(ask), offers: list(offer), ..blank });
        }
    }

    /// What to ask, and what to offer besides gold.
    fn matter(&self, to: PlayerId, topic: usize) -> (Option<Term>, Option<Term>) {
        let view = &self.view;
        let (their_gold, my_gold) =
            (view.gold_of(to, Budget::Infrastructure).floor(), view.gold(Budget::Infrastructure));
        let loan = |gold: f64, repaid: f64| Term::Loan {
            gold: gold as f32,
            instalment: (gold * repaid / f64::from(INSTALMENTS)).ceil() as f32,
            turns: INSTALMENTS,
        };
        let front = || self.border_province(to, view.me, 1);
        let sale = |offer: Option<Term>| (offer.and_then(|offer| self.price_of(offer, to)), offer);
        let (borrowing, lending) = if view.chooses(to) { (1.1, 1.15) } else { (0.7, 1.6) };
        match topic % 14 {
            0 => match (self.research_to_give(to, view.me), self.research_to_give(view.me, to)) {
                (None, mine) => sale(mine),
                both => both,
            },
            1 => (
                Some(Term::Gold {
                    gold: (their_gold / 2.0).floor() as f32,
                    turns: 1 + (topic / 14 % 2) as u16 * 3,
                }),
                None,
            ),
            2 => (Some(loan(their_gold, borrowing)), None),
            3 => (self.most_dangerous(view.rivals().without(to)).map(Term::Attack), None),
            4 => (front().map(Term::Withdraw), None),
            5 => (self.in_rotation(&view.holdings(to).provinces, 0).map(Term::Titles), None),
            6 => (self.research_to_give(to, view.me), None),
            7 => (Some(Term::Garrison { unit: Unit::Infantry, count: 5 }), None),
            8 => (None, Some(loan((my_gold / 2.0).floor(), lending))),
            9 => (view.pacts().enemies(to).without(view.me).next().map(Term::StopAttack), None),
            10 => sale(self.in_rotation(&view.own().holdings.provinces, 0).map(Term::Titles)),
            11 => sale(Some(Term::Garrison { unit: Unit::Infantry, count: 10 })),
            12 => sale(self.poorest_next_to(to, view.me).map(Term::Withdraw)),
            _ => {
                let facing = |givers| {
                    view.map().neighbours(givers).iter().copied().find(|&id| view.own_province(id).is_some())
                };
                (front().and_then(|givers| Some(Term::StandDown { givers, takers: facing(givers)? })), None)
            }
        }
    }

    /// The most that a buyer can be expected to pay, by instalments if it seems short of gold.
    fn price_of(&self, offer: Term, buyer: PlayerId) -> Option<Term> {
        let (view, parties) = (&self.view, Parties { giver: self.view.me, taker: buyer });
        let price = match view.chooses(buyer) {
            true => {
                (self.their_term_gain(&offer, parties) - self.sweetener(buyer)) / self.payment_worth_to(buyer)
            }
            false => {
                offer.worth(view, parties).to_taker
                    / view.rules_of(buyer).diplomacy.letter.least_return.max(0.5)
            }
        };
        let purse = 0.5 * view.gold_of(buyer, Budget::Infrastructure);
        let turns = (price / purse.max(1.0)).ceil().clamp(1.0, INSTALMENTS.into());
        let gold = (price / turns).min(purse).floor();
        (gold > 0.0).then_some(Term::Gold { gold: gold as f32, turns: turns as u16 })
    }

    /// Tries a letter at the least that will be listened to. Against the formula a refusal costs little, and gold
    /// paid buys the land back, so it offers more only when time is short. Returns whether even the least would leave a gain.
    fn bid(&mut self, letter: &Letter) -> bool {
        let (view, to) = (self.view, letter.to);
        if !letter.allowed(&view) {
            return false;
        }
        let (goods, their_goods) = self.goods(letter);
        let unit_price = self.gold_price(Budget::Infrastructure) + self.rival(to).harm * self.rival(to).coin;
        if unit_price >= 0.0 && !self.could_win(goods) {
            return false;
        }
        let draft = Draft { goods, their_goods, valuation: letter.value(&view) };
        let (Valuation { to_them, to_you }, purse) = (draft.valuation, view.gold(Budget::Infrastructure));
        let shares = [view.rules_of(to).diplomacy.letter.least_return, 1.0, 2.5];
        let (payments, tries) = match view.chooses(to) {
            true => ([(self.sweetener(to) - draft.their_goods) / self.payment_worth_to(to); 3], 1),
            false => (
                shares.map(|share| share * to_you - to_them),
                if self.outlook.horizon < 10.0 { 3 } else { 1 },
            ),
        };
        let (mut odds, mut tried) = (LetterOdds::new(&view, letter, &draft.valuation), -1.0);
        for payment in payments[..tries].iter().map(|payment| greater(*payment, 0.0).ceil()) {
            if payment > purse || !self.could_win(draft.goods - payment * unit_price) {
                break;
            }
            let letter = Letter { payment, ..*letter };
            if let Some(cost) = view.afford(&letter).filter(|_| payment > tried) {
                let stakes = self.letter_stakes(&letter, &draft);
                self.rate(letter, &cost, stakes, |view| {
                    if view.chooses(to) { Chance::SURE } else { odds.chance(payment) }
                });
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
