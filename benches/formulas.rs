//! Formulas as data beside the same arithmetic in Rust, weighted by how often a baseline game evaluates each.

use std::{hint::black_box, time::Instant};

use candlesim::bench::{Baseline, Track};

/// A test keeps these shares true.
const MIX: &str = include_str!("formula-mix.csv");
const ROUNDS: usize = 300;

/// The nanoseconds that one evaluation takes, as data and then in Rust: the best of rounds taken in turn.
fn time<const N: usize>(data: impl Fn([f64; N]) -> f64, rust: impl Fn([f64; N]) -> f64) -> [f64; 2] {
    let inputs: Vec<[f64; N]> = (0..1024)
        .map(|row| std::array::from_fn(|place| ((row * 7 + place * row / 3) % 30 + 1) as f64))
        .collect();
    assert!(inputs.iter().all(|&input| (data(input) - rust(input)).abs() < 1e-9), "the two must agree");
    (0..ROUNDS).fold([f64::MAX; 2], |[a, b], _| [a.min(round(&inputs, &data)), b.min(round(&inputs, &rust))])
}

#[inline(never)]
fn round<const N: usize>(inputs: &[[f64; N]], formula: &impl Fn([f64; N]) -> f64) -> f64 {
    let began = Instant::now();
    // Hiding the formula each time stops its weights from staying in registers, as they cannot in a game.
    inputs.iter().for_each(|&input| _ = black_box(black_box(formula)(input)));
    began.elapsed().as_secs_f64() * 1e9 / inputs.len() as f64
}

macro_rules! twins {
    ($formula:expr, $rust:expr) => {{
        let formula = &$formula;
        time(move |values| formula.eval_values(values, 0.0), $rust)
    }};
    (table $formula:expr, $rust:expr) => {{
        let formula = &$formula;
        time(move |[whole]| formula.at(whole as u32, 0.0), $rust)
    }};
}

