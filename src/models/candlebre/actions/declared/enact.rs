//! Any action that is written as data.

use crate::{formula::NoInputs, models::candlebre::actions::prelude::*};

impl Enact {
    pub fn scene<'a>(&self, view: &'a View) -> Scene<'a> {
        view.scene(self.cast(view.me))
    }

    pub fn mission(&self) -> Option<Mission> {
        match (self.action.kind, self.action.sort) {
            (ActionKind::Declared(place), ActionSort::Mission) => Some(Mission::Declared(place)),
            _ => None,
        }
    }

    /// The operatives that it takes.
    fn team(&self) -> (Operative, u32) {
        (Operative::Spy, u32::from(self.action.sort == ActionSort::Mission))
    }

    pub fn is_well_aimed(&self, rule: &ActionRule, view: &View) -> bool {
        let owner = match rule.aim {
            Aim::Province => self.rival,
            Aim::OwnProvince => Some(view.me),
            Aim::Itself | Aim::Rival => None,
        };
        self.rival.map_or(!rule.has_rival(), |rival| rule.has_rival() && view.rivals().has(rival))
            && self.province.map_or(owner.is_none(), |id| owner.is_some() && view.land(id).owner == owner)
    }

    /// Anyone can pay in honor.
    fn can_pay_in_kind(&self, rule: &ActionRule, view: &View) -> bool {
        rule.price.0.iter().all(|effect| match &effect.what {
            What::Change(change) if change.noun != Noun::Faction(Who::Me, FactionWord::Honor) => {
                self.scene(view).value(&change.amount) <= self.scene(view).noun(change.noun)
            }
            _ => true,
        })
    }

    /// With its target still there. Returns whether it worked, and whether it was caught.
    fn roll(&self, rule: &ActionRule, game: &mut Context, actor: PlayerId) -> (bool, bool) {
        let (chance, terms) = game.explained(actor, |truth| self.chance(truth));
        let or_sure = chance.unwrap_or(Chance::SURE);
        let (success, caught) = match (self.mission(), self.rival) {
            (Some(mission), _) => {
                let traced = Chance::percent(self.scene(&game.truth(actor)).value(&rule.traced));
                // The trace of an action that is resolved at once has told its terms already.
                let terms = if rule.duration == 0 { Terms::new() } else { terms };
                let attempt =
                    game.try_explained_mission(mission, actor, self.rival, (or_sure, terms), traced);
                game.penalise_if_obvious(actor, self.rival);
                (attempt.success, attempt.caught)
            }
            (None, Some(to)) if self.action.sort == ActionSort::Letter => {
                (game.request(actor, to, *self, chance), false)
            }
            (None, _) => {
                (game.dice_of_overture(actor, self.rival.unwrap_or(actor), self.kind()).hits(or_sure), false)
            }
        };
        if rule.duration > 0 && self.mission().is_none() {
            game.note(|| GameEvent::Resolved { actor, order: *self, chance, success });
        }
        game.apply(if success { &rule.success } else { &rule.failure }, self.cast(actor), &NO_FACTS);
        if caught {
            game.apply(&rule.caught, self.cast(actor), &NO_FACTS);
        }
        (success, caught)
    }

    /// When it falls due. Returns whether it worked, and whether it was caught.
    pub fn resolve(&self, game: &mut Context, actor: PlayerId) -> (bool, bool) {
        match game.declared_rules[actor].action(self.action) {
            Some(rule) if self.is_well_aimed(rule, &game.truth(actor)) => self.roll(rule, game, actor),
            _ => {
                self.mission().inspect(|&mission| _ = game.call_off(mission, actor, self.rival));
                (false, false)
            }
        }
    }
}

impl ActionRule {
    /// Whether a faction could take it now, but for its price and its own requirements.
    #[inline]
    pub fn is_at_hand(&self, view: &View) -> bool {
        let own = view.own();
        view.is_ready(self.id)
            && (self.id.sort != ActionSort::Mission || own.staff[Operative::Spy] > 0)
            && (self.duration == 0 || !own.operations.is_full())
    }
}

