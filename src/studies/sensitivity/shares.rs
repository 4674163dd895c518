//! Each key's share of a metric's variance: the verdict and tables of Sobol's method.

use super::{
    Method, Sensitivity,
    sobol::{self, Index, Indices, Sample},
    tables::{SAMPLES, SHARES, SampleRow, ShareRow},
    verdict,
};
use crate::{
    batch,
    error::Result,
    model::page::{Conclusion, Tone},
    sort::Sort,
    stats::Metric,
    studies::{lab::Lab, study::Findings, vary::Knob},
    table::{
        Added, Cell, KeyValues, Section, Table,
        Unit::{self, Percent},
        bar,
    },
    wording::counted,
};

pub fn conduct(study: &Sensitivity, lab: &Lab) -> Result<Findings> {
    let samples = batch::each(study.samples, |index| sobol::sample(study, index, lab))?;
    let indices = batch::each(study.metrics.len(), |metric| {
        let outputs: Vec<_> = samples.iter().filter_map(|sample| sample.outputs[metric].as_ref()).collect();
        Ok(Indices::of(&outputs, study.knobs.len(), study.scenario.seed()))
    })?;
    let (mut table, mut sections) = (SHARES.blank(), Vec::new());
    for (metric, indices) in study.metrics.iter().zip(&indices) {
        let keys = study.knobs.iter().zip(&indices.keys);
        let mut rows: Vec<ShareRow> =
            keys.map(|(knob, pair)| row(metric, knob, pair, indices, study.games)).collect();
        rows.order_by(|a, b| b.total.total_cmp(&a.total));
        table.extend(&rows);
        sections.push(section(study, &rows.iter().collect::<Vec<_>>(), metric.kind.into(), indices));
    }
    Ok(Findings { sections, tables: vec![table, samples_table(study, &samples)], ..Findings::default() })
}

fn row(metric: &Metric, knob: &Knob, pair: &[Index; 2], indices: &Indices, games: u64) -> ShareRow {
    let [[first_order, first_order_low, first_order_high], [total, total_low, total_high]] = *pair;
    ShareRow {
        method: Method::Sobol,
        metric: metric.name.clone(),
        key: knob.key.clone(),
        low: Cell::of_number_key(knob.span.low),
        high: Cell::of_number_key(knob.span.high),
        first_order,
        first_order_low,
        first_order_high,
        total,
        total_low,
        total_high,
        spread: indices.spread,
        noise: indices.noise,
        n: indices.samples as u64,
        games: Added(Some(games)),
    }
}

fn section(study: &Sensitivity, keys: &[&ShareRow], unit: Unit, indices: &Indices) -> Section {
    let Conclusion { tone, headline, evidence } = verdict::of_shares(keys, unit);
    let row = |key: &&ShareRow| {
        let figures =
            [key.alone(), key.in_all()].map(|share| [Percent.show(share.mean), Percent.bounds(share)]);
        [key.key.clone(), key.range()]
            .into_iter()
            .chain(figures.concat())
            .chain([bar(key.total, 12)])
            .collect()
    };
    let mut verdict =
        Section::new(headline, &["key", "range", "alone", "95% interval", "in all", "95% interval", ""])
            .with(keys.iter().filter(|_| tone == Tone::Fact).map(row).collect(), evidence);
    if indices.samples < study.samples {
        let lost = counted(study.samples - indices.samples, "sample");
        verdict
            .notes
            .push(format!("Left out: {lost} with no data, or with values that the model refuses together."));
    }
    verdict
}

fn samples_table(study: &Sensitivity, samples: &[Sample]) -> Table {
    let keys = || study.knobs.iter().map(|knob| knob.key.as_str());
    let mut table = SAMPLES.table_with_keys(&keys().collect::<Vec<_>>(), &[]);
    let labels: Vec<&str> = ["A"].into_iter().chain(keys()).chain(["B"]).collect();
    for (number, sample) in samples.iter().enumerate() {
        for (metric, outputs) in study.metrics.iter().zip(&sample.outputs) {
            let means = outputs.iter().flat_map(|outputs| &outputs.means);
            for ((&label, values), &mean) in labels.iter().zip(&sample.points).zip(means) {
                let keys = KeyValues(values.iter().copied().map(Cell::of_number_key).collect());
                let (sample, point, metric) = (number as u64, label.into(), metric.name.clone());
                table.extend(&[SampleRow { sample, point, keys, metric, mean }]);
            }
        }
    }
    table
}
