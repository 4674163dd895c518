//! `personal_murder`: the leaders who meet at a celebration or a reception may try to kill one another.
//!
//! The attempt itself is the `murder` model's. A faction is represented by the leader of its largest army.

use enum_map::enum_map;

use crate::{
    mechanics::murder::{
        character::Marks,
        rules::{self as attempt, Meeting, Policy},
        scene::{Luck, Murderer, Outcome as Fate, Scene},
    },
    models::candlebre::actions::prelude::*,
};

impl<'a> View<'a> {
    pub fn murder_rules(&self, faction: PlayerId) -> Option<&'a MurderRules> {
        self.rules_of(faction).personal_murder.get()
    }

    /// Traits and fame are public. Skills follow from research, which may be only guessed at.
    fn character_of(&self, faction: PlayerId) -> Marks {
        let Some(rules) = self.murder_rules(faction) else { return Marks::default() };
        let level = |track| self.level_of(faction, track).into();
        let schooling = Schooling {
            diplomacy: level(Track::Diplomacy),
            espionage: level(Track::Espionage),
            infrastructure: level(Track::Infrastructure),
            combat: level(Track::Combat),
            guards: self.guards_of(faction).into(),
        };
        let skills = enum_map! { skill => crate::formula::floor(self.scene_of(faction).eval(&rules.feast.skills[skill], schooling)) };
        self.holdings(faction).courtier.marks | rules.attempt.thresholds.reached(&skills)
    }

    pub fn meeting(&self, murderer: PlayerId, victim: PlayerId, occasion: Occasion) -> Meeting {
        Meeting {
            murderer: self.character_of(murderer),
            victim: self.character_of(victim),
            setting: self
                .murder_rules(murderer)
                .map(|rules| rules.feast.settings[occasion])
                .unwrap_or_default(),
        }
    }

    /// When a faction's leader may call the guards.
    pub fn guard_policy(&self, faction: PlayerId) -> Policy {
        self.murder_rules(faction).map_or(Policy::Never, |rules| rules.feast.may_call_guards)
    }

    /// The feast that its leader is at.
    pub fn feast(&self) -> Option<Feast> {
        self.own().holdings.feast
    }

    fn dines_with(&self, rival: PlayerId) -> bool {
        self.feast().is_some_and(|feast| feast.company.without(self.me).has(rival))
    }
}

impl Action for Murder {
    fn kind(&self) -> ActionKind {
        ActionKind::Murder
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.0)
    }

    fn allowed(&self, view: &View) -> bool {
        view.dines_with(self.0)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let (victim, Some(rules)) = (self.0, game.rules[actor].personal_murder.get()) else {
            return Outcome::Failure;
        };
        let Some(scene) = game.play_scene(actor, victim, Scene::real) else { return Outcome::Failure };
        let (game, fate): (&mut Game, _) = (game, scene.outcome.unwrap_or(Fate::Foiled));
        game.note(|| GameEvent::Murder(Assault { actor, victim, awareness: scene.awareness, fate }));
        let healing = game.dice(actor, Mechanic::Murder, 0).unit();
        game.realms[actor].holdings.courtier.live_through(&rules.attempt, &scene, healing);
        if fate.exposes() {
            let loss = game.truth(actor).facing(victim).by_level(&rules.feast.honor_loss);
            game.change_honor(actor, -loss, HonorCause::Murder);
            game.offend(game.living.without(victim), actor, rules.feast.scandal, StandingCause::Murder);
            game.make_war(actor, victim);
        }
        if fate.kills() {
            game.bury_leader(victim);
        } else if fate == Fate::Avenged {
            game.bury_leader(actor);
        }
        fate.kills().into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("tries to murder the leader of {}", names.of(self.0))
    }
}

impl Answer for Murder {
    const TOPICS: &[Topic] = &[Topic::Murder];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.among(view.rivals()).map(Self)
    }
}

impl Action for CallGuards {
    fn kind(&self) -> ActionKind {
        ActionKind::CallGuards
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.suspect)
    }

    fn allowed(&self, view: &View) -> bool {
        view.dines_with(self.suspect) && view.guard_policy(view.me).calls_guards(self.awareness)
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("calls the guards on the leader of {}", names.of(self.suspect))
    }
}

impl Answer for CallGuards {
    const TOPICS: &[Topic] = &[Topic::Guards];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::Guards { awareness, .. } if awareness == self.awareness)
    }

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        let Question::Guards { suspect, awareness } = *question else { return None };
        Some(Self { suspect, awareness })
    }
}

impl Assault {
    pub fn tell(self, names: &Names) -> String {
        let (victim, actor) = (names.of(self.victim), names.of(self.actor));
        format!(
            "the leader of {victim}, {} as that of {actor} comes near, {}",
            self.awareness,
            self.words().1
        )
    }
}

