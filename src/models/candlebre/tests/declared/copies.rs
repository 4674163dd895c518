use super::*;

#[test]
fn a_theft_written_as_data_plays_like_the_built_in_one() {
    let mut game = table_under(include_str!("copies.toml")).with_spies(4, 6);
    ["A1", "A2", "A3", "B1"].into_iter().for_each(|name| game.erect(at(name), Building::Tavern));
    (game.realms[B].research.points, game.realms[B].staff[Operative::Spy]) = (12.0, 2);
    game.put_honor(A, 20.0);
    for goal in [Goal::StealGold, Goal::CorruptResearch, Goal::StealResearch] {
        let errand: Order = Errand { victim: B, goal, by: Operative::Spy }.into();
        let copy: Order = game.enact(&format!("own_{}", goal.kind()), Some(B), None).into();
        assert_eq!(
            (errand.cost(&game.view(A)), game.percent(errand)),
            (copy.cost(&game.view(A)), game.percent(copy))
        );
        let names = [
            "game.turn",
            "me.gold",
            "b.gold",
            "me.research",
            "b.research",
            "me.honor",
            "b.honor",
            "rival.standing",
            "me.spies",
        ];
        let [built_in, data] = [errand, copy].map(|order| {
            Case::new(&game, order)
                .trials()
                .map(|(_, game)| names.map(|name| game.read(name)))
                .collect::<Vec<_>>()
        });
        for (place, name) in names.iter().enumerate() {
            let gaps = || built_in.iter().zip(&data).map(|(a, b)| a[place] - b[place]);
            let (sum, squares) = (gaps().sum::<f64>(), gaps().map(|gap| gap * gap).sum::<f64>());
            assert!(sum.abs() <= 4.0 * squares.sqrt(), "{goal:?} differs in {name}, by {sum} in all");
        }
    }
}
