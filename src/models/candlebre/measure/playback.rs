//! One game as its map shows it after each turn: the truth, and what each faction believes.

use super::{Candlebre, Roster, roster};
use crate::{
    error::Result,
    model::{
        GameKey,
        playback::{self, Bond, Frame, Gauge, Handover, Place, Playback, Relation, Sight, Spy},
    },
    models::candlebre::prelude::*,
    named::spoken,
};

pub fn record(model: &Candlebre, key: GameKey) -> Result<Playback> {
    let (book, mut seated) = (&model.book, model.start(key, Log::new(Depth::Events))?);
    let roster = roster(&seated.game);
    let mut frames = Vec::new();
    loop {
        frames.push(frame(&seated.game, &roster));
        seated.game.log.events.clear();
        if seated.game.ending.is_some() {
            break;
        }
        seated.play_turn()?;
    }
    let place = |id| Place {
        name: book.map.name(id),
        neighbours: book.map.neighbours(id).iter().map(|next| next.index()).collect(),
    };
    let goals = [Some(book.victory.honor), Some(seated.game.provinces_to_win().ceil()), None, None];
    let gauges = ["honor", "provinces", "units", "gold"].into_iter().zip(goals);
    Ok(Playback {
        factions: book.factions.iter().map(|faction| faction.name.clone()).collect(),
        places: book.map.ids().map(place).collect(),
        gauges: gauges.map(|(name, goal)| Gauge { name, goal }).collect(),
        choice_kind: "choice",
        minor_kinds: vec![EventKind::Standing.name(), "season", "odds"],
        frames,
    })
}

/// The log holds the events of the last turn only.
fn frame(game: &Game, roster: &Roster) -> Frame {
    let (places, listed) = (game.book.map.ids(), |faction: PlayerId| game.factions[faction]);
    let armies = game.living.flat_map(ArmyId::all).filter_map(|id| {
        Some(playback::Army { faction: listed(id.faction), place: game.army(id)?.at.index() })
    });
    let belief = |&viewer: &PlayerId| game.living.has(viewer).then(|| sight(game, roster, Some(viewer)));
    let pairs = game.living.flat_map(|holder| game.rivals(holder).map(move |subject| (holder, subject)));
    let mut frame = Frame {
        turn: game.turn,
        owners: places.clone().map(|id| game.owner(id).map(listed)).collect(),
        forts: places.map(|id| game.provinces[id].land.fort).collect(),
        armies: armies.collect(),
        battles: Vec::new(),
        handovers: Vec::new(),
        flows: Vec::new(),
        relations: pairs.map(|(holder, subject)| relation(game, holder, subject)).collect(),
        truth: sight(game, roster, None),
        beliefs: roster.iter().map(belief).collect(),
    };
    game.log.events.iter().for_each(|(_, event)| note(game, event, &mut frame));
    frame.flows.iter_mut().for_each(|flow| flow.change = to_tenths(flow.change));
    frame.flows.retain(|flow| flow.change != 0.0);
    frame
}

fn note(game: &Game, event: &GameEvent, frame: &mut Frame) {
    let listed = |faction: PlayerId| game.factions[faction];
    match *event {
        GameEvent::Battle { ref battle, loser, .. } => frame.battles.push(playback::Battle {
            place: battle.province.index(),
            attacker: battle.sides[Role::Attacker].faction.map(listed),
            is_won: loser == Role::Defender,
        }),
        GameEvent::Province { id, from, how, .. } if how != Transfer::Conquest => {
            frame.handovers.push(Handover { place: id.index(), from: from.map(listed), how: how.name() });
        }
        GameEvent::Honor { faction, cause, change, .. } => {
            let (faction, cause) = (listed(faction), game.book.name(cause));
            match frame.flows.iter_mut().find(|flow| flow.faction == faction && flow.cause == cause) {
                Some(flow) => flow.change += change,
                None => frame.flows.push(playback::Flow { faction, cause: cause.into(), change }),
            }
        }
        _ => {}
    }
}

fn relation(game: &Game, holder: PlayerId, subject: PlayerId) -> Relation {
    let (status, opinion) = (game.pacts.status(holder, subject), game.standing.of(holder, subject));
    let (bond, name) = match status {
        Status::War => (Bond::War, status.name()),
        Status::Neutral => (Bond::None, "no pact"),
        Status::Peace => (Bond::Peace, status.name()),
        Status::Alliance => (Bond::Alliance, status.name()),
        Status::Vassalage { lord } => (Bond::Alliance, if lord == holder { "lord" } else { "vassal" }),
    };
    let arranged = Arrangement::ALL.iter().filter(|&&each| game.pacts.partners(holder, each).has(subject));
    let parts: Vec<String> =
        [name.to_owned()].into_iter().chain(arranged.map(|&each| spoken(each))).collect();
    Relation {
        holder: game.factions[holder],
        subject: game.factions[subject],
        bond,
        pact: parts.join(", "),
        opinion: opinion.round() as i32,
        attitude: game.book.bands.attitude(opinion).name(),
    }
}

/// Without a viewer, the truth.
fn sight(game: &Game, roster: &Roster, viewer: Option<PlayerId>) -> Sight {
    let view = viewer.map_or_else(|| game.truth(roster[0]), |viewer| game.view(viewer));
    let troops = |id| (viewer.is_none() || view.sees(id)).then(|| view.troops_in(id).count());
    let spies = game.living.flat_map(|master| {
        let is_known =
            move |agent: &&Agent| viewer.is_none_or(|me| me == master || agent.is_exposed_to(game, me));
        let known = game.agents[master].iter().filter(is_known);
        known.map(move |agent| Spy { faction: game.factions[master], place: agent.province.index() })
    });
    let figures = |faction| {
        vec![
            to_tenths(game.honor.of(faction)),
            game.realms[faction].holdings.provinces.len() as f64,
            view.troops_of(faction).count().into(),
            Budget::ALL.iter().map(|&budget| view.gold_of(faction, budget)).sum::<f64>().round(),
        ]
    };
    Sight {
        troops: game.book.map.ids().map(troops).collect(),
        spies: spies.collect(),
        figures: roster.iter().map(|&faction| game.living.has(faction).then(|| figures(faction))).collect(),
    }
}

fn to_tenths(honor: f64) -> f64 {
    (honor * 10.0).round() / 10.0
}
