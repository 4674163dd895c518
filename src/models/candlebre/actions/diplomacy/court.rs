//! The festivities that honor unlocks.

use crate::models::candlebre::actions::prelude::*;

impl CourtAction {
    /// Its price, its cooldown, and the honor level that it needs: below zero, of infamy.
    fn terms(self, view: &View) -> (f64, u32, i32) {
        let rules = &view.rules.diplomacy;
        match self {
            Self::Celebration => {
                (rules.celebration.cost, rules.celebration.cooldown, rules.celebration.level)
            }
            Self::Reception => (rules.reception.cost, rules.reception.cooldown, rules.reception.level),

            Self::Embarrass => (rules.embarrass.cost, rules.embarrass.cooldown, -rules.embarrass.level),

            Self::Slander => (rules.slander.cost, rules.slander.cooldown, -rules.slander.level),
        }
    }

    #[inline]
    pub fn is_open(self, view: &View) -> bool {
        let (needed, level) = (self.terms(view).2, view.honor().level(view.me));
        level * needed.signum() >= needed.abs() && view.turn() >= view.own().cooldowns[self]
    }

    pub fn cost(self, view: &View) -> Cost {
        Cost::infrastructure(self.terms(view).0)
    }

    pub fn start_cooldown(self, game: &mut Game, actor: PlayerId) {
        game.realms[actor].cooldowns[self] = game.turn + self.terms(&game.view(actor)).1;
    }
}

impl Celebration {
    /// `None` for a guest who chooses.
    pub fn attendance(&self, view: &View, guest: PlayerId) -> Option<Chance> {
        let inputs = inputs::Invitation {
            standing: view.standing(guest, view.me),
            ways_and_means: flag(self.ways_and_means.has(guest)),
        };
        view.by_formula(guest, || {
            view.facing(guest).eval(&view.rules.diplomacy.celebration.attend, inputs) + view.goodwill(guest)
        })
    }

    fn fares(&self, view: &View, guests: PlayerSet) -> f64 {
        view.rules.diplomacy.celebration.ways_and_means * (guests & self.ways_and_means).size() as f64
    }
}

impl Action for Celebration {
    fn kind(&self) -> ActionKind {
        ActionKind::Celebration
    }

    fn allowed(&self, view: &View) -> bool {
        CourtAction::Celebration.is_open(view)
            && !self.invited.is_empty()
            && (self.invited - view.rivals()).is_empty()
            && (self.ways_and_means - self.invited).is_empty()
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.fares(view, self.invited), ..CourtAction::Celebration.cost(view) }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let rules = &game.rules[actor].diplomacy.celebration;
        CourtAction::Celebration.start_cooldown(game, actor);
        let comes = |&guest: &PlayerId| {
            let chance = self.attendance(&game.truth(actor), guest);
            game.request(actor, guest, *self, chance)
        };
        let guests: PlayerSet = self.invited.filter(comes).collect();
        let snubbed = game.rivals(actor) - self.invited;
        let fares = self.fares(&game.view(actor), guests);
        game.log.actions[actor][ActionKind::Celebration].gold +=
            game.gold.spend(actor, Budget::Infrastructure, fares);
        let honor = rules.honor * guests.size() as f64;
        guests.for_each(|guest| game.change_honor(guest, honor, HonorCause::Celebration));
        snubbed.for_each(|absent| game.change_honor(absent, -honor, HonorCause::Celebration));
        game.please(guests - self.ways_and_means, actor, rules.guest_standing, StandingCause::Celebration);
        game.sway(
            guests & self.ways_and_means,
            actor,
            rules.guest_standing,
            rules.ways_factor,
            StandingCause::Celebration,
        );
        game.please(self.invited - guests, actor, rules.absent_standing, StandingCause::Celebration);
        game.offend(snubbed, actor, rules.snub_standing, StandingCause::Celebration);
        game.feast(actor, guests, Occasion::Celebration);
        (!guests.is_empty()).into()
    }

    fn tell(&self, names: &Names) -> String {
        let paying = match self.ways_and_means {
            PlayerSet::NONE => String::new(),
            paid => format!(", and pays the way of {}", names.list(paid)),
        };
        format!("invites {} to a celebration{paying}", names.list(self.invited))
    }
}

