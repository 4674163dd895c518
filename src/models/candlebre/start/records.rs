//! How each part of the game's state, and of a player's memory, is saved.

use serde_json::{Value, json};

use super::stored::*;
use crate::{
    mechanics::murder::{
        character::{Mark, Marks},
        scene::Murderer,
    },
    models::candlebre::{
        players::{Aims, Claim, Memory, Outlook, Plans, Rival, Situation},
        prelude::*,
    },
};

// What is `apart` is a total that follows from the rest, or is saved by `parts`.
stored! {
    Realm {
        accounts, research, influence in Stock, mana in Stock, spy_points in Stock, wizardry, clergy, armies, staff,
        operations, dossiers, hand, aid in Stock, cooldowns, reception, embarrassment, standing_order in Share, spared;
        flat holdings
    }
    Holdings {
        extra_income, broken_agreements, turns_at_winning_honor, slandered_until, courtier, feast;
        apart provinces, income, buildings, neighbours, frontiers, titled
    }
    Accounts { revenue, upkeep, funded, troops }
    Research { points in Stock, studying; flat levels in Level }
    Festivity { reception, neighbour, spoiled }
    Feast { occasion, company }
    Murderer { marks, kills }
    Army { at, spies, moves, rested_by, busy_until, infiltrators; flat troops }
    Agent { province as at, professional, known_to, turned }
    Operation { task, team, due, magic in Stock }
    Dossier { fresh_until, honor_in_hand, influence, mana, gold, levels in Level, studying, troops }
    Captives { troops, leaders }

    Province {
        garrison, levied, trained_spy, trained_inquisitor;
        flat land;
        apart armies, army_troops, neighbours, watchers
    }
    Land { fort, titles, shielded, closed_until, vacated_until; apart owner, income, loyalty, buildings, borders }

    Pact { since in Past, until, earned, arrangements as tenures, vassalage; apart status }
    Tenure { since in Past, earned }
    Dealings {
        last_letter in Past, refusals, last_refusal in Past, next_envoy, last_gift, broke_treaty_in in Past,
        embarrassment, stood_down, distrusts_stand_down;
        apart regard, herald
    }
    Promise { by, to, duty in Stock, until in Deadline }
    Delayed { from, to, offer, aid in Stock }
    Lasting { quantity, change, cause, until }
    Cause { honor, standing }
    Moment { turn, step }

    Reception { guest, province }
    Errand { victim, goal, by }
    Uprising { province, victim, subvert, funded }
    Enact { action, rival, province }

    Memory { mood in Share, outlook, plans, strategy, senses }
    Outlook {
        horizon, future, revenue, spare_upkeep, victory_value, province, prize, gold, influence, mana, spy_point,
        spare_income, cheapest_land, rivals, runaway, friend, pressing, chose_peace in Past, has_aims, aims, claims
    }
    Rival { strength, danger, harm, favour, menace, grudge, coin }
    Plans { situation, review, reviews, politics, wanted, misses, declared_misses }
    Situation { rivals, neighbours, enemies, treaties }
    Aims { honor, unit, province, gold, influence, mana, spy_point, study, ally, repute }
    Claim { threat, honor, quarry }
}

variants! {
    Duty = Self::Attack(PlayerId::First); {
        "pay": Pay { gold: gold, instalments: instalments }, "attack": Attack { 0: target },
        "assault": Assault { 0: province }, "spare": Spare { 0: target }
    }
    Task = Self::Errand(Stored::blank()); {
        "errand": Errand { 0: errand }, "uprising": Uprising { 0: uprising }, "declared": Declared { 0: order }
    }
    Quantity = Self::Faction(PlayerId::First, FactionWord::Honor); {
        "faction": Faction { 0: faction, 1: word }, "standing": Standing { holder: holder, subject: subject },
        "regard": Regard { holder: holder, subject: subject }, "province": Province { 0: province, 1: word }
    }
}

/// In the form that bots speak. None of these depends on who gives the order.
fn from_json<T: Json>(value: &Value, reading: Reading) -> Checked<T> {
    T::from_json(value, reading.names, PlayerId::First).map_err(Fault::new)
}

fn registered<T: Registered>(value: &Value, noun: &str, reading: Reading) -> Checked<T> {
    let registry = &reading.names.book.registry;
    choice(value, noun, &registry.names::<T>()).map(|place| registry.all().collect::<Vec<T>>()[place])
}

values! {
    CardId = CardId(0), |card, names| card.to_json(names), |value, reading| from_json(value, reading)?;
    Goal = Goal::StealGold, |goal, names| goal.to_json(names), |value, reading| from_json(value, reading)?;
    ActionId = ActionId { place: 0, kind: ActionKind::March, sort: ActionSort::Deed, is_modified: false },
        |action, names| action.to_json(names), |value, reading| from_json(value, reading)?;
    HonorCause = Self::Fate, |&cause, names| names.book.name(cause), |value, reading| registered(value, "cause", reading)?;
    StandingCause = Self::Fate, |&cause, names| names.book.name(cause),
        |value, reading| registered(value, "cause", reading)?;
    Victory = Self::Time, |&victory, names| names.book.name(victory),
        |value, reading| registered(value, "victory", reading)?;
    Marks = Marks::default(), |marks, names| marks.iter().collect::<Vec<_>>().store(names),
        |value, reading| reading.read::<Vec<Mark>>(value)?.into_iter().fold(Marks::default(), Marks::with);
}

/// The only orders that outlast a turn are the overtures that can be kept waiting.
macro_rules! overtures {
    ($($name:literal: $variant:ident),+) => {
        values! {
            Order = OfferAlliance(PlayerId::First).into(),
            |order, names| match order {
                $(Order::$variant(offer) => json!([$name, offer.to_json(names)]),)+
                _ => unreachable!("only an overture is kept waiting"),
            },
            |value, reading| {
                let readers = [$((|value, reading| from_json(value, reading).map(Order::$variant)) as OrderReader),+];
                readers[choice(&value[0], "overture", &[$($name),+])?](&value[1], reading)?
            };
        }
    };
}

type OrderReader = fn(&Value, Reading) -> Checked<Order>;

overtures! {
    "letter": Letter, "gift": Gift, "peace": OfferPeace, "alliance": OfferAlliance, "arrangement": ProposeArrangement,
    "vassalage": OfferVassalage, "battle_plan": Coordinate
}

impl Stored for Troops {
    fn blank() -> Self {
        Self::default()
    }

    as_record!();
}

impl Record for Troops {
    fn store_fields(&self, names: &Names, fields: &mut Fields) {
        Unit::ALL.iter().for_each(|&unit| store_field(unit.name(), &self[unit], names, fields));
    }

    fn restore_field(&mut self, name: &str, value: &Value, reading: Reading) -> Option<Checked> {
        Unit::ALL.iter().find(|unit| unit.name() == name).map(|&unit| self[unit].restore(value, reading))
    }
}

/// By the numbers that a replay gives them, which may have gaps.
impl Stored for [Option<Army>; MAX_ARMIES] {
    fn blank() -> Self {
        Self::default()
    }

    fn store(&self, names: &Names) -> Value {
        let mut fields = Fields::new();
        (1..)
            .zip(self)
            .for_each(|(number, army)| store_field(&format!("{number}"), army, names, &mut fields));
        fields.into()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        each_field(value, &mut |name, value| self[item_number(name, MAX_ARMIES)?].restore(value, reading))
    }
}
