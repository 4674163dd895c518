//! The metrics that `games.csv` tells.

use super::metrics::{HONOR_FINAL, TURNS, VICTORY_RATE};
use crate::{
    model::{RowMetric, WIN_RATE},
    stats::{Metric, MetricSpec},
};

pub fn all(metrics: &[Metric]) -> Vec<RowMetric> {
    let members = |spec: MetricSpec| metrics.iter().filter_map(move |metric| spec.member_of(&metric.name));
    let mut all = vec![RowMetric::value(TURNS.name, "turns")];
    all.extend(members(VICTORY_RATE).map(|victory| RowMetric::names(VICTORY_RATE.name, "victory", victory)));
    for faction in members(WIN_RATE) {
        let provinces = format!("provinces_{faction}");
        all.extend([
            RowMetric::names(WIN_RATE.name, "winner", faction),
            RowMetric::is_positive(format!("survival_rate.{faction}"), &provinces),
            RowMetric::value(format!("provinces_final.{faction}"), &provinces),
            RowMetric::value(HONOR_FINAL.member(faction).name, format!("honor_{faction}"))
                .only_with(&provinces),
        ]);
    }
    all
}