impl Answer for Celebration {
    const TOPICS: &[Topic] = &[Topic::Court];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let mut some_of = |all: PlayerSet| -> Option<PlayerSet> {
            let members = pick.place(1 << all.size())?;
            Some(
                all.enumerate()
                    .filter(|(place, _)| members >> place & 1 == 1)
                    .map(|(_, guest)| guest)
                    .collect(),
            )
        };
        let invited = some_of(view.rivals())?;
        Some(Self { invited, ways_and_means: some_of(invited)? })
    }
}

impl Action for Reception {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Reception
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.guest)
    }

    fn allowed(&self, view: &View) -> bool {
        CourtAction::Reception.is_open(view)
            && view.rivals().has(self.guest)
            && view.own_province(self.province).is_some()
    }

    fn cost(&self, view: &View) -> Cost {
        CourtAction::Reception.cost(view)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let standing = view.standing(self.guest, view.me);
        view.by_formula(self.guest, || {
            view.facing(self.guest)
                .at(self.province)
                .term(&view.rules.diplomacy.reception.attend, inputs::Standing { standing })
                + view.goodwill(self.guest)
        })
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        CourtAction::Reception.start_cooldown(game, actor);
        let chance = self.chance(&game.truth(actor));
        if !game.request(actor, self.guest, *self, chance) {
            return Outcome::Failure;
        }
        let around = game.book.map.neighbours(self.province);
        let theirs = |game: &Game, id: ProvinceId| game.owner(id) == Some(self.guest);
        let count = around.iter().filter(|&&id| theirs(game, id)).count();
        let lot = game.dice_of_overture(actor, self.guest, self.kind()).below(count as u32);
        let neighbour = around.iter().copied().filter(|&id| theirs(game, id)).nth(lot as usize);
        let loyalty = game.rules[actor].diplomacy.reception.loyalty;
        neighbour.into_iter().chain([self.province]).for_each(|id| game.change_loyalty(id, loyalty));
        game.realms[actor].reception = Some(Festivity { reception: *self, neighbour, spoiled: false });
        if game.feast(actor, PlayerSet::only(self.guest), Occasion::Reception) {
            game.disturb(self.province);
        }
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("holds a reception for {} in {}", names.of(self.guest), names.place(self.province))
    }
}

impl Answer for Reception {
    const TOPICS: &[Topic] = &[Topic::Court];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { guest: pick.among(view.rivals())?, province: pick.of(&view.own().holdings.provinces)? })
    }
}

impl Game<'_> {
    /// Harm has come to a province, which spoils any reception there.
    pub fn disturb(&mut self, province: ProvinceId) {
        if let Some(festivity) = self.owner(province).and_then(|owner| self.realms[owner].reception.as_mut())
        {
            festivity.spoiled |= festivity.reception.province == province;
        }
    }

    /// What receptions multiply a province's chance of revolt by.
    pub fn revolt_factor(&self, province: ProvinceId) -> f64 {
        let calms = |&host: &PlayerId| {
            self.realms[host]
                .reception
                .is_some_and(|f| f.reception.province == province || f.neighbour == Some(province))
        };
        self.living.filter(calms).map(|host| self.rules[host].diplomacy.reception.revolt_factor).product()
    }

    pub fn conclude_reception(&mut self, host: PlayerId) {
        let Some(festivity) = self.realms[host].reception.take() else { return };
        let (rules, guest) =
            (&self.rules[host].diplomacy.reception, PlayerSet::only(festivity.reception.guest));
        if festivity.spoiled {
            self.offend(guest, host, rules.spoiled_standing, StandingCause::Reception);
            self.change_honor(host, -rules.spoiled_honor, HonorCause::Reception);
        } else {
            self.please(guest, host, rules.standing, StandingCause::Reception);
        }
    }
}
