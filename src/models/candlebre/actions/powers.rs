//! What influence and mana buy.

use crate::models::candlebre::actions::prelude::*;

impl Action for Invest {
    fn kind(&self) -> ActionKind {
        match self.0 {
            Power::Clergy => ActionKind::Clergy,
            Power::Wizardry => ActionKind::Wizardry,
        }
    }

    fn allowed(&self, view: &View) -> bool {
        let own = view.own();
        let temples_needed = view.rules.church.clergy_temples * own.holdings.provinces.len() as f64;
        match self.0 {
            // The slack keeps 80% of 15 at 12.
            Power::Clergy => {
                !own.clergy && f64::from(own.holdings.count(Building::HOLY)) >= temples_needed - 1e-9
            }
            Power::Wizardry => !own.wizardry,
        }
    }

    fn cost(&self, view: &View) -> Cost {
        match self.0 {
            Power::Clergy => Cost::influence(view.rules.church.clergy_cost),
            Power::Wizardry => Cost::mana(view.rules.magic.wizardry_cost),
        }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        match self.0 {
            Power::Clergy => game.realms[actor].clergy = true,
            Power::Wizardry => game.realms[actor].wizardry = true,
        }
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("invests in {}", self.0.name())
    }
}

impl Answer for Invest {
    const TOPICS: &[Topic] = &[Topic::Powers];

    fn option(_: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.of(Power::ALL).map(Self)
    }
}

impl Boost {
    /// The price of one point of chance, and the most points to be had.
    pub fn terms(self, view: &View) -> (f64, f64) {
        let (church, magic) = (&view.rules.church, &view.rules.magic);
        match self {
            Self::ClericalPressure => (church.pressure_cost, church.pressure_cap),
            Self::Bewitch => (magic.bewitch_cost, magic.bewitch_cap),
            Self::MagicEspionage => (magic.espionage_cost, magic.espionage_cap),
        }
    }

    /// Whether it has the power, and could pay for a point.
    #[inline]
    pub fn is_within_means(self, view: &View) -> bool {
        let own = view.own();
        let (has_power, means) = if self == Self::ClericalPressure {
            (own.clergy, own.influence)
        } else {
            (own.wizardry, own.mana)
        };
        has_power && means >= self.terms(view).0
    }

    /// The most points that it may still buy, and can pay for.
    pub fn most_points(self, view: &View) -> f64 {
        let (own, (price, cap)) = (view.own(), self.terms(view));
        let means = if self == Self::ClericalPressure { own.influence } else { own.mana };
        (cap - own.aid[self]).min(means / price.max(1e-9))
    }
}

impl Action for BuyAid {
    fn kind(&self) -> ActionKind {
        match self.boost {
            Boost::ClericalPressure => ActionKind::ClericalPressure,
            Boost::Bewitch => ActionKind::Bewitch,
            Boost::MagicEspionage => ActionKind::MagicEspionage,
        }
    }

    fn allowed(&self, view: &View) -> bool {
        let own = view.own();
        let unlocked = if self.boost == Boost::ClericalPressure { own.clergy } else { own.wizardry };
        unlocked && self.points >= 1.0 && own.aid[self.boost] + self.points <= self.boost.terms(view).1
    }

    fn cost(&self, view: &View) -> Cost {
        let price = self.points * self.boost.terms(view).0;
        if self.boost == Boost::ClericalPressure { Cost::influence(price) } else { Cost::mana(price) }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.realms[actor].aid[self.boost] += self.points;
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("buys {:.0} points of chance by {}", self.points, self.boost.words())
    }
}

impl Answer for BuyAid {
    const TOPICS: &[Topic] = &[Topic::Aid];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::Aid { aid, .. } if aid == self.boost.aid())
    }

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let boost = pick.of(Boost::ALL)?;
        let most = boost.most_points(view).floor();
        Some(Self { boost, points: pick.amount(&[(most / 2.0).floor(), most])? })
    }
}

impl View<'_> {
    /// The points of chance bought for the action in hand.
    pub fn aid(&self, aid: Aid) -> f64 {
        let bought = &self.own().aid;
        match aid {
            Aid::Diplomacy => bought[Boost::ClericalPressure] + bought[Boost::Bewitch],
            Aid::Espionage => bought[Boost::MagicEspionage],
        }
    }
}

impl Action for Intercede {
    fn kind(&self) -> ActionKind {
        ActionKind::Intercession
    }

    fn allowed(&self, view: &View) -> bool {
        let land = view.land(self.0);
        land.owner == Some(view.me) && !land.shielded && view.turn() >= view.own().holdings.slandered_until
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::influence(view.rules.church.intercession_cost)
    }

    fn perform(&self, game: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        game.provinces[self.0].land.shielded = true;
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("has the Church intercede for {}", names.place(self.0))
    }
}

impl Answer for Intercede {
    const TOPICS: &[Topic] = &[Topic::Powers];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.of(&view.own().holdings.provinces).map(Self)
    }
}

impl CastSpell {
    fn scene<'a>(&self, view: &'a View) -> Scene<'a> {
        view.facing(self.victim).at(self.province)
    }

    pub fn honor(&self, view: &View) -> f64 {
        let (spell_level, level) = (self.level.into(), view.honor().level(view.me).into());
        self.scene(view).eval(&view.rules.honor.civilian_spell, inputs::CivilianSpell { spell_level, level })
    }

    pub fn loyalty_loss(&self, view: &View) -> f64 {
        self.scene(view)
            .eval(&view.rules.magic.spell.loyalty_loss, inputs::Spell { spell_level: self.level.into() })
    }

    pub fn ruin(&self, view: &View) -> f64 {
        let income = view.land(self.province).income;
        self.scene(view)
            .eval(&view.rules.magic.spell.ruin, inputs::Ruin { spell_level: self.level.into(), income })
    }
}

impl Action for CastSpell {
    fn kind(&self) -> ActionKind {
        ActionKind::Spell
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.victim)
    }

    fn allowed(&self, view: &View) -> bool {
        (1..=view.rules.magic.spell.max_level).contains(&self.level)
            && view.own().holdings.buildings[Building::MageTower] >= self.level.into()
            && view.is_rivals_land(self.victim, self.province)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::mana(
            self.scene(view)
                .eval(&view.rules.magic.spell.cost, inputs::Spell { spell_level: self.level.into() })
                .max(0.0),
        )
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let view = game.truth(actor);
        let (honor, loyalty_loss, ruin) = (self.honor(&view), self.loyalty_loss(&view), self.ruin(&view));
        game.change_loyalty(self.province, -loyalty_loss);
        game.gold.spend_from_both(self.victim, Budget::Infrastructure, ruin);
        game.disturb(self.province);
        game.move_honor(actor, self.victim, honor, HonorCause::Spell);
        let loss = game.rules[actor].magic.spell.standing_loss;
        game.offend(PlayerSet::only(self.victim), actor, loss, StandingCause::Spell);
        game.remember(self.victim, actor, false);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("casts a level {} spell on the people of {}", self.level, names.place(self.province))
    }
}

impl Answer for CastSpell {
    const TOPICS: &[Topic] = &[Topic::Powers];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let towers = view.own().holdings.buildings[Building::MageTower];
        let level = pick.among((1..=view.rules.magic.spell.max_level).take(towers as usize))?;
        let victim = pick.among(view.rivals())?;
        Some(Self { victim, province: pick.of(&view.holdings(victim).provinces)?, level })
    }
}
