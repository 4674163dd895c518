//! Fate cards, festivities and smears.

use super::prelude::*;

/// The turns between courts.
pub const EVERY: u32 = 2;

impl Valued for PlayCard {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let card = valuer.view.book().deck.card(self.0);
        Stakes::gain(valuer.effects(&card.effects, Cast::alone(valuer.view.me)))
    }
}

impl Valued for GiftCard {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, card) = (&valuer.view, valuer.view.book().deck.card(self.card));
        let is_played = view.scene_of(self.to).holds(&card.requires);
        let played = if is_played { valuer.effects(&card.effects, Cast::alone(self.to)) } else { 0.0 };
        Stakes::gain(valuer.effects(&card.gift, view.facing(self.to).cast) + played)
    }
}

impl Valued for Celebration {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules) = (&valuer.view, &valuer.view.rules.diplomacy.celebration);
        let comes = |guest| self.attendance(view, guest).map_or(0.9, Chance::fraction);
        let honor = rules.honor * self.invited.map(comes).sum::<f64>();
        let warmth = |guest| {
            rules.guest_standing.mean() * if self.ways_and_means.has(guest) { rules.ways_factor } else { 1.0 }
        };
        let guests = self.invited.map(|guest| {
            let came = valuer.opinion(guest, warmth(guest))
                + valuer.rivals_honor(guest, honor)
                + valuer.daggers(guest, Occasion::Celebration);
            comes(guest) * came + (1.0 - comes(guest)) * valuer.opinion(guest, rules.absent_standing.mean())
        });
        let snubbed = (view.rivals() - self.invited).map(|absent| {
            valuer.opinion(absent, -rules.snub_standing.mean()) + valuer.rivals_honor(absent, -honor)
        });
        Stakes::gain(guests.chain(snubbed).sum())
    }
}

impl Valued for Reception {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules, guest) = (&valuer.view, &valuer.view.rules.diplomacy.reception, self.guest);
        let enemies = view.pacts().enemies(view.me);
        let sorcerers = enemies.filter(|&enemy| view.mana_of(enemy) > 100.0).count() as f64;
        let risk = 0.3 * flag(!(view.land(self.province).borders & enemies).is_empty()) + 0.02 * sorcerers;
        let spoiled =
            valuer.opinion(guest, -rules.spoiled_standing.mean()) + valuer.honor(-rules.spoiled_honor);
        Stakes::gain(
            (1.0 - risk) * valuer.opinion(guest, rules.standing.mean())
                + risk * spoiled
                + valuer.daggers(guest, Occasion::Reception),
        )
    }
}

impl Valued for Smear {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules, victim) = (&valuer.view, &valuer.view.rules.diplomacy, self.victim);
        Stakes::gain(match self.how {
            SmearKind::Embarrass => {
                let (honor, offset) =
                    (rules.embarrass.honor, view.rules_of(victim).diplomacy.embarrass.offset_cost);
                // A victim with the influence to spare loses that instead.
                let hurt = match view.influence_of(victim) >= honor * offset {
                    true => valuer.rival(victim).harm * honor * offset * valuer.outlook.influence,
                    false => valuer.rivals_honor(victim, -honor),
                };
                hurt + self.beneficiary.map_or(0.0, |third| valuer.rivals_honor(third, honor))
            }
            SmearKind::Slander => {
                let shielded = view.status(victim) == Status::War
                    && view.influence_of(victim) >= view.rules_of(victim).church.intercession_cost;
                flag(shielded) * rules.slander.turns.mean() * 0.1 * valuer.outlook.province
            }
        })
    }
}

impl Decision<'_> {
    pub fn court(&mut self) {
        if self.is_due(EVERY, 0)
            && let Some(rival) =
                self.view.rivals().in_rotation_after(self.view.me, (self.view.turn() / EVERY) as usize)
        {
            self.hold_court(rival);
        }
    }

    #[inline(never)]
    fn hold_court(&mut self, rival: PlayerId) {
        let view = self.view;
        if !view.own().hand.is_empty() {
            self.consider(Matter::Cards, |this| {
                for &card in &view.own().hand {
                    this.weigh(PlayCard(card));
                    this.weigh(GiftCard { card, to: rival });
                }
            });
        }
        if CourtAction::Celebration.is_open(&view) {
            self.consider(Matter::Celebration, Self::celebrations);
        }
        if CourtAction::Reception.is_open(&view)
            && let Some(province) = self.in_rotation(&view.own().holdings.provinces, 0)
        {
            self.consider(Matter::Reception, |this| this.weigh_one(Reception { guest: rival, province }));
        }
        self.smears(rival);
        self.declared(ActionSort::Deed, rival);
    }

    /// Everyone is invited, or everyone but those whose honor it would rather lower.
    #[inline(never)]
    fn celebrations(&mut self) {
        let rules = &self.view.rules.diplomacy.celebration;
        let welcome = |&rival: &PlayerId| {
            self.rivals_honor(rival, 4.0 * rules.honor)
                + self.opinion(rival, rules.guest_standing.mean() + rules.snub_standing.mean())
                >= 0.0
        };
        let invited: PlayerSet = self.view.rivals().filter(welcome).collect();
        let dearest = invited.max_by(|&a, &b| self.rival(a).favour.total_cmp(&self.rival(b).favour));
        for ways_and_means in [PlayerSet::NONE, dearest.into_iter().collect(), invited] {
            self.weigh(Celebration { invited, ways_and_means });
        }
    }

    fn smears(&mut self, victim: PlayerId) {
        let (view, rules) = (self.view, &self.view.rules.diplomacy);
        let smear = |how| Smear { victim, how, beneficiary: None };

        if view.honor().level(view.me) > 0 && rules.embarrass.level.min(rules.slander.level) > 0 {
            return;
        }
        if CourtAction::Embarrass.is_open(&view) {
            let beneficiary = view
                .rivals()
                .without(victim)
                .min_by(|&a, &b| view.honor().of(a).total_cmp(&view.honor().of(b)));
            self.consider(Matter::Smears, |this| {
                this.weigh_one(Smear { beneficiary, ..smear(SmearKind::Embarrass) })
            });
        }

        self.weigh(smear(SmearKind::Slander));
    }
}
