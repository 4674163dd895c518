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
            Self::Censure => (rules.censure.cost, rules.censure.cooldown, rules.censure.level),
            Self::Embarrass => (rules.embarrass.cost, rules.embarrass.cooldown, -rules.embarrass.level),
            Self::Malign => (rules.malign.cost, rules.malign.cooldown, -rules.malign.level),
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
    pub fn attendance(&self, view: &View, guest: PlayerId) -> Chance {
        let inputs = inputs::Invitation {
            standing: view.standing(guest, view.me),
            ways_and_means: flag(self.ways_and_means),
        };
        Chance::percent(view.rules.diplomacy.celebration.attend.eval(inputs))
    }

    fn fares(&self, view: &View, guests: PlayerSet) -> f64 {
        flag(self.ways_and_means) * view.rules.diplomacy.celebration.ways_and_means * guests.size() as f64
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
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.fares(view, self.invited), ..CourtAction::Celebration.cost(view) }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let rules = &game.rules[actor].diplomacy.celebration;
        CourtAction::Celebration.start_cooldown(game, actor);
        let comes = |&guest: &PlayerId| {
            let chance = self.attendance(&game.view(actor), guest);
            game.is_accepted(actor, chance)
        };
        let guests: PlayerSet = self.invited.filter(comes).collect();
        let snubbed = game.rivals(actor) - self.invited;
        let fares = self.fares(&game.view(actor), guests);
        game.log.actions[actor][ActionKind::Celebration].gold +=
            game.gold.spend(actor, Budget::Infrastructure, fares);
        let honor = rules.honor * guests.size() as f64;
        guests.for_each(|guest| game.change_honor(guest, honor, HonorCause::Celebration));
        snubbed.for_each(|absent| game.change_honor(absent, -honor, HonorCause::Celebration));
        let factor = if self.ways_and_means { rules.ways_factor } else { 1.0 };
        game.sway(guests, actor, rules.guest_standing, factor, StandingCause::Celebration);
        game.please(self.invited - guests, actor, rules.absent_standing, StandingCause::Celebration);
        game.offend(snubbed, actor, rules.snub_standing, StandingCause::Celebration);
        game.feast(actor, guests, Occasion::Celebration);
        (!guests.is_empty()).into()
    }

    fn tell(&self, names: &Names) -> String {
        let paying = if self.ways_and_means { ", at its own expense" } else { "" };
        format!("invites {} to a celebration{paying}", names.list(self.invited))
    }
}

impl Answer for Celebration {
    const TOPICS: &[Topic] = &[Topic::Court];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let rivals = view.rivals();
        let members = pick.place(1 << rivals.size())?;
        let invited =
            rivals.enumerate().filter(|(place, _)| members >> place & 1 == 1).map(|(_, guest)| guest);
        Some(Self { invited: invited.collect(), ways_and_means: pick.flag() })
    }
}

impl Action for Reception {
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
        Some(Chance::percent(
            view.formula(&view.rules.diplomacy.reception.attend, inputs::Standing { standing }),
        ))
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        CourtAction::Reception.start_cooldown(game, actor);
        if !game.is_accepted(actor, chance) {
            return Outcome::Failure;
        }
        let around = game.book.map.neighbours(self.province);
        let theirs = |game: &Game, id: ProvinceId| game.owner(id) == Some(self.guest);
        let count = around.iter().filter(|&&id| theirs(game, id)).count();
        let lot = game.dice(actor, Mechanic::Diplomacy).below(count as u32);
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
