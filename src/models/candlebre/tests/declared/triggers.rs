use super::*;
use crate::model::GameKey;

#[test]
fn one_of_each_turn_comes_after_drift() {
    let mut game = table_under("[triggers.weary]\nwhen = 'me.wars >= 2'\neffects = ['me.honor -= 1']");
    [B, C].into_iter().for_each(|rival| game.put_pact(A, rival, Status::War, 0));
    game.put_honor(A, 20.0);
    game.play_turns(1);
    near(game.honor.of(A), 20.0 * 0.99 - 1.0);
    assert_eq!(game.honor.of(B), 0.0);
}

#[test]
fn one_of_an_event_reads_it_and_may_be_about_its_target() {
    let mut game = table_under(
        "[triggers.oathbreaker]\non = 'pact.war'\nwhen = 'event.broke_treaty'\neffects = ['me.mana -= 100']
         [triggers.martyr]\non = 'pact.war'\nwhose = 'target'\nfactions = ['b']\neffects = ['me.influence += rival.order']
         [triggers.tax]\non = 'action.build_*'\neffects = ['province.loyalty -= event.amount / 10']",
    );
    game.put_pact(C, B, Status::Peace, 1);
    game.play(|game| [(A, D), (C, B)].map(|(aggressor, victim)| game.make_war(aggressor, victim)));
    game.execute(A, Build { province: at("A2"), building: Building::Market });
    game.play(|game| game.fire_triggers());
    assert_eq!(
        ["a.mana", "c.mana", "b.influence", "d.influence"].map(|name| game.read(name)),
        [1000.0, 900.0, 1003.0, 1000.0]
    );
    assert_eq!(game.provinces[at("A2")].land.loyalty, 84.0);
}

#[test]
fn one_with_a_chance_fires_that_often() {
    let game = table_under("[triggers.omen]\nchance = 30\neffects = ['me.mana = 0']");
    let fire = |game: &mut Table| game.play(|game| _ = (game.raise_turn_triggers(A), game.fire_triggers()));
    assert_rate(game.outcomes(fire).map(|game| game.read("me.mana") == 0.0), 30.0);
}

/// Each link is set off by the honor that the one before it gave.
fn chain_of(length: usize) -> Result<f64, String> {
    let link = |place: usize| {
        let on = if place == 0 { "turn".into() } else { format!("honor.link{}", place - 1) };
        [format!("triggers.link{place}.on={on}"), format!("triggers.link{place}.effects=me.honor += 1")]
    };
    let model = compile(&BASELINE, &(0..length).flat_map(link).collect::<Vec<_>>());
    let mut seated = model.start(GameKey { seed: 1, game: 0 }, Log::default()).unwrap();
    seated.play_turn().map_err(|error| error.to_string())?;
    Ok(seated.log.honor[A][HonorCause::Declared(length as u8 - 1)].gained)
}

#[test]
fn triggers_set_each_other_off_to_a_depth_of_eight() {
    assert_eq!(chain_of(8), Ok(1.0));
    let refusal = chain_of(9).unwrap_err();
    assert!(refusal.contains("a depth of 8: link0 -> link1 -> link2"), "{refusal}");
}