impl Game<'_> {
    /// Gives a faction's foremost leader a character. Without the variant it draws no dice.
    pub fn appoint_courtier(&mut self, faction: PlayerId) {
        let Some(rules) = self.rules[faction].personal_murder.get() else { return };
        let dice = &mut self.dice(faction, Mechanic::Murder, 0);
        let born = rules.attempt.population.draw(|| dice.unit());
        let marks = rules.feast.traits.iter().fold(born, Marks::with);
        self.realms[faction].holdings.courtier = Murderer { marks, kills: 0 };
    }

    pub fn seat(&mut self, company: PlayerSet, occasion: Occasion) {
        company.for_each(|faction| self.realms[faction].holdings.feast = Some(Feast { occasion, company }));
    }

    fn foremost_army(&self, faction: PlayerId) -> Option<ArmyId> {
        let armies = ArmyId::all(faction).filter_map(|id| Some((id, self.army(id)?.troops.count())));
        armies.max_by_key(|&(_, troops)| troops).map(|(id, _)| id)
    }

    /// Some of the dead leader's army go home, and the rest become a garrison.
    fn bury_leader(&mut self, faction: PlayerId) {
        if let Some((id, rules)) = self.foremost_army(faction).zip(self.rules[faction].personal_murder.get())
        {
            self.update_army(id, |army| army.troops = army.troops.scaled(1.0 - rules.feast.desertion));
            self.disband_army(id);
        }
        self.appoint_courtier(faction);
        self.realms[faction].holdings.feast = None;
        for other in self.living {
            if let Some(feast) = &mut self.realms[other].holdings.feast {
                feast.company = feast.company.without(faction);
            }
        }
    }
}

impl Context<'_, '_> {
    /// Each leader present may make one attempt. One who makes none may still give another a fright.
    /// Returns whether anyone died.
    pub fn feast(&mut self, host: PlayerId, guests: PlayerSet, occasion: Occasion) -> bool {
        let Some(rules) = self.rules[host].personal_murder.get() else { return false };
        let led = |&faction: &PlayerId| self.foremost_army(faction).is_some();
        let company: PlayerSet = (guests | PlayerSet::only(host)).filter(led).collect();
        self.seat(company, occasion);
        for faction in company {
            let Some(feast) = self.realms[faction].holdings.feast else { continue };
            if self.consult(faction, &Question::Murder).is_none() {
                let (dice, others) =
                    (&mut self.dice(faction, Mechanic::Murder, 0), feast.company.without(faction));
                let (startles, lot) =
                    (dice.hits(Chance::percent(rules.feast.fright)), dice.below(others.size() as u32));
                if let Some(other) = others.in_rotation(lot as usize).filter(|_| startles) {
                    self.startle(faction, other);
                }
            }
        }
        let bloodshed = company.into_iter().any(|faction| self.realms[faction].holdings.feast.is_none());
        company.for_each(|faction| self.realms[faction].holdings.feast = None);
        bloodshed
    }

    /// A fake attempt.
    fn startle(&mut self, innocent: PlayerId, victim: PlayerId) {
        let Some(scene) = self.play_scene(innocent, victim, Scene::fake) else { return };
        if let Some(rules) = self.rules[victim].personal_murder.get().filter(|_| scene.guards_called) {
            let courtier = &mut self.realms[victim].holdings.courtier;
            courtier.marks = scene.scars.iter().fold(courtier.marks, Marks::with);
            self.change_honor(victim, -rules.feast.accusation_honor, HonorCause::FalseAccusation);
            let loss = rules.feast.accusation_standing;
            self.offend(PlayerSet::only(innocent), victim, loss, StandingCause::FalseAccusation);
        }
    }

    /// The victim's player learns how aware its leader is, not whether the attempt is real, and has the say
    /// that a policy has in the model.
    fn play_scene(
        &mut self,
        suspect: PlayerId,
        victim: PlayerId,
        play: fn(&attempt::Rules, Meeting, Policy, &Luck) -> Scene,
    ) -> Option<Scene> {
        let rules = &self.rules[suspect].personal_murder.get()?.attempt;
        let meeting = self.truth(suspect).meeting(suspect, victim, self.view(suspect).feast()?.occasion);
        let dice = &mut self.dice(suspect, Mechanic::Murder, 0);
        let luck = Luck::draw(|| dice.unit());
        let stopped = play(rules, meeting, Policy::Always, &luck);
        let calls =
            self.consult(victim, &Question::Guards { suspect, awareness: stopped.awareness }).is_some();
        Some(if calls { stopped } else { play(rules, meeting, Policy::Never, &luck) })
    }
}
