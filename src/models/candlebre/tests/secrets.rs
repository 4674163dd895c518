//! A player acts on what it knows: all of that, and nothing else.

use super::{
    audit::{Audit, audit, every_rule},
    fixture::*,
};
use crate::models::candlebre::{
    Candlebre,
    actions::options,
    context::Player,
    players::{Planner, Weigher, messages},
};

/// Everything that a player would make of a question: its answer, its reasons, and the worth of some options.
fn thoughts(
    mut player: impl Player,
    game: &Game,
    me: PlayerId,
    question: &Question,
) -> (Option<Order>, String) {
    let view = &game.view(me);
    player.survey(view);
    let answer = player.answer(view, question).unwrap().copied();
    let options: Vec<Order> = options(view, question).collect();
    let some = options.iter().step_by(1 + options.len() / 8);
    let described: Vec<_> =
        some.map(|option| messages::option(view, option, player.worth(view, question, option))).collect();
    (answer, format!("{:?}\n{options:?}\n{described:?}\n{}", player.take_reasons(), messages::view(view)))
}

/// Changes everything that `me` cannot see.
fn scramble(game: &mut Game, me: PlayerId) {
    let allies = game.pacts.allies(me);
    let unseen: Vec<ProvinceId> = game.book.map.ids().filter(|&id| !game.view(me).sees(id)).collect();
    for &id in &unseen {
        game.provinces[id].garrison = Troops::of(Unit::Cavalry, 7 + id.index() as u32);
    }
    for rival in game.rivals(me) {
        game.gold.spend(rival, Budget::Infrastructure, f64::MAX);
        game.gold.earn(rival, Budget::Military, 5000.0);
        let realm = &mut game.realms[rival];
        realm.research.levels.values_mut().for_each(|level| *level = (*level + 5) % 11);
        realm.research.points += 500.0;
        realm.research.studying = None;
        (realm.influence, realm.mana, realm.spy_points) = (realm.influence + 300.0, realm.mana + 700.0, 19.0);
        (realm.clergy, realm.wizardry) = (!realm.clergy, !realm.wizardry);
        realm.hand = game.book.deck.at(2).into_iter().filter(|_| realm.hand.is_empty()).collect();
        realm.staff.values_mut().for_each(|count| *count += 4);
        realm.operations.clear();
        realm.dossiers = Default::default();
        realm.accounts = Default::default();
        for id in ArmyId::all(rival) {
            game.update_army(id, |army| {
                army.spies += 3;
                if unseen.contains(&army.at) && !allies.has(rival) {
                    army.troops += Troops::of(Unit::Archers, 40);
                }
            });
        }
        game.add_agent(rival, game.realms[me].holdings.provinces[0], true, None);
    }
    let bystanders = game.rivals(me);
    if let Some((by, to)) = bystanders.min().zip(bystanders.max()) {
        game.promises.push(Promise { by, to, duty: Duty::Attack(me), until: u32::MAX });
    }
    if let Some(battle) = &mut game.battle {
        let role = battle.role_of(me).other();
        let enemy = &mut battle.sides[role];
        (enemy.spies, enemy.spies_ready, enemy.spies_activated) = (enemy.spies + 2, 1, 1);
    }
    // Nobody is told that its spy has been found out.
    for place in 0..game.agents[me].len() {
        let agent = game.agents[me][place];
        game.agents[me][place].known_to = game.owner(agent.province).filter(|_| agent.known_to.is_none());
    }
}

#[track_caller]
fn assert_blind(player: &(impl Player + Clone), view: &View, question: &Question) {
    let (game, mut scrambled) = (view.whole_game(), view.whole_game().clone());
    scramble(&mut scrambled, view.me);
    let [real, other] = [game, &scrambled].map(|game| thoughts(player.clone(), game, view.me, question));
    assert!(real == other, "turn {}, {question:?}:\n{real:?}\n{other:?}", game.turn);
}

#[test]
fn what_a_faction_cannot_see_changes_none_of_its_answers_or_options() {
    every_rule(|Audit { player, view, question }| {
        assert_blind(&player.clone().explaining(true), view, question)
    });
}

#[test]
fn the_same_scrambling_does_change_the_answers_of_those_who_see_it() {
    assert!(can_change_an_answer(&mixed_table(&[]), 1, |game, me, scrambled| {
        if let Some(rival) = game.rivals(me).next().filter(|_| scrambled) {
            scramble(game, rival);
        }
    }));
}

