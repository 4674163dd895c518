//! The events that a rule can listen for, by their names in `events.csv`.

use super::*;
use crate::{
    scenario::{matches_pattern, one_of},
    wording::quoted,
};

/// Events of one kind that have the same parties and facts.
pub struct EventFamily {
    pub kind: EventKind,
    /// Empty where the rulebook lists them.
    names: &'static [&'static str],
    /// What they have besides an actor.
    has: &'static [&'static str],
    about: &'static str,
}

macro_rules! families {
    ($($kind:ident [$($name:literal)*] [$($has:literal)*] $about:literal)+) => {
        pub const EVENT_FAMILIES: &[EventFamily] =
            &[$(EventFamily { kind: EventKind::$kind, names: &[$($name),*], has: &[$($has),*], about: $about }),+];
    };
}

families! {
    Honor [] ["event.amount"] "The actor's honor changed, for the cause named."
    Standing [] ["rival" "event.amount"] "The actor's opinion of the target changed, for the cause named."
    Action [] ["rival" "province" "event.amount" "event.chance" "event.success"] "The actor took the action, against the target if any."
    Action ["late_reply"] ["rival" "event.amount" "event.chance" "event.success"] "The target answered what the actor sent a turn ago."
    Mission [] ["rival" "event.chance" "event.success" "event.caught"] "The actor's mission against the target was rolled for, or called off."
    Spy ["gold" "research"] ["rival" "event.amount"] "The actor's spy took that from the target."
    Spy ["found" "killed"] ["rival" "province"] "The actor's buildings found or killed a spy of the target."
    Battle ["routed" "withdrew" "repelled"] ["rival" "province" "event.amount" "event.success" "event.rounds"] "The actor attacked the target. The name is how the loser left."
    Army ["leader_captured"] ["rival"] "The actor captured a leader of the target."
    Army ["leader_escaped"] ["rival"] "The actor's leader escaped from the target."
    Army ["desertion"] ["event.amount"] "The actor's unpaid units deserted."
    Army ["murder_foiled" "murder_clean" "murder_dirty" "murder_unnoticed" "murder_survived" "murder_avenged"] ["rival"] "The actor's leader tried to kill the target's."
    Land ["conquest" "cession" "revolt" "rebellion" "subversion"] ["rival" "province"] "A province passed to the actor from the target. Either is empty for neutrals."
    Land ["eliminated"] [] "The actor lost its last province."
    Pact ["war" "neutral" "peace" "alliance" "vassalage"] ["rival" "event.broke_treaty"] "The actor attacked, broke with or proposed to the target. When a pact lapses, the actor is the earlier in the turn order."
    Pact ["promise_to_pay" "promise_to_attack" "promise_to_spare" "battle_plan"] ["rival" "event.success"] "The actor kept or broke its promise to the target."
    Pact ["plan_stated"] ["rival" "province"] "The actor told the target where it means to attack."
    Realm ["diplomacy" "espionage" "infrastructure" "combat"] ["event.amount"] "The actor reached a level of research."
    Realm ["fate_card"] [] "The actor drew a card."
}

impl EventFamily {
    pub fn names<'a>(&self, registry: &'a Registry) -> Vec<&'a str> {
        match self.kind {
            _ if !self.names.is_empty() => self.names.to_vec(),
            EventKind::Honor => registry.names::<HonorCause>(),
            EventKind::Standing => registry.names::<StandingCause>(),
            EventKind::Action => registry.names::<ActionKind>(),
            _ => registry.names::<Mission>(),
        }
    }
}

/// Each family's names, and what they mean.
pub fn describe_events() -> Vec<(String, String)> {
    let describe = |family: &EventFamily| {
        let names = if family.names.is_empty() { "*".into() } else { family.names.join(", .") };
        let has =
            if family.has.is_empty() { String::new() } else { format!(" Has {}.", family.has.join(", ")) };
        (format!("{}.{names}", family.kind), format!("{}{has}", family.about))
    };
    EVENT_FAMILIES.iter().map(describe).collect()
}

pub struct EventSet {
    pub events: Vec<(EventKind, String)>,
    has: Vec<&'static str>,
}

impl EventSet {
    /// A bare kind stands for all of that kind. `others` are the other choices that a refusal lists.
    pub fn matching(
        pattern: &str,
        others: &[&str],
        registry: &Registry,
    ) -> std::result::Result<Self, String> {
        let (mut set, mut known) = (Self { events: Vec::new(), has: Vec::new() }, Vec::new());
        for family in EVENT_FAMILIES {
            for name in family.names(registry) {
                let full = format!("{}.{name}", family.kind);
                if pattern == family.kind.name() || matches_pattern(pattern, &full) {
                    set.events.push((family.kind, name.to_owned()));
                    set.has.extend(family.has);
                }
                known.push(full);
            }
        }
        if !set.events.is_empty() {
            return Ok(set);
        }
        let kind =
            pattern.split('.').next().filter(|kind| EventKind::ALL.iter().any(|known| known.name() == *kind));
        let choices: Vec<String> = match kind {
            Some(kind) => known.into_iter().filter(|name| name.starts_with(kind)).collect(),
            None => {
                let named_so = known.into_iter().filter(|name| name.split('.').nth(1) == Some(pattern));
                let kinds = EventKind::ALL.iter().map(|kind| format!("{kind}.*"));
                named_so.chain(others.iter().map(|other| (*other).into())).chain(kinds).collect()
            }
        };
        Err(format!("there is no event {}{}", quoted(pattern), one_of(pattern, &choices)))
    }

    pub fn offers(&self, name: &str) -> bool {
        self.has.contains(&name)
    }

    /// The prefixes and names that mean nothing for any of these events.
    pub fn lacks(&self) -> Vec<&'static str> {
        let all = EVENT_FAMILIES.iter().flat_map(|family| family.has).copied();
        all.filter(|name| !self.offers(name)).collect()
    }
}

/// Who listens to each event.
pub struct Listeners<L>(enum_map::EnumMap<EventKind, Vec<(String, Vec<L>)>>);

impl<L> Default for Listeners<L> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<L: Copy> Listeners<L> {
    pub fn add(&mut self, set: &EventSet, listener: L) {
        for (kind, name) in &set.events {
            match self.0[*kind].iter_mut().find(|(known, _)| known == name) {
                Some((_, listeners)) => listeners.push(listener),
                None => self.0[*kind].push((name.clone(), vec![listener])),
            }
        }
    }

    pub fn hear(&self, kind: EventKind) -> bool {
        !self.0[kind].is_empty()
    }

    #[inline]
    pub fn of(&self, kind: EventKind, name: &str) -> &[L] {
        self.0[kind].iter().find(|(known, _)| known == name).map_or(&[], |(_, listeners)| listeners)
    }
}