impl Action for Enact {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        self.action.kind
    }

    fn target(&self) -> Option<PlayerId> {
        self.rival
    }

    fn allowed(&self, view: &View) -> bool {
        view.declared_rules(view.me).action(self.action).is_some_and(|rule| {
            rule.is_at_hand(view)
                && self.is_well_aimed(rule, view)
                && (self.action.sort != ActionSort::Letter
                    || self.rival.is_some_and(|to| view.has_herald(to)))
                && self.scene(view).holds(&rule.requires)
                && self.can_pay_in_kind(rule, view)
        })
    }

    fn cost(&self, view: &View) -> Cost {
        let Some(rule) = view.declared_rules(view.me).action(self.action) else { return Cost::FREE };
        let price = |formula| self.scene(view).value(formula).max(0.0);
        let [influence, mana, spy_points] =
            rule.stocks.as_ref().map_or([0.0; 3], |stocks| stocks.each_ref().map(price));
        let budget =
            if self.action.sort == ActionSort::Mission { Budget::Military } else { Budget::Infrastructure };
        Cost { budget, gold: price(&rule.gold), pledge: 0.0, influence, mana, spy_points }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let rule = view.declared_rules(view.me).action(self.action)?;
        let points = || {
            let base = self.scene(view).term(&rule.chance, NoInputs);
            base + match (self.action.sort, self.rival) {
                _ if !self.action.is_modified => 0.0,
                (ActionSort::Mission, _) => {
                    view.professional_bonus(self.rival) + view.mission_modifiers(self.rival, self.province)
                }
                (ActionSort::Letter, Some(to)) => view.goodwill(to),
                _ => view.persuasion(),
            }
        };
        match self.rival.filter(|_| self.action.sort == ActionSort::Letter) {
            Some(to) => view.by_formula(to, points),
            None => Some(Chance::percent(points())),
        }
    }

    fn aids(&self) -> &'static [Aid] {
        match self.action.sort {
            _ if !self.action.is_modified => &[],
            ActionSort::Mission => &[Aid::Espionage],
            ActionSort::Deed | ActionSort::Letter => &[Aid::Diplomacy],
        }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let Some(rule) = game.declared_rules[actor].action(self.action) else { return Outcome::Failure };
        game.declared.ready[actor][usize::from(self.action.place)] = game.turn + rule.cooldown;
        game.apply(&rule.price, self.cast(actor), &NO_FACTS);
        if rule.duration > 0 {
            return game.launch(actor, Task::Declared(*self), self.team(), rule.turns());
        }
        let (success, caught) = self.roll(rule, game, actor);
        let spies = &mut game.realms[actor].staff[Operative::Spy];
        *spies = spies.saturating_sub(caught.into());
        success.into()
    }

    fn tell(&self, names: &Names) -> String {
        let name = crate::wording::spaced(names.book.name(self.action.kind));
        let rival = self.rival.map(|rival| names.of(rival));
        let deed = match (self.action.sort, rival) {
            (ActionSort::Letter, Some(to)) => format!("proposes {name} to {to}"),
            (_, Some(rival)) => format!("tries {name} against {rival}"),
            (_, None) => format!("tries {name}"),
        };
        deed + &self.province.map(|id| format!(" in {}", names.place(id))).unwrap_or_default()
    }
}

impl ActionSort {
    fn answers(self, topic: Topic) -> bool {
        topic
            == match self {
                Self::Deed => Topic::Court,
                Self::Letter => Topic::Diplomacy,
                Self::Mission => Topic::Espionage,
            }
    }
}

impl Answer for Enact {
    const TOPICS: &[Topic] = &[Topic::Court, Topic::Diplomacy, Topic::Espionage];

    fn fits(&self, question: &Question) -> bool {
        self.action.sort.answers(question.topic())
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let rules = view.declared_rules(view.me).actions.iter().flatten();
        let rule = pick.among(rules.filter(|rule| rule.id.sort.answers(question.topic())))?;
        let rival = match rule.has_rival() {
            true => Some(question.rival().or_else(|| pick.among(view.rivals()))?),
            false => None,
        };
        let province = match rule.aim {
            Aim::Province => Some(pick.of(&view.holdings(rival?).provinces)?),
            Aim::OwnProvince => Some(pick.of(&view.own().holdings.provinces)?),
            Aim::Itself | Aim::Rival => None,
        };
        Some(Self { action: rule.id, rival, province })
    }
}