#[test]
fn what_a_planner_cannot_see_changes_none_of_its_plans() {
    let plan = ["every=1", "rollouts=2", "horizon=4"].map(|set| format!("personas.planner.plan.{set}"));
    let model = mixed_table(&[&plan[0], &plan[1], &plan[2], "run.turns=60"]);
    let personas = &model.lineup.personas;
    let (persona, mut plans) = (personas.get(personas.find("planner").unwrap()), 0);
    let game = Game::new(&model.book, super::audit::key(0), Log::default());
    audit(&model, 0..1, 25, |Audit { player, view, question }| {
        let planner = Planner::new(player.clone(), persona, personas, &game, super::audit::key(0), true);
        if question.topic() == Topic::Campaign {
            assert_blind(&planner, view, question);
        } else if question.topic() == Topic::Budget {
            let mut scrambled = view.whole_game().clone();
            scramble(&mut scrambled, view.me);
            let [real, other] = [view.whole_game(), &scrambled].map(|game| {
                let mut planner = planner.clone();
                planner.begin_turn(&game.view(view.me));
                format!("{:?}", planner.take_reasons())
            });
            assert!(real.contains("LookedAhead") && real == other);
            plans += 1;
        }
    });
    assert!(plans >= 8);
}

fn mixed_table(more: &[&str]) -> Candlebre {
    let pool = "balanced,saint,villain,warlord,diplomat,spymaster";
    let players = ["fury", "castillar", "wizards", "council", "mourngrym"]
        .map(|name| format!("factions.{name}.player={pool}"));
    let sets: Vec<&str> = players.iter().map(String::as_str).chain(more.iter().copied()).collect();
    compile(&BASELINE, &sets)
}

/// Whether, at some question of some games, two states of knowledge lead to different answers.
fn can_change_an_answer(model: &Candlebre, games: u64, know: impl Fn(&mut Game, PlayerId, bool)) -> bool {
    (0..games).any(|number| {
        let mut changed = false;
        audit(model, number..number + 1, 5, |Audit { player, view, question }| {
            let answer = |alternative| {
                let (mut game, mut player): (_, Weigher) = (view.whole_game().clone(), player.clone());
                know(&mut game, view.me, alternative);
                player.survey(&game.view(view.me));
                player.answer(&game.view(view.me), question).unwrap().copied()
            };
            changed = changed || answer(false) != answer(true);
        });
        changed
    })
}

fn can_change_a_choice(know: impl Fn(&mut Game, PlayerId, bool)) -> bool {
    can_change_an_answer(
        &mixed_table(&["setup.buildings=barracks,temple,mage_tower", "setup.research.diplomacy=4"]),
        60,
        know,
    )
}

#[test]
fn each_snooped_secret_can_change_what_its_owner_does() {
    for &secret in Secret::ALL {
        // The report is fresh both times, so only what it says can make the difference.
        let snoop = |game: &mut Game, me: PlayerId, other_truth: bool| {
            for rival in game.rivals(me) {
                let mut world = game.clone();
                if other_truth {
                    scramble(&mut world, me);
                    let deck = &game.book.deck;
                    let cards = (0..).map_while(|depth| deck.at(depth));
                    let honor = |card| game.truth(rival).alone().honor_from(&deck.card(card).effects);
                    let best = cards.max_by(|&a, &b| honor(a).total_cmp(&honor(b)));
                    world.realms[rival].hand = [best.unwrap(); 3].into_iter().collect();
                }
                world.reveal(me, rival, secret);
                game.realms[me].dossiers[rival] = world.realms[me].dossiers[rival];
            }
        };
        assert!(can_change_a_choice(snoop), "{secret:?} is of no use");
    }
}

/// Puts a spy in each rival province on the border, in place of any that it had.
fn watch_the_border(game: &mut Game, me: PlayerId) {
    for id in game.book.map.ids() {
        game.recall_agents(me, id);
        if game.provinces[id].land.borders.has(me) && game.owner(id).is_some_and(|owner| owner != me) {
            game.add_agent(me, id, false, None);
        }
    }
}

#[test]
fn a_provincial_spy_can_change_what_an_army_does() {
    let model = mixed_table(&[
        "factions.*.forbid=place_spy,plant_spy,dismiss_spy,rebellion,demolish,spell,intercession,letter",
    ]);
    assert!(
        can_change_an_answer(&model, 20, |game, me, spying| _ = spying.then(|| watch_the_border(game, me)))
    );
}

#[test]
fn a_double_agent_can_change_what_its_old_master_does() {
    assert!(can_change_a_choice(|game, me, turned| {
        watch_the_border(game, me);
        game.agents[me].iter_mut().for_each(|agent| agent.turned = turned);
    }));
}
