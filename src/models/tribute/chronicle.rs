//! An audience as a list of steps, which serve as events and as the chronicle. All are in turn 1.

use super::{
    audience::{Audience, Concession, Ending, Proposal},
    situation::{Side, Situation},
};
use crate::{
    model::{Chronicle, Entry, Event},
    wording::texts,
};

const TURN: u32 = 1;
/// Each kind of step, with its names.
const STEPS: [(&str, &[&str]); 6] = [
    ("stance", &["dominance", "tribute", "fear", "fear_waiver", "revolution", "restraint"]),
    ("request", &["cancel_peace", "agree", "refuse", "favor_waiver"]),
    ("demand", &["demand", "pay", "refuse"]),
    ("peace", &["attack", "withhold", "offer", "decline", "accept", "disband", "advance", "cash", "grovel"]),
    ("proposal", &["empty_menu", "too_dear", "hire", "hired_war", "gold_wasted"]),
    ("advice", &["schism"]),
];

struct Step {
    kind: &'static str,
    name: &'static str,
    actor: &'static str,
    amount: Option<f64>,
    text: String,
}

#[derive(Default)]
struct Steps(Vec<Step>);

impl Steps {
    /// Adds the step if it `happened`. Whose step it is shows in the words: each begins with its actor.
    fn add(
        &mut self,
        happened: bool,
        [kind, name]: [&'static str; 2],
        amount: Option<f64>,
        text: impl Into<String>,
    ) {
        debug_assert!(STEPS.iter().any(|step| step.0 == kind && step.1.contains(&name)), "{kind}.{name}");
        if happened {
            let text = text.into();
            let actor = if text.starts_with("The player") { "player" } else { "ai" };
            self.0.push(Step { kind, name, actor, amount, text });
        }
    }

    fn of(facts: &Situation, audience: &Audience) -> Vec<Step> {
        let mut steps = Self::default();
        steps.stance(audience);
        steps.demands(facts, audience);
        steps.peace(audience);
        steps.aftermath(audience);
        steps.0
    }

    fn stance(&mut self, audience: &Audience) {
        let &Audience { dominant, stance, .. } = audience;
        self.add(
            dominant,
            ["stance", "dominance"],
            None,
            "The player is dominant, so the AI ignores its fear.",
        );
        let wish = if stance.wants_attack { "wants" } else { "does not want" };
        let text = format!("The AI has {} gold in mind, and {wish} to attack.", stance.demand);
        self.add(true, ["stance", "tribute"], Some(stance.demand), text);
        self.add(stance.afraid, ["stance", "fear"], Some(stance.fear), "The AI is too afraid to attack.");
        self.add(
            audience.waived_by_fear,
            ["stance", "fear_waiver"],
            None,
            "The AI drops its demand out of fear.",
        );
        self.add(
            audience.revolution,
            ["stance", "revolution"],
            None,
            "The AI overthrows its republic to be free to fight.",
        );
        self.add(
            audience.restrained,
            ["stance", "restraint"],
            None,
            "The AI is a republic, and gives up the attack.",
        );
    }

    fn demands(&mut self, facts: &Situation, audience: &Audience) {
        if let Some((enemy, agreed)) = audience.request {
            let enemy = enemy + 1;
            let text = format!("The AI asks the player to cancel peace with civilization {enemy}.");
            self.add(true, ["request", "cancel_peace"], None, text);
            let text = format!("The player agrees, and has war and a vendetta with civilization {enemy}.");
            self.add(agreed, ["request", "agree"], None, text);
            self.add(!agreed, ["request", "refuse"], None, "The player refuses.");
        }
        self.add(
            audience.waived_by_favor,
            ["request", "favor_waiver"],
            None,
            "The AI drops its demand in return.",
        );
        let (demand, asked) = (audience.demand, audience.demand > 0.0);
        self.add(asked, ["demand", "demand"], Some(demand), format!("The AI demands {demand} gold."));
        self.add(audience.paid, ["demand", "pay"], Some(demand), "The player pays.");
        let refusal =
            if demand > facts.player.treasury { "The player cannot pay." } else { "The player refuses." };
        self.add(asked && !audience.paid, ["demand", "refuse"], None, refusal);
    }

    fn peace(&mut self, audience: &Audience) {
        let &Audience { attacks, peace_offered, gold_conceded: gold, advances_conceded: advances, .. } =
            audience;
        self.add(attacks, ["peace", "attack"], None, "The AI chooses war.");
        self.add(
            !attacks && !peace_offered,
            ["peace", "withhold"],
            None,
            "The AI offers a dominant player no peace.",
        );
        self.add(peace_offered, ["peace", "offer"], None, "The AI offers peace.");
        self.add(audience.peace_declined, ["peace", "decline"], None, "The player declines.");
        if let Some(concession) = audience.concession {
            let offer = match concession {
                Concession::Advance => "an advance".to_owned(),
                Concession::Cash => format!("{gold} gold"),
                Concession::Grovel => format!("all that it has (gold: {gold}, advances: {advances})"),
            };
            self.add(
                true,
                ["peace", concession.into()],
                Some(gold),
                format!("The AI offers {offer} for peace."),
            );
        }
        self.add(audience.peace, ["peace", "accept"], None, "The player accepts.");
        let text = format!("The AI disbands its units near the player's cities: {}.", audience.disbanded);
        self.add(audience.disbanded > 0, ["peace", "disband"], Some(audience.disbanded.into()), text);
    }

    fn aftermath(&mut self, audience: &Audience) {
        match audience.proposal {
            None => {}
            Some(Proposal::EmptyMenu) => {
                self.add(
                    true,
                    ["proposal", "empty_menu"],
                    None,
                    "The player opens a list of targets, which is empty.",
                );
            }
            Some(Proposal::TooDear { target, price }) => {
                let text = format!(
                    "The AI asks {price} gold to attack civilization {}, too much to pay.",
                    target + 1
                );
                self.add(true, ["proposal", "too_dear"], Some(price), text);
            }
            Some(Proposal::Paid { target, price, war }) => {
                let text =
                    format!("The player pays {price} gold for an attack on civilization {}.", target + 1);
                self.add(true, ["proposal", "hire"], Some(price), text);
                self.add(war, ["proposal", "hired_war"], None, "The AI declares that war.");
                self.add(
                    !war,
                    ["proposal", "gold_wasted"],
                    Some(price),
                    "The AI keeps the gold and does nothing.",
                );
            }
        }
        let truth = if audience.schism_possible { "rightly" } else { "wrongly" };
        let text =
            format!("The player is advised, {truth}, that taking the AI's capital would start a civil war.");
        self.add(audience.schism_advised, ["advice", "schism"], None, text);
    }
}

pub fn event_names() -> Vec<String> {
    STEPS.iter().flat_map(|(kind, names)| names.iter().map(move |name| format!("{kind}.{name}"))).collect()
}

pub fn events(facts: &Situation, audience: &Audience) -> impl Iterator<Item = Event> {
    Steps::of(facts, audience).into_iter().map(|Step { kind, name, actor, amount, .. }| {
        let target = if actor == "ai" { "player" } else { "ai" };
        Event {
            turn: TURN,
            kind,
            name: name.into(),
            actor: actor.into(),
            target: target.into(),
            amount,
            ..Event::default()
        }
    })
}

pub fn chronicle(facts: &Situation, audience: &Audience, why: bool) -> Chronicle {
    let entry = |step: Step| {
        let notes = if why && step.name == "tribute" { reasons(facts, audience) } else { Vec::new() };
        Entry { turn: TURN, kind: step.kind, factions: texts([step.actor]), text: step.text, notes }
    };
    let ending = match audience.ending() {
        Ending::Peace => "in peace",
        Ending::NoTreaty => "without a treaty",
        Ending::War => "in war",
    };
    Chronicle {
        odds: None,
        factions: texts(["ai", "player"]),
        kinds: STEPS.map(|(kind, _)| kind).into(),
        opening: opening(facts),
        entries: Steps::of(facts, audience).into_iter().map(entry).collect(),
        closing: vec![format!(
            "The audience ends {ending}. The player's gain is worth {} gold.",
            audience.gain
        )],
    }
}

fn opening(facts: &Situation) -> Vec<String> {
    let true_of = |marks: &[(bool, &str)]| -> String {
        marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| format!(", {mark}")).collect()
    };
    let side = |Side { power, attack, cities, nukes, treasury }| {
        format!("power {power}, attack {attack}, cities {cities}, nukes {nukes}, gold {treasury}")
    };
    let ties = true_of(&[
        (facts.first_meeting, "a first meeting"),
        (facts.at_war, "at war"),
        (facts.vendetta, "a vendetta"),
    ]);
    let court = true_of(&[(facts.republic, "a republic"), (!facts.capital, "no capital")]);
    let mut lines = vec![
        format!("On {} in game turn {}{ties}.", facts.difficulty, facts.turn),
        format!("The player: {}.", side(facts.player)),
        format!("The AI: {}, aggression {}{court}.", side(facts.ai), facts.aggression),
    ];
    lines.extend(facts.others.iter().zip(1..).map(|(other, number)| {
        let ties = true_of(&[
            (other.at_war_with_ai, "at war with the AI"),
            (other.at_peace_with_player, "at peace with the player"),
        ]);
        format!("Civilization {number}: power {}{ties}.", other.power)
    }));
    lines
}

fn reasons(facts: &Situation, audience: &Audience) -> Vec<String> {
    let (ai, player, stance) = (facts.ai, facts.player, audience.stance);
    let enemies = facts.others.iter().filter(|other| other.at_war_with_ai).count();
    vec![
        format!(
            "raw tribute {} - {} = {}, and {} after nuclear weapons and vendetta",
            ai.attack,
            player.attack,
            ai.attack - player.attack,
            stance.tribute + 0.0
        ),
        format!(
            "fear {}, from its aggression, any vendetta, the balance of power and its other wars: {enemies}",
            stance.fear + 0.0
        ),
    ]
}