fn costs(baseline: &Baseline, text: &str) -> [f64; 2] {
    let rules = baseline.rules();
    let (honor, diplomacy, espionage) = (&rules.honor, &rules.diplomacy, &rules.espionage);
    match text {
        "12 - 0.2 * loyalty - units" => {
            twins!(rules.loyalty.revolt, |[loyalty, units]| 12.0 - 0.2 * loyalty - units)
        }
        "min(400, 100 * own / rival)" => {
            twins!(diplomacy.ratio, |[own, rival]| (100.0 * own / rival).min(400.0))
        }
        "(run.turns - turn) * income" => {
            twins!(diplomacy.province_value, |[turn, income]| (150.0 - turn) * income)
        }
        "w_offer * offer + w_standing * standing + w_regard * regard + w_size * size" => {
            twins!(diplomacy.province.accept, |[standing, _, offer, regard, size, ..]| {
                0.25 * offer + 0.25 * standing + 0.25 * regard + 0.25 * size
            })
        }
        "24 * level * level" => {
            twins!(table rules.research.cost[Track::Combat], |[level]| 24.0 * level * level)
        }
        "if(favor > 0, favor / 2, favor)" => {
            twins!(diplomacy.standing_change, |[favor]| if favor > 0.0 { favor / 2.0 } else { favor })
        }
        "100 * (to_them - to_you) / max(to_them, to_you, 4 * income)" => {
            twins!(diplomacy.favor, |[them, you, income]| 100.0 * (them - you)
                / them.max(you).max(4.0 * income))
        }
        "land * (1 + 0.02 * infrastructure)" => {
            twins!(rules.economy.income, |[land, level]| land * (1.0 + 0.02 * level))
        }
        "min(10, 2 * spies)" => twins!(espionage.home_guard, |[spies]| (2.0 * spies).min(10.0)),
        "10 + espi" => twins!(espionage.professional_bonus, |[espi]| 10.0 + espi),
        "min(combat_cap, attacker_gold / defender_gold + 1)" => {
            twins!(honor.combat, |[attacker, defender]| (attacker / defender + 1.0).min(10.0))
        }
        "6 + provinces" => twins!(rules.research.points, |[provinces]| 6.0 + provinces),
        "income" => twins!(espionage.uprising.funding_cost, |[income]| income),
        "0" => twins!(espionage.snoop.honor_loss, |_| 0.0),
        "espionage.base_chance + 5 * espi - 2 * rival_espi - rival_taverns" => {
            twins!(espionage.snoop.success, |[espi, rival, taverns]| 50.0 + 5.0 * espi
                - 2.0 * rival
                - taverns)
        }
        "income * threat / 100" => twins!(diplomacy.peace.value, |[income, threat]| income * threat / 100.0),
        "earned" => twins!(honor.broken_treaty, |[earned]| earned),
        "50 + 0.5 * standing + 20 * ways_and_means" => {
            twins!(diplomacy.celebration.attend, |[standing, ways]| 50.0 + 0.5 * standing + 20.0 * ways)
        }
        "max(0, 2 * level)" => twins!(honor.looting, |[level]| (2.0 * level).max(0.0)),
        "value / 50" => twins!(honor.gift, |[value]| value / 50.0),
        "w_standing * standing + w_honor * honor_val + w_offer * offer + w_regard * regard" => {
            twins!(diplomacy.letter.accept, |[standing, honor, offer, regard, ..]| {
                0.3 * standing + 0.15 * honor + 0.3 * offer + 0.25 * regard
            })
        }
        "10 * espi + guilds - 10 * rival_espi - rival_guilds + if(adjacent, 10, -5) - 10 * units - 5 * fort" =>
        {
            twins!(espionage.rebellion.success, |[espi, rival, guilds, theirs, adjacent, units, fort]| {
                let nearness = if adjacent != 0.0 { 10.0 } else { -5.0 };
                10.0 * espi + guilds - 10.0 * rival - theirs + nearness - 10.0 * units - 5.0 * fort
            })
        }
        "min(15, 10 + floor(turns / 4))" => {
            twins!(table diplomacy.peace_bonus, |[turns]| (10.0 + (turns / 4.0).floor()).min(15.0))
        }
        "if(honor >= honor.levels.fifth.from, honor / 8, 0)" => {
            twins!(diplomacy.suspicion, |[honor]| if honor >= 161.0 { honor / 8.0 } else { 0.0 })
        }
        "(if(honor >= 200, honor - 200, honor) - rival_honor) / 3" => {
            twins!(diplomacy.honor_val, |[own, rival]| (if own >= 200.0 { own - 200.0 } else { own } - rival)
                / 3.0)
        }
        "0.01 * abs(standing)" => twins!(diplomacy.reply.prompt, |[standing]| 0.01 * standing.abs()),
        "0.02 * abs(standing)" => twins!(diplomacy.reply.late, |[standing]| 0.02 * standing.abs()),
        "40 * spell_level" => twins!(rules.magic.spell.cost, |[level]| 40.0 * level),
        "1 + 0.125 * provinces" => twins!(rules.war.leader.limit, |[provinces]| 1.0 + 0.125 * provinces),
        "spell_level * income" => twins!(rules.magic.spell.ruin, |[level, income]| level * income),
        "min(2, units / 25)" => twins!(rules.relations.border_tension, |[units]| (units / 25.0).min(2.0)),
        "(run.turns - turn) * income * share" => {
            twins!(diplomacy.titles.value, |[turn, income]| (150.0 - turn) * income * 0.1)
        }
        "0.5 * military" => twins!(diplomacy.attack_request.value, |[military]| 0.5 * military),
        "points_needed - points_per_turn" => twins!(diplomacy.research.value, |[needed, made]| needed - made),
        _ => panic!("`{text}` is in the mix and has no twin in Rust"),
    }
}

fn main() {
    let baseline = Baseline::load().expect("the built-in baseline compiles");
    let (mut covered, mut all_data, mut all_rust) = (0.0, 0.0, 0.0);
    println!("share,data_ns,rust_ns,ratio,formula");
    for row in csv::Reader::from_reader(MIX.as_bytes()).deserialize() {
        let (share, text): (f64, String) = row.expect("the mix is a share and a formula on each line");
        let [data, rust] = costs(&baseline, &text);
        println!("{share},{data:.2},{rust:.2},{:.2},\"{text}\"", data / rust);
        (covered, all_data, all_rust) = (covered + share, all_data + share * data, all_rust + share * rust);
    }
    println!(
        "{covered:.4},{:.2},{:.2},{:.2},the mix",
        all_data / covered,
        all_rust / covered,
        all_data / all_rust
    );
}
