//! Fate cards, festivities and smears.

use super::decision::Decision;
use crate::models::candlebre::{
    diplomacy::{
        court::{Celebration, CourtAction, Reception},
        smears::{Smear, SmearKind},
    },
    fate::{Card, GiftCard, PlayCard},
    prelude::*,
    variants::murder::Occasion,
};

impl Decision<'_> {
    pub fn court(&mut self) {
        let view = self.view;
        let Some(rival) = view.rivals().in_rotation(view.turn() as usize / 2).filter(|_| self.is_due(2, 0))
        else {
            return;
        };
        for &card in &view.own().hand {
            let face = view.book().deck.card(card);
            self.weigh(PlayCard(card), |mind| {
                mind.honor(face.honor)
                    + face.gold * mind.gold_price(Budget::Infrastructure)
                    + mind.opinions(view.rivals(), face.standing)
            });
            self.weigh(GiftCard { card, to: rival }, |mind| mind.card_given(face, rival));
        }
        if CourtAction::Celebration.is_open(&view) {
            self.celebrations();
        }
        if CourtAction::Reception.is_open(&view) {
            self.receptions(rival);
        }
        self.smears(rival);
    }

    fn card_given(&self, card: &Card, to: PlayerId) -> f64 {
        self.honor(card.gift_honor) + self.opinion(to, card.gift_standing) + self.rivals_honor(to, card.honor)
            - self.rival(to).harm * card.gold
    }

    /// Everyone is invited, or everyone but those whose honor it would rather lower.
    fn celebrations(&mut self) {
        let (view, rules) = (self.view, &self.view.rules.diplomacy.celebration);
        let welcome = |&rival: &PlayerId| {
            self.rivals_honor(rival, 4.0 * rules.honor)
                + self.opinion(rival, rules.guest_standing.mean() + rules.snub_standing.mean())
                >= 0.0
        };
        let invited: PlayerSet = view.rivals().filter(welcome).collect();
        for ways_and_means in [false, true] {
            let party = Celebration { invited, ways_and_means };
            self.weigh(party, |mind| {
                let comes = |guest| party.attendance(&view, guest).fraction();
                let honor = rules.honor * invited.map(comes).sum::<f64>();
                let warmth =
                    rules.guest_standing.mean() * if ways_and_means { rules.ways_factor } else { 1.0 };
                let guests = invited.map(|guest| {
                    let came = mind.opinion(guest, warmth)
                        + mind.rivals_honor(guest, honor)
                        + mind.daggers(guest, Occasion::Celebration);
                    comes(guest) * came
                        + (1.0 - comes(guest)) * mind.opinion(guest, rules.absent_standing.mean())
                });
                let snubbed = (view.rivals() - invited).map(|absent| {
                    mind.opinion(absent, -rules.snub_standing.mean()) + mind.rivals_honor(absent, -honor)
                });
                guests.chain(snubbed).sum::<f64>()
            });
        }
    }

    fn receptions(&mut self, guest: PlayerId) {
        let (view, rules) = (self.view, &self.view.rules.diplomacy.reception);
        let Some(province) = self.in_rotation(&view.own().holdings.provinces, 0) else { return };
        self.weigh(Reception { guest, province }, |mind| {
            let enemies = view.pacts().enemies(view.me);
            let sorcerers = enemies.filter(|&enemy| view.mana_of(enemy) > 100.0).count() as f64;
            let risk = 0.3 * flag(!(view.land(province).borders & enemies).is_empty()) + 0.02 * sorcerers;
            let spoiled =
                mind.opinion(guest, -rules.spoiled_standing.mean()) + mind.honor(-rules.spoiled_honor);
            (1.0 - risk) * mind.opinion(guest, rules.standing.mean())
                + risk * spoiled
                + mind.daggers(guest, Occasion::Reception)
        });
    }

    fn smears(&mut self, victim: PlayerId) {
        let (view, rules) = (self.view, &self.view.rules.diplomacy);
        let (others, allies) = (view.rivals().without(victim), view.pacts().allies(victim));
        let discord = |mind: &Self, holders: PlayerSet, loss: f64| {
            holders.map(|holder| mind.discord(holder, victim, -loss)).sum::<f64>()
        };
        self.weigh(Smear { victim, how: SmearKind::Censure }, |mind| {
            discord(mind, others - allies, rules.censure.standing_loss.mean())
        });
        if view.honor().level(view.me) > 0
            && rules.embarrass.level.min(rules.malign.level).min(rules.slander.level) > 0
        {
            return;
        }
        let beneficiary = others.min_by(|&a, &b| view.honor().of(a).total_cmp(&view.honor().of(b)));
        self.weigh(Smear { victim, how: SmearKind::Embarrass { beneficiary } }, |mind| {
            let (honor, offset) =
                (rules.embarrass.honor, view.rules_of(victim).diplomacy.embarrass.offset_cost);
            // A victim with the influence to spare loses that instead.
            let hurt = match view.influence_of(victim) >= honor * offset {
                true => mind.rival(victim).harm * honor * offset * mind.outlook.influence,
                false => mind.rivals_honor(victim, -honor),
            };
            hurt + beneficiary.map_or(0.0, |third| mind.rivals_honor(third, honor))
        });
        self.weigh(Smear { victim, how: SmearKind::Malign }, |mind| {
            let loss = rules.malign.standing_loss.mean();
            discord(mind, others - allies, loss)
                + discord(mind, others & allies, loss * rules.malign.ally_factor)
        });
        self.weigh(Smear { victim, how: SmearKind::Slander }, |mind| {
            let shielded = view.status(victim) == Status::War
                && view.influence_of(victim) >= view.rules_of(victim).church.intercession_cost;
            flag(shielded) * rules.slander.turns.mean() * 0.1 * mind.outlook.province
        });
    }
}
