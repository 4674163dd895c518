use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    thread::sleep,
    time::Duration,
};

use rayon::prelude::*;

use super::{in_order::BACKLOG_LIMIT, *};
use crate::{
    formula::{Binding, Bound, Formula, Parsed, inputs},
    model::testing::toy::{THROWS, Toy},
    stats::Sum,
};

/// Each game's number, row and count of events. It claims to be so large that four fill the backlog.
#[derive(Default)]
struct Log(Vec<(u64, Vec<Cell>, usize)>);

impl Chunk for Log {
    fn add_game(&mut self, game: u64, row: &[Cell], events: &[Event], _: &crate::model::Finds) {
        self.0.push((game, row.to_vec(), events.len()));
    }

    fn bytes(&self) -> usize {
        BACKLOG_LIMIT / 4
    }
}

fn on<T: Send>(threads: usize, games: Range<u64>, work: impl FnOnce(Batch) -> T + Send) -> T {
    pool(Some(threads)).unwrap().install(|| work(Batch { seed: 1, games, progress: &Progress::hidden() }))
}

fn record(model: &dyn Model, threads: usize, games: Range<u64>) -> Result<(Tally, Log)> {
    let mut log = Log::default();
    let write = |chunk: Log| {
        log.0.extend(chunk.0);
        Ok(())
    };
    let tally = on(threads, games, |batch| batch.record(model, 3, Log::default, write, NEVER))?;
    Ok((tally, log))
}

fn divide_by(divisor: f64) {
    inputs!(pub Divisor { divisor });
    let bound = Bound::new(Parsed::new("1 / divisor").unwrap().into(), vec![Binding::Input(0)]);
    Formula::new(bound, std::sync::Arc::new("toy.ratio")).eval(Divisor { divisor });
}

#[test]
fn any_number_of_threads_gives_the_same_tally_and_rows() {
    let (tally, log) = record(&Toy::new(), 1, 0..3000).unwrap();
    assert_eq!(tally.games(), 3000);
    assert!(log.0.iter().map(|entry| entry.0).eq(0..3000));
    for threads in [2, 7] {
        let (other_tally, other_log) = record(&Toy::new(), threads, 0..3000).unwrap();
        assert_eq!((&other_tally, &other_log.0), (&tally, &log.0));
    }
}

#[test]
fn ranges_of_games_merge_into_the_whole() {
    let part = |games| record(&Toy::new(), 3, games).unwrap().0;
    assert_eq!(merged([700..1000, 0..1, 5..5, 1..700].into_iter().map(part)), Some(part(0..1000)));
}

#[test]
fn only_the_first_games_are_traced() {
    let (_, log) = record(&Toy::new(), 2, 1..5).unwrap();
    assert!(log.0.iter().map(|entry| entry.2 as u32).eq([THROWS, THROWS, 0, 0]));
}

#[test]
fn metrics_are_the_same_without_detail_and_blank_before_each_game() {
    let bare = on(2, 0..2000, |batch| batch.tally(&Toy::new())).unwrap();
    let (full, _) = record(&Toy::new(), 2, 0..2000).unwrap();
    assert!((0..4).all(|metric| bare.estimate(metric) == full.estimate(metric)));
    assert!(bare.detail().distributions.is_empty());
    assert_eq!(bare.estimate(2).unwrap().n, 1000);
}

#[test]
fn a_die_thrown_from_the_streams_is_fair() {
    let sixes = on(2, 0..400_000, |batch| batch.tally(&Toy::new())).unwrap().estimate(1).unwrap();
    let standard_error = (5.0 / 36.0 / 4e6_f64).sqrt();
    assert!((sixes.mean - 1.0 / 6.0).abs() < 3.0 * standard_error, "{sixes:?}");
    assert!(((sixes.high - sixes.low) / standard_error - 2.0 * 1.96).abs() < 0.05, "{sixes:?}");
}

