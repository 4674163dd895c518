//! Raising units and leaders.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// How many more units one of its provinces can raise this turn.
    pub fn levy_left(&self, id: ProvinceId) -> u32 {
        let willing =
            |land: &Land| self.turn() >= land.vacated_until && land.loyalty >= self.rules.loyalty.levy;
        let Some(province) = self.own_province(id).filter(|province| willing(&province.land)) else {
            return 0;
        };
        let barracks = flag(province.land.buildings.has(Building::Barracks))
            * self.rules.buildings[Building::Barracks].effect;
        (self.rules.units.levy + barracks as u32).saturating_sub(province.levied)
    }

    /// How many more leaders it may have. Those in captivity keep their places.
    pub fn leader_vacancies(&self) -> usize {
        let provinces = self.own().holdings.provinces.len() as f64;
        let limit = MAX_ARMIES.min(
            (self.alone().eval(&self.rules.war.leader.limit, inputs::Provinces { provinces }) + 1e-9)
                as usize,
        );
        let captive: u32 = self.rivals().map(|rival| self.captives(rival, self.me).leaders).sum();
        limit.saturating_sub(self.own().armies.iter().flatten().count() + captive as usize)
    }
}

impl Action for Recruit {
    fn kind(&self) -> ActionKind {
        ActionKind::RecruitInfantry.plus(self.unit as usize)
    }

    #[inline]
    fn allowed(&self, view: &View) -> bool {
        let buildings = view.land(self.province).buildings;
        let guides = || {
            buildings.has_any(Building::DENS) && view.level(Track::Espionage) >= view.rules.units.scout_level
        };
        (self.unit == Unit::Infantry || buildings.has(Building::Barracks))
            && (self.unit != Unit::Scout || guides())
            && (1..=view.levy_left(self.province)).contains(&self.count)
            && self.army.is_none_or(|id| view.army(id).is_some_and(|army| army.at == self.province))
    }

    #[inline]
    fn cost(&self, view: &View) -> Cost {
        Cost::military(
            f64::from(self.count) * view.rules.units[self.unit].cost * view.rules.difficulty.production,
        )
    }

    fn perform(&self, game: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        game.provinces[self.province].levied += self.count;
        match self.army {
            Some(id) => game.update_army(id, |army| army.troops[self.unit] += self.count),
            None => game.provinces[self.province].garrison[self.unit] += self.count,
        }
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("recruits {} {} in {}", self.count, self.unit.name(), names.place(self.province))
    }
}

impl Answer for Recruit {
    const TOPICS: &[Topic] = &[Topic::Garrisons, Topic::Recruits];

    fn fits(&self, question: &Question) -> bool {
        self.army == question.army()
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let army = question.army();
        let province = match army {
            Some(id) => view.army(id)?.at,
            None => pick.of(&view.own().holdings.provinces)?,
        };
        let unit = pick.of(Unit::ALL)?;
        let price = Self { province, unit, count: 1, army }.cost(view).gold;
        let most = view.levy_left(province).min((view.gold(Budget::Military) / price.max(0.01)) as u32);
        Some(Self { province, unit, count: pick.amount(&[1, most / 2, most])?, army })
    }
}

impl Action for HireLeader {
    fn kind(&self) -> ActionKind {
        ActionKind::HireLeader
    }

    fn allowed(&self, view: &View) -> bool {
        view.own_province(self.0).is_some() && view.may_enter(self.0) && view.leader_vacancies() > 0
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::military(view.rules.war.leader.cost * view.rules.difficulty.production)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.raise_army(actor, self.0, Troops::default());
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("hires a leader in {}", names.place(self.0))
    }
}

impl Answer for HireLeader {
    const TOPICS: &[Topic] = &[Topic::Leaders];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.of(&view.own().holdings.provinces).map(Self)
    }
}

impl Context<'_, '_> {
    pub fn recruit(&mut self, interests: Topics, faction: PlayerId) {
        self.consult_on(interests, faction, &Question::Leaders);
        self.consult_on(interests, faction, &Question::Garrisons);
        for id in ArmyId::all(faction).filter(|_| interests.has(Topic::Recruits)) {
            if self.army(id).is_some() {
                self.consult(faction, &Question::Recruits { army: id });
            }
        }
    }
}
