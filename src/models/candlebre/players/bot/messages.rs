//! What a bot is told: the particulars of a question, its options, and the faction's view.

use enum_map::EnumMap;
use serde_json::{Map, Value, json};

use crate::{
    models::candlebre::{actions::Action, prelude::*},
    named::{Named, all, name},
};

/// The fields of an option that are not part of its order.
pub const DESCRIPTIVE: [&str; 6] = ["action", "text", "price", "cost", "chance", "worth"];

fn order(order: &Order, names: &Names) -> Value {
    let mut fields = with_action!(order, action => action.to_json(names));
    fields["action"] = names.book.name(order.kind()).into();
    fields
}

pub fn option(view: &View, option: &Order, worth: f64) -> Value {
    let (names, cost) = (view.names(), option.cost(view));
    let mut fields = order(option, &names);
    fields["text"] = option.tell(&names).into();
    fields["price"] = (cost.gold + cost.pledge).into();
    let others = [("influence", cost.influence), ("mana", cost.mana), ("spy_points", cost.spy_points)];
    fields["cost"] = json!({"budget": cost.budget.name()});
    others
        .into_iter()
        .filter(|(_, amount)| *amount > 0.0)
        .for_each(|(stock, amount)| fields["cost"][stock] = amount.into());
    fields["chance"] = option.chance(view).unwrap_or(Chance::SURE).fraction().into();
    fields["worth"] = worth.into();
    fields
}

pub fn particulars(question: &Question, names: &Names) -> Value {
    let mut about = match *question {
        Question::Aid { order: aided, .. } => json!({"order": order(&aided, names)}),
        Question::Loot { fallen } => json!({"fallen": fallen}),
        Question::GiftOffered { gift, honor, overdue, .. } => {
            json!({"offer": order(&gift.into(), names), "honor": honor, "overdue": overdue})
        }
        Question::MercyOffered { sentence } => json!({"offer": order(&sentence.into(), names)}),
        Question::LetterReceived { letter, overdue, .. } => {
            json!({"offer": order(&letter.into(), names), "overdue": overdue})
        }
        Question::TreatyOffered { offer, overdue, .. } => {
            json!({"offer": order(&offer, names), "overdue": overdue})
        }
        Question::RequestReceived { offer, .. } => json!({"offer": order(&offer, names)}),
        Question::CounterOffer { letter, price } => {
            json!({"order": order(&letter.into(), names), "demand": price})
        }
        Question::Titles { province, .. } | Question::Uprising { province, .. } => {
            json!({"province": names.place(province)})
        }
        Question::Guards { awareness, .. } => json!({"awareness": awareness.name()}),
        Question::Tribute { gold, threat, .. } => json!({"demand": gold, "threat": threat}),
        Question::League { against, .. } => json!({"against": names.of(against)}),
        _ => json!({}),
    };
    question.rival().inspect(|&rival| about["rival"] = names.of(rival).into());
    question.army().inspect(|army| about["army"] = army.to_json(names));
    about
}

fn each<E: Named, T: Into<Value>>(value: impl Fn(E) -> T) -> Value {
    all().map(|item| (name(item).to_owned(), value(item).into())).collect::<Map<_, _>>().into()
}

/// Kinds of which there are none are left out.
fn troops(troops: Troops) -> Value {
    let present = Unit::ALL.iter().filter(|&&unit| troops[unit] > 0);
    present.map(|&unit| (unit.name().to_owned(), troops[unit].into())).collect::<Map<_, _>>().into()
}