#[test]
fn a_fold_sees_each_game_once_under_every_model_on_the_same_luck() {
    let add = |sums: &mut Vec<Sum>, game: u64, [a, b]: [&[Observation]; 2]| {
        sums[0].add(game as f64);
        sums[1].add((a[0].value - b[0].value).abs());
    };
    let sums = on(4, 1..101, |batch| batch.fold([&Toy::new(), &Toy::new()], || vec![Sum::default(); 2], add))
        .unwrap();
    assert_eq!((sums[0].total(), sums[1].total()), (5050.0, 0.0));
}

#[test]
fn batches_can_run_side_by_side_in_one_pool() {
    let alone = on(1, 0..200, |batch| batch.tally(&Toy::new())).unwrap();
    let together: Vec<_> =
        on(3, 0..200, |batch| (0..20).into_par_iter().map(|_| batch.tally(&Toy::new()).unwrap()).collect());
    assert_eq!(together, vec![alone; 20]);
}

#[test]
fn the_lowest_faulty_game_is_named_even_if_a_later_one_fails_sooner() {
    let before_game = |game| {
        if game == 41 {
            sleep(Duration::from_millis(30));
        }
        divide_by(if game == 41 || game > 60 { 0.0 } else { 1.0 });
    };
    let toy = Toy::calling(&before_game);
    for threads in [1, 2, 7] {
        let recorded = record(&toy, threads, 0..u64::MAX).err().unwrap();
        let folded = on(threads, 0..u64::MAX, |batch| batch.tally(&toy)).unwrap_err();
        let replayed = chronicle(&toy, GameKey { seed: 1, game: 41 }, false).unwrap_err();
        for error in [recorded, folded, replayed] {
            let message = error.to_string();
            assert!(
                ["game 41 ", "toy.ratio", "divisor=0"].iter().all(|part| message.contains(part)),
                "{message}"
            );
            assert_eq!(error.exit_status(), 2);
        }
    }
}

#[test]
fn workers_do_not_run_far_ahead_of_a_stalled_game() {
    let (begun, begun_during_stall) = (AtomicU64::new(0), AtomicU64::new(0));
    let before_game = |game| {
        begun.fetch_add(1, SeqCst);
        if game == 0 {
            sleep(Duration::from_millis(200));
            begun_during_stall.store(begun.load(SeqCst), SeqCst);
        }
    };
    let (_, log) = record(&Toy::calling(&before_game), 2, 0..1000).unwrap();
    assert_eq!(log.0.len(), 1000);
    // The stalled game, four waiting chunks of at most 1, 2, 4 and 8 games, and 16 more in hand.
    assert!(begun_during_stall.into_inner() <= 32);
}

#[test]
fn a_failed_write_ends_the_batch() {
    let write = |_: Log| Err(Error::io("write", "games.csv")(io::ErrorKind::StorageFull.into()));
    let error =
        on(7, 0..u64::MAX, |batch| batch.record(&Toy::new(), 0, Log::default, write, NEVER)).unwrap_err();
    assert_eq!(error.exit_status(), 4);
}

#[test]
fn a_panic_in_a_model_does_not_leave_workers_waiting() {
    let toy = Toy::calling(&|game| assert_ne!(game, 50, "a planted bug"));
    assert!(catch_unwind(AssertUnwindSafe(|| record(&toy, 7, 0..u64::MAX))).is_err());
}

#[test]
fn a_batch_played_in_legs_gives_the_tally_of_an_unbroken_one() {
    let (journal, begun) = (Journal::default(), AtomicU64::new(0));
    let before_game = |game: u64| {
        begun.fetch_add(1, SeqCst);
        if game % 97 == 5 {
            journal.request_checkpoint();
        }
    };
    let toy = Toy::calling(&before_game);
    let empty = || Tally::new(toy.metrics(), &Layout::default());
    let in_legs = on(3, 0..3000, |batch| {
        journal.fold("toy", &batch, [&toy], [1], empty, |tally, _, [seen]| tally.add_game(seen))
    });
    assert_eq!(in_legs.unwrap(), on(1, 0..3000, |batch| batch.tally(&Toy::new())).unwrap());
    assert_eq!((begun.load(SeqCst), journal.games()), (3000, 3000));
}
