//! Each key's share of a metric's variance: the verdict and tables of Sobol's method.

use super::{
    LEADING_COLUMNS, Sensitivity,
    sobol::{self, Index, Indices, Sample, Signal},
};
use crate::{
    batch,
    error::Result,
    stats::Metric,
    studies::{
        lab::Lab,
        study::Findings,
        vary::{Knob, number_cell},
        wording::amount,
    },
    table::{Cell, Section, Table, bar},
    wording::counted,
};

pub fn conduct(study: &Sensitivity, lab: &Lab) -> Result<Findings> {
    let samples = batch::each(study.samples, |index| sobol::sample(study, index, lab))?;
    let indices = batch::each(study.metrics.len(), |metric| {
        let outputs: Vec<_> = samples.iter().filter_map(|sample| sample.outputs[metric].as_ref()).collect();
        Ok(Indices::of(&outputs, study.knobs.len(), study.scenario.seed()))
    })?;
    let first = ["first_order", "first_order_low", "first_order_high"];
    let others = ["total", "total_low", "total_high", "spread", "noise", "n"];
    let mut table = Table::new("sensitivity", &[&LEADING_COLUMNS[..], &first, &others].concat());
    let mut sections = Vec::new();
    for (metric, indices) in study.metrics.iter().zip(&indices) {
        let mut keys: Vec<_> = study.knobs.iter().zip(indices.keys.iter().copied()).collect();
        keys.sort_by(|(_, [_, a]), (_, [_, b])| b[0].total_cmp(&a[0]));
        for (knob, pair) in &keys {
            let figures = pair
                .iter()
                .flatten()
                .chain([&indices.spread, &indices.noise])
                .map(|&figure| Cell::from(figure));
            table.push(
                study.row(metric, knob).into_iter().chain(figures).chain([indices.samples.into()]).collect(),
            );
        }
        sections.push(verdict(study, metric, indices, &keys));
    }
    Ok(Findings { sections, tables: vec![table, samples_table(study, &samples)], ..Findings::default() })
}

fn verdict(study: &Sensitivity, metric: &Metric, indices: &Indices, keys: &[(&Knob, [Index; 2])]) -> Section {
    let (name, percent) = (&metric.name, |share: f64| format!("{:.0}%", share * 100.0));
    let title = match indices.signal {
        Signal::NoData => format!("Too few samples had data for {name}."),
        Signal::Constant => format!("{name} is the same at every point."),
        Signal::Drowned => {
            format!("These keys move {name} no more than luck does; more --games would show smaller effects.")
        }
        Signal::Clear => format!(
            "{name} depends most on {}, which has a part in {} of its variance over these ranges.",
            keys[0].0.key,
            percent(keys[0].1[1][0])
        ),
    };
    let mut verdict =
        Section::new(title, &["key", "range", "alone", "95% interval", "in all", "95% interval", ""]);
    if indices.signal == Signal::Clear {
        for (knob, pair) in keys {
            let figures = pair
                .map(|[share, low, high]| [percent(share), format!("{} to {}", percent(low), percent(high))]);
            let labels = [knob.key.clone(), knob.range_text()];
            verdict
                .rows
                .push(labels.into_iter().chain(figures.concat()).chain([bar(pair[1][0], 12)]).collect());
        }
        let [spread, noise] = [indices.spread, indices.noise].map(|size| amount(metric.kind, size));
        verdict
            .notes
            .push(format!("The keys spread it by {spread}. Luck, {noise} at each point, is taken out."));
    }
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
    let columns: Vec<&str> =
        ["sample", "point"].into_iter().chain(keys()).chain(["metric", "mean"]).collect();
    let mut table = Table::new("sensitivity_samples", &columns);
    let labels: Vec<&str> = ["A"].into_iter().chain(keys()).chain(["B"]).collect();
    for (number, sample) in samples.iter().enumerate() {
        for (metric, outputs) in study.metrics.iter().zip(&sample.outputs) {
            let means = outputs.iter().flat_map(|outputs| &outputs.means);
            for ((&label, values), &mean) in labels.iter().zip(&sample.points).zip(means) {
                let mut row = vec![number.into(), label.into()];
                row.extend(values.iter().copied().map(number_cell));
                row.extend([metric.name.as_str().into(), mean.into()]);
                table.push(row);
            }
        }
    }
    table
}