/// Whatever is hidden from the faction is as it believes it to be.
pub fn view(view: &View) -> Value {
    let (names, own) = (view.names(), view.own());
    let army = |id: ArmyId| {
        let Army { at, troops: units, spies, moves, .. } = *view.army(id)?;
        Some(
            json!({"army": id.to_json(&names), "at": names.place(at), "troops": troops(units), "spies": spies, "moves": moves}),
        )
    };
    let promise = |promise: &Promise| {
        let (duty, details) = match promise.duty {
            Duty::Pay { gold, instalments } => ("pay", json!({"gold": gold, "instalments": instalments})),
            Duty::Attack(target) => ("attack", json!({"target": names.of(target), "until": promise.until})),
            Duty::Assault(id) => ("assault", json!({"province": names.place(id), "until": promise.until})),
            Duty::Spare(target) => ("spare", json!({"target": names.of(target), "until": promise.until})),
        };
        json!({"by": names.of(promise.by), "to": names.of(promise.to), duty: details})
    };
    let everyone = PlayerSet::first(view.book().factions.len());
    json!({
        "turn_limit": view.book().turns,
        "provinces_to_win": view.provinces_to_win().ceil(),
        "honor_to_win": view.book().victory.honor,
        "factions": everyone.map(|id| (names.of(id).to_owned(), faction(view, id))).collect::<Map<_, _>>(),
        "provinces": view.map().ids().map(|id| (names.place(id), province(view, id))).collect::<Map<_, _>>(),
        "armies": ArmyId::all(view.me).filter_map(army).collect::<Value>(),
        "staff": each(|kind: Operative| own.staff[kind]),
        "spy_points": own.spy_points,
        "research_points": own.research.points,
        "studying": own.research.studying.map(Track::name),
        "hand": own.hand.iter().map(|card| card.to_json(&names)).collect::<Value>(),
        "promises": view.promises().map(promise).collect::<Value>(),
        "battle": view.battle().map(|under_way| battle(under_way, &names)),
    })
}

fn faction(view: &View, id: PlayerId) -> Value {
    let (me, holdings) = (view.me, view.holdings(id));
    let mut fields = json!({
        "alive": !holdings.provinces.is_empty(),
        "honor": view.honor().of(id),
        "level": view.honor().level(id),
        "provinces": holdings.provinces.len(),
        "income": holdings.income,
        "gold": each(|budget: Budget| view.gold_of(id, budget)),
        "influence": view.influence_of(id),
        "mana": view.mana_of(id),
        "research": each(|track: Track| view.level_of(id, track)),
        "troops": troops(view.troops_of(id)),
        "claims": view.book().registry.victories.iter().cloned().zip(view.streaks(id).iter().map(|&turns| turns.into())).collect::<Map<_, _>>(),
    });
    let others = (view.rivals() | PlayerSet::only(me)).without(id);
    let toward = |value: &dyn Fn(PlayerId) -> Value| {
        others.map(|other| (view.names().of(other).to_owned(), value(other))).collect::<Map<_, _>>().into()
    };
    fields["opinions"] = toward(&|other| view.standing(id, other).into());
    fields["pacts"] = toward(&|other| {
        match view.pacts().status(id, other) {
            Status::Vassalage { lord } if lord == id => "lord",
            Status::Vassalage { .. } => "vassal",
            status => status.name(),
        }
        .into()
    });
    if id != me {
        fields["regard"] = view.their_dealings(id).regard.into();
        fields["chooses"] = view.chooses(id).into();
        fields["plan"] = view.plan_of(id).to_json(&view.names());
        fields["herald"] = view.has_herald(id).into();
    }
    fields
}

fn province(view: &View, id: ProvinceId) -> Value {
    let (names, land) = (view.names(), view.land(id));
    json!({
        "owner": land.owner.to_json(&names),
        "income": land.income,
        "loyalty": land.loyalty,
        "fort": land.fort,
        "buildings": land.buildings.iter().map(Building::name).collect::<Value>(),
        "neighbours": view.map().neighbours(id).iter().map(|&next| names.place(next)).collect::<Value>(),
        "troops": troops(view.troops_in(id)),
        "seen": view.sees(id),
    })
}

fn battle(battle: &Battle, names: &Names) -> Value {
    let sides: EnumMap<Role, Value> = battle.sides.map(|_, side| {
        json!({"faction": side.faction.to_json(names), "troops": troops(side.troops), "leaders": side.leaders})
    });
    let [attacker, defender] = sides.into_array();
    json!({"province": names.place(battle.province), "attacker": attacker, "defender": defender})
}
