//! Answering offers, and foreseeing how a rival who chooses will answer.

use super::prelude::*;

/// The turns after which a refusal is forgotten.
const GRUDGING: f64 = 24.0;
/// What a point of honor is thought to be worth to a rival.
pub const USUAL_HONOR: f64 = 6.0;
/// How often a counter-offer is thought to be met.
const COUNTER_ODDS: f64 = 0.3;

impl Valued for Accept {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(match valuer.question {
            Question::LetterReceived { letter, .. } => valuer.received_gain(self.to, letter),
            Question::TreatyOffered { offer, .. } | Question::RequestReceived { offer, .. } => {
                valuer.offer_gain(self.to, offer)
            }
            _ => 0.0,
        })
    }
}

impl Valued for Refuse {
    fn stakes(&self, _: &Valuer) -> Stakes {
        Stakes::gain(0.0)
    }
}

impl Valued for NamePrice {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let Question::LetterReceived { letter, .. } = valuer.question else { return Stakes::gain(0.0) };
        let gain = valuer.received_gain(self.to, &Letter { payment: self.payment, ..*letter });
        Stakes { gain, loss: 0.0, odds: COUNTER_ODDS }
    }
}

/// A turn's respite is worth the slight only if the game is at stake, or to find the gold for a good deal.
impl Valued for DelayReply {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, from) = (&valuer.view, self.to);
        let [late, prompt] = [true, false].map(|late| valuer.opinion(from, view.reply_standing(from, late)));
        let respite = match valuer.question {
            Question::LetterReceived { letter, .. } if !view.chooses(view.me) => {
                match view.turn() == view.book().turns {
                    true => -valuer.received_gain(from, letter),
                    false => 0.1 * valuer.ruin_by_ceding(from, letter.asks.provinces()),
                }
            }
            Question::LetterReceived { letter, .. } if !valuer.can_pay(letter) => {
                valuer.received_gain(from, letter)
            }
            _ => 0.0,
        };
        Stakes::gain(late - prompt + 0.5 * respite)
    }
}

impl Valued for DeclineGift {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let Question::GiftOffered { from, ref gift, honor, .. } = *valuer.question else {
            return Stakes::gain(0.0);
        };
        let parties = Parties { giver: from, taker: valuer.view.me };
        // A giver with an army next door can take a province back, and keep the honor.
        let is_covered = |id| {
            let mut near = valuer.view.map().neighbours(id).iter().chain([&id]);
            near.any(|&next| valuer.view.land(next).owner == Some(from) && valuer.view.sees_army_in(next))
        };
        let kept =
            |item: &Term| if matches!(*item, Term::Province(id) if is_covered(id)) { 0.3 } else { 1.0 };
        let goods: f64 = gift.items.iter().map(|item| kept(item) * valuer.term_gain(item, parties)).sum();
        let pride = valuer.honor(valuer.view.rules.honor.gift_declined);
        Stakes::gain(
            pride - goods - gift.gold * valuer.payment_worth_from(from) - valuer.honor_to(from, honor),
        )
    }
}

/// The captives come home either way.
impl Valued for RefuseMercy {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let Question::MercyOffered { sentence } = valuer.question else { return Stakes::gain(0.0) };
        Stakes::gain(-valuer.honor_to(sentence.captor, sentence.honor(&valuer.view).0))
    }
}

