// Reads a workbook's charts as Excel does, and holds them to the page's, which are held to the tables.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";

/**
 * @typedef {string | number | undefined} Content
 * @typedef {[series: Content, label: Content, value: Content]} Plotted
 */

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** What lies inside each element of a name. @param {string} xml @param {string} name */
function inside(xml, name) {
  return [...xml.matchAll(new RegExp(`<${name}(?: [^>]*)?>(.*?)</${name}>`, "gs"))].map((match) => match[1]);
}

/** A sheet's cells, in rows and columns that count from 0. @param {string} xml @param {string[]} strings */
function grid(xml, strings) {
  /** @type {Content[][]} */
  const rows = [];
  for (const [, letters, row, marks, value] of xml.matchAll(/<c r="([A-Z]+)(\d+)"([^>]*)><v>(.*?)<\/v>/g)) {
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
    rows[Number(row) - 1] ??= [];
    rows[Number(row) - 1][column] = marks.includes('t="s"') ? strings[Number(value)] : Number(value);
  }
  return rows;
}

/** Each value of a native chart, with the label that it is drawn at. @param {string} xml @param {Content[][]} data @returns {Plotted[]} */
function plotted(xml, data) {
  /** @type {(parent: string, name: string) => Content[]} */
  const range = (parent, name) => {
    const [, column, first, last = first] =
      inside(parent, name)[0]?.match(/!\$(.)\$(\d+)(?::\$.\$(\d+))?/) ?? [];
    const rows = Array.from(
      { length: column ? Number(last) - Number(first) + 1 : 0 },
      (_, row) => Number(first) - 1 + row,
    );
    return rows.map((row) => data[row]?.[column.charCodeAt(0) - 65]);
  };
  const [all, isScatter] = [inside(xml, "c:ser"), xml.includes("<c:scatterChart>")];
  return all.flatMap((series) => {
    // Only in a scatter chart does a series have labels of its own.
    const labels = isScatter ? range(series, "c:xVal") : range(all[0], "c:cat");
    const [[name], plus, minus] = ["c:tx", "c:plus", "c:minus"].map((part) => range(series, part));
    return range(series, isScatter ? "c:yVal" : "c:val").flatMap((value, row) => {
      /** @type {Plotted[]} */
      const marks = [
        [name, labels[row], value],
        ["low", labels[row], Number(value) - Number(minus[row])],
        ["high", labels[row], Number(value) + Number(plus[row])],
      ];
      return marks;
    });
  });
}

/** @param {Intervals | Stacks | Lines} chart @returns {(Content | null)[][]} */
function onThePage(chart) {
  if (chart.kind === "stacks") {
    return chart.parts.flatMap(({ name, values }) =>
      values.map((value, place) => [name, chart.categories[place], value]),
    );
  }
  if (chart.kind === "intervals") {
    const { rows, other } = chart;
    const estimates = rows.flatMap((row) =>
      /** @type {const} */ (["value", "low", "high"]).map((name) => [name, row.label, row[name]]),
    );
    return [...estimates, ...rows.map((row) => [other, row.label, row.other])];
  }
  const hasBand = chart.series.length === 1 && chart.style !== "scatter";
  return chart.series.flatMap(({ name, points }) =>
    (hasBand ? [1, 2, 3] : [1]).flatMap((part) =>
      points.map((point) => [
        part === 1 ? name : "band",
        chart.categories[point[0]] ?? point[0],
        point[part],
      ]),
    ),
  );
}

/** Gaps aside, and but for the error of adding a whisker back on. @param {(Content | null)[][]} drawn @param {(Content | null)[][]} wanted @param {string} heading */
function assertSame(drawn, wanted, heading) {
  const [ours, theirs] = [drawn, wanted].map((marks) =>
    marks.filter(([, , value]) => Number.isFinite(value)),
  );
  const snapped = ours.map(([name, label, value], place) => {
    const other = theirs[place]?.[2];
    return [name, label, Math.abs(Number(value) - Number(other)) < 1e-9 ? other : value];
  });
  assert.deepEqual(snapped, theirs, heading);
}

/** @param {import("./folders.mjs").Folder} folder */
export function checkWorkbook(folder) {
  const files = unzipSync(readFileSync(folder.file("report.xlsx")), {
    filter: ({ name }) => /charts\/|Strings|sheet[23]\.xml$/.test(name),
  });
  const text = (/** @type {string} */ name) => strFromU8(files[`xl/${name}.xml`]);
  const strings = inside(text("sharedStrings"), "t").map((string) =>
    string.replace(/&\w+;/g, (entity) => ENTITIES[/** @type {keyof typeof ENTITIES} */ (entity)]),
  );
  const [sheet, data] = [2, 3].map((number) => grid(text(`worksheets/sheet${number}`), strings));

  let [charts, top] = [0, -1];
  for (const { title, views } of folder.data().figures) {
    for (const { chart, title: panel } of views[0].square.length ? [] : views[0].panels) {
      if (chart.kind === "table") continue;
      const heading = [title, views[0].name, panel].filter((name) => name).join(" · ");
      top = sheet.findIndex((cells, row) => row > top && cells?.[0] === heading);
      assert(top >= 0, `the workbook has no ${heading}`);
      if (chart.kind === "heat") {
        const [[, ...columns], ...rows] = sheet.slice(top + 1, top + 2 + chart.rows.length);
        const cells = rows.flatMap(([row, ...values]) =>
          values.map((value, place) => [row, columns[place], value]),
        );
        const inOrder = chart.cells.toSorted((a, b) => a.row - b.row || a.column - b.column);
        const wanted = inOrder.map(({ row, column, value }) => [
          chart.rows[row],
          chart.columns[column],
          value,
        ]);
        assertSame(cells, wanted, heading);
        continue;
      }
      const names = chart.kind === "lines" ? chart.series.map((series) => series.name) : undefined;
      const marks = plotted(text(`charts/chart${++charts}`), data).map(([name, ...rest]) => [
        !names || names.includes(String(name)) ? name : "band",
        ...rest,
      ]);
      assertSame(marks, onThePage(chart), heading);
    }
  }
  assert(!(`xl/charts/chart${charts + 1}.xml` in files), "the workbook has a chart that the page lacks");
}
