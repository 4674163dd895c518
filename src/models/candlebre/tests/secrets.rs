//! A player acts on what it knows: all of that, and nothing else.

use super::fixture::*;
use crate::models::candlebre::{
    espionage::intelligence::Secret,
    measure::log::{Depth, Log},
    players::Player,
    rules::Rulebook,
    war::captives::{Captive, Sentence, Verdict},
};

/// Every question that can be put outside a battle, and without an offer in hand.
fn questions(game: &Game, me: PlayerId) -> Vec<Question> {
    use Question::*;
    let mut questions = vec![
        Budget, Study, Funding, Build, Powers, Purchase, Diplomacy, Court, Staff, Espionage, Leaders,
        Garrisons,
    ];
    questions.extend(ArmyId::all(me).flat_map(|army| [Recruits(army), Campaign(army), Assault(army)]));
    for rival in game.rivals(me) {
        let province = game.realms[me].holdings.provinces[0];
        let sentence =
            Sentence { captor: rival, owner: me, captive: Captive::Leader, verdict: Verdict::Free };
        let gift = super::actions::letters::gift(300.0);
        questions.extend([Captives(rival), Uprising { province, by: rival }, MercyOffered { sentence }]);
        questions.push(GiftOffered { from: rival, gift, honor: 6.0 });
    }
    questions
}

/// What a faction would do, and all that it weighed on the way.
fn intentions(game: &Game, me: PlayerId) -> (Vec<Option<Order>>, String) {
    let mut game = Game { log: Log::new(Depth::Reasons), ..game.clone() };
    game.look_ahead(me);
    game.take_stock(me);
    ArmyId::all(me).for_each(|id| game.update_army(id, |army| army.moves = 2));
    let orders = questions(&game, me).iter().map(|question| answer(&mut game, me, question)).collect();
    (orders, format!("{:?}", game.log.events))
}

fn answer(game: &mut Game, me: PlayerId, question: &Question) -> Option<Order> {
    let mut choice = None;
    game.decide(me, question, &mut choice);
    choice.map(|choice| choice.order)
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
        let listed = &game.book.factions[game.factions[rival]];
        game.players[rival] = Player::draw(game.book, listed, &mut game.dice(rival, Mechanic::Setup).fork());
    }
    // Nobody is told that its spy has been found out.
    for place in 0..game.agents[me].len() {
        let agent = game.agents[me][place];
        game.agents[me][place].known_to = game.owner(agent.province).filter(|_| agent.known_to.is_none());
    }
}

/// Each living faction in each of some turns of some games. Games are boxed, or the adapters overflow the stack.
fn positions(book: &Rulebook, games: u64, every: u32) -> impl Iterator<Item = (Box<Game<'_>>, PlayerId)> {
    (0..games).flat_map(move |number| {
        let mut game = Box::new(start(book, number));
        let turns = std::iter::from_fn(move || {
            for _ in 0..every {
                game.play_turn();
                if game.ending.is_some() {
                    return None;
                }
            }
            Some(game.clone())
        });
        turns.flat_map(|game| game.living.map(move |me| (game.clone(), me)))
    })
}

fn mixed_table(more: &[&str]) -> Rulebook {
    let pool = "balanced,saint,villain,warlord,diplomat,spymaster,random";
    let players = ["fury", "castillar", "wizards", "council", "mourngrym"]
        .map(|name| format!("factions.{name}.player={pool}"));
    let sets: Vec<&str> = players.iter().map(String::as_str).chain(more.iter().copied()).collect();
    compile(&BASELINE, &sets)
}

fn assert_blind_to_the_hidden(game: &Game, me: PlayerId) {
    let mut scrambled = game.clone();
    scramble(&mut scrambled, me);
    let ((orders, reasons), (scrambled_orders, scrambled_reasons)) =
        (intentions(game, me), intentions(&scrambled, me));
    assert_eq!(orders, scrambled_orders);
    assert!(reasons == scrambled_reasons, "turn {}:\n{reasons}\n{scrambled_reasons}", game.turn);
}

#[test]
fn what_a_faction_cannot_see_changes_none_of_its_choices() {
    let book = mixed_table(&[]);
    let tried = positions(&book, 6, 7).map(|(game, me)| assert_blind_to_the_hidden(&game, me)).count();
    assert!(tried > 100);
}

#[test]
fn the_same_scrambling_does_change_the_choices_of_those_who_see_it() {
    let book = mixed_table(&[]);
    assert!(positions(&book, 1, 7).any(|(game, me)| {
        let mut scrambled = game.clone();
        scramble(&mut scrambled, me);
        game.rivals(me).any(|rival| intentions(&game, rival).0 != intentions(&scrambled, rival).0)
    }));
}

#[test]
fn what_a_planner_cannot_see_changes_none_of_its_plans() {
    let plan = ["every=1", "rollouts=2", "horizon=4"].map(|set| format!("personas.planner.plan.{set}"));
    let book = mixed_table(&[&plan[0], &plan[1], &plan[2]]);
    let planners = compile(&BASELINE, &[&plan[0], &plan[1], &plan[2], "factions.fury.player=planner"]);
    for (mut game, me) in positions(&book, 2, 19) {
        game.players[me] =
            Player::draw(&planners, &planners.factions[0], &mut game.dice(me, Mechanic::Setup).fork());
        assert!(intentions(&game, me).1.contains("Plan"));
        assert_blind_to_the_hidden(&game, me);
    }
}

/// Whether, in some position, two states of knowledge lead to different deeds.
fn can_change_a_choice(know: impl Fn(&mut Game, PlayerId, bool)) -> bool {
    let book = mixed_table(&["setup.buildings=barracks,temple,mage_tower", "setup.research.diplomacy=4"]);
    positions(&book, 60, 5).any(|(game, me)| {
        let deeds = |alternative| {
            let mut game = game.clone();
            know(&mut game, me, alternative);
            game.take_stock(me);
            ArmyId::all(me).for_each(|id| game.update_army(id, |army| army.moves = 2));
            let questions = questions(&game, me);
            let order = |question: &Question| answer(&mut game, me, question);
            questions.iter().map(order).collect::<Vec<_>>()
        };
        deeds(false) != deeds(true)
    })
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
                    let best = cards.max_by(|&a, &b| deck.card(a).honor.total_cmp(&deck.card(b).honor));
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
fn a_provincial_spy_can_change_where_an_army_strikes() {
    let book = mixed_table(&[]);
    let changed = positions(&book, 20, 5).any(|(mut game, me)| {
        let strikes = |game: &Game| {
            let is_military = |order: &Order| matches!(order, Order::Attack(_) | Order::March(_));
            intentions(game, me).0.into_iter().map(|order| order.filter(is_military)).collect::<Vec<_>>()
        };
        let unaided = strikes(&game);
        watch_the_border(&mut game, me);
        strikes(&game) != unaided
    });
    assert!(changed);
}

#[test]
fn a_double_agent_can_change_what_its_old_master_does() {
    assert!(can_change_a_choice(|game, me, turned| {
        watch_the_border(game, me);
        game.agents[me].iter_mut().for_each(|agent| agent.turned = turned);
    }));
}