impl Valuer<'_> {
    /// How likely a rival who chooses is to agree to what it is thought to gain so much by.
    pub fn consent(&self, rival: PlayerId, their_gain: impl FnOnce() -> f64) -> f64 {
        if self.view.chooses(rival) { self.odds_of_choice(rival, their_gain()) } else { 1.0 }
    }

    fn odds_of_choice(&self, rival: PlayerId, their_gain: f64) -> f64 {
        let margin = their_gain / self.usual_margin();
        (0.5 + 0.5 * margin / (1.0 + margin.abs())).powi(2) / (1.0 + self.rebuffs(rival).powi(2))
    }

    /// The gain that it leaves a rival who chooses. It learns: each recent refusal raises it.
    pub fn sweetener(&self, rival: PlayerId) -> f64 {
        self.usual_margin() * (1.0 + self.rebuffs(rival))
    }

    pub fn usual_margin(&self) -> f64 {
        (0.03 * self.outlook.province).max(1.0)
    }

    /// Its overtures to a rival that have failed in a row, fading with time.
    fn rebuffs(&self, rival: PlayerId) -> f64 {
        let dealings = self.view.my_dealings(rival);
        let age = f64::from(self.view.turn() - dealings.last_refusal);
        f64::from(dealings.refusals.min(4)) * (1.0 - age / GRUDGING).max(0.0)
    }

    /// How likely a rival who may decline is to take a gift that costs it honor.
    pub fn odds_of_gift(&self, rival: PlayerId, worth: f64, honor: f64) -> f64 {
        let pride = honor + self.view.rules_of(rival).honor.gift_declined;
        let own_loss = USUAL_HONOR * pride + 2.0 * self.rivals_honor(rival, -pride);
        let their_gain = worth - own_loss + self.rivals_honor(self.view.me, honor);
        if their_gain > 0.0 { self.odds_of_choice(rival, self.usual_margin() + their_gain) } else { 0.0 }
    }

    fn can_pay(&self, letter: &Letter) -> bool {
        letter.asks.cash() <= self.view.gold(Budget::Infrastructure)
    }

    fn payment_worth_from(&self, rival: PlayerId) -> f64 {
        let them = self.rival(rival);
        self.gold_price(Budget::Infrastructure) + them.harm.max(0.0) * them.coin
    }

    /// What a rival's letter is worth to this player.
    fn received_gain(&self, from: PlayerId, letter: &Letter) -> f64 {
        let terms: f64 = letter.terms(from).map(|(term, parties)| self.term_gain(term, parties)).sum();
        let ceded = letter.asks.provinces().saturating_sub(letter.offers.provinces());
        terms + letter.payment * self.payment_worth_from(from) - self.ruin_by_ceding(from, ceded)
    }

    /// What any other offer of a rival's is worth to it.
    fn offer_gain(&self, from: PlayerId, offer: &Order) -> f64 {
        let (view, them, province) = (&self.view, self.rival(from), self.outlook.province);
        match offer {
            Order::OfferPeace(peace) => self.peace_gain(from) + peace.payment * self.payment_worth_from(from),
            Order::OfferAlliance(_) => self.alliance_gain(from) - self.price(&OfferAlliance(from).cost(view)),
            Order::ProposeArrangement(offer) => self.arrangement_gain(offer.arrangement, from),
            Order::OfferVassalage(_) => self.vassalage_gain(from),
            Order::Coordinate(plan) => {
                let steps = view
                    .main_army(view.me)
                    .map_or(u16::MAX.into(), |(_, camp)| f64::from(view.map().distance(camp, plan.province)));
                0.1 * self.land(plan.province) - 0.03 * province * steps
            }
            Order::Celebration(feast) => {
                let honor = view.rules_of(from).diplomacy.celebration.honor * feast.invited.size() as f64;
                self.honor(honor) - 0.01 * province * them.harm
            }
            Order::Enact(order) => self.consent_gain(from, order),
            Order::Reception(_) => 0.02 * province * (0.25 - them.harm),
            Order::Incident(plot) => {
                let impact = plot.impact(view).max(10.0);
                self.discord(plot.wronged, plot.framed, -impact)
                    + self.discord(plot.framed, plot.wronged, -impact)
            }
            Order::Sentence(sentence) => {
                self.captives_worth(sentence)
                    - sentence.ransom(view) * (self.gold_price(Budget::Military) + them.harm)
            }
            _ => 0.0,
        }
    }
}

impl Decision<'_> {
    /// With nothing better to say, it refuses.
    #[inline(never)]
    pub fn answer_letter(&mut self, from: PlayerId, letter: &Letter, overdue: bool) {
        if self.view.chooses(self.view.me) && self.can_pay(letter) {
            self.weigh_one(Accept { to: from });
            let shortfall =
                (self.usual_margin() - self.received_gain(from, letter)) / self.payment_worth_from(from);
            // A price that the sender could not raise in many turns is no offer.
            if (1.0..10.0 * self.view.holdings(from).income).contains(&shortfall) {
                self.weigh_one(NamePrice { to: from, payment: (letter.payment + shortfall).ceil() });
            }
        } else if !overdue {
            self.weigh_one(DelayReply { to: from });
        }
    }
}
