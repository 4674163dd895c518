// Visits every mark of every chart by keyboard, and holds what is drawn and what is said to the tables.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { EXPECTED } from "./expected.mjs";

/**
 * @typedef {import("./expected.mjs").Expected} Expected
 * @typedef {(name: string, at: string, keys?: Record<string, string>) => Expected} Expect
 * @typedef {{ tooltips: string[][], printed: string[] }} Seen
 */

/** Runs in the page. For each figure, view and chart: its tooltips in order, and the texts printed on it. */
function visitEverything() {
  /** @type {(parent: ParentNode, selector: string) => string[]} */
  const texts = (parent, selector) => [...parent.querySelectorAll(selector)].map((part) => part.textContent);
  const visit = (/** @type {Element} */ plot) => {
    const [tooltips, places] = [/** @type {string[][]} */ ([]), [""]];
    for (let key = "Home"; ; key = "ArrowRight") {
      plot.dispatchEvent(new KeyboardEvent("keydown", { key }));
      const lines = texts(document, ".tooltip:not([hidden]) .text > *");
      places.push(plot.querySelector(".highlight")?.outerHTML + lines.join());
      if (places.at(-1) === places.at(-2))
        return { tooltips, printed: texts(plot, "[aria-label=text] text") };
      tooltips.push(lines);
    }
  };
  // Laying the page out after each of thousands of keys would take most of the time.
  const unseen = (/** @type {Element} */ figure) => {
    document.body.hidden = true;
    const seen = [...figure.querySelectorAll("svg[tabindex]")].map(visit);
    document.body.hidden = false;
    return seen;
  };
  return [...document.querySelectorAll(".figure")].map((figure) => {
    const [list, buttons] = [figure.querySelector("select"), figure.querySelectorAll(".picker button")];
    return Array.from({ length: list?.length ?? Math.max(buttons.length, 1) }, (_, place) => {
      if (list) list.selectedIndex = place;
      (list ?? buttons[place])?.dispatchEvent(new Event(list ? "change" : "click"));
      if (/NaN|undefined/.test(figure.innerHTML)) throw new Error(`${figure.id} draws what is not a number`);
      return unseen(figure);
    });
  });
}

/** The numbers that stand in a text as words of their own. @param {string} text */
function numbersIn(text) {
  const words = text.replace(/95% interval|middle 90%/g, "").split(/[\s()]+|[,;:](?: |$)/);
  return words.filter((word) => /^[-+]?\d[\d,]*(\.\d+)?%?$/.test(word ?? ""));
}

/** Whether `word` is `value`, rounded to the last place that it shows. @param {string} word @param {number} value @param {boolean} inPoints */
function isRounding(word, value, inPoints) {
  const scale = word.endsWith("%") || inPoints ? 100 : 1;
  const digits = word.replace(/[,%]/g, "");
  // Zeros at the end are dropped, but a figure under 1,000 is always given to a tenth or better.
  const places = Math.max(digits.split(".")[1]?.length ?? 0, Math.abs(Number(digits)) < 1000 ? 1 : 0);
  return Math.abs(Number(digits) / scale - value) <= (0.5 * 10 ** -places) / scale + 5e-6;
}

/** @param {string} text @param {Expected} expected @param {Unit} unit */
function assertSays(text, { figures, others = [], says = "" }, unit) {
  const [value, low, high, second] = figures;
  const ends = Number.isFinite(low) && Number.isFinite(high) ? [low, high] : [];
  const [wanted, words] = [[value, ...ends, second].filter(Number.isFinite), numbersIn(text)];
  const complaint = `“${text}” should give ${wanted.join(", ")} ${says}`;
  for (const figure of wanted) assert(isRounding(words.shift() ?? "", figure, unit === "points"), complaint);
  for (const word of words) {
    const isKnown = others.some((other) => isRounding(word, other, false));
    assert(isKnown, `“${text}” gives ${word}, which is not in its row of the table`);
  }
  assert(text.includes(says), complaint);
}

/** @param {Value[]} drawn @param {Expected} expected */
function assertDraws(drawn, { figures }) {
  const agrees = drawn.every((value, place) =>
    value === null ? !Number.isFinite(figures[place]) : Math.abs(value - figures[place]) < 5e-6,
  );
  assert(agrees, `${drawn} is drawn where the table has ${figures}`);
}

/** @param {string} text @param {string} start */
function after(text, start) {
  assert(text.startsWith(start), `“${text}” should begin “${start}”`);
  return text.slice(start.length);
}

/** @param {Intervals} chart @param {Seen} seen @param {Expect} expect */
function checkIntervals({ rows, unit }, { tooltips, printed }, expect) {
  assert.equal(tooltips.length, rows.length);
  for (const [place, { label, value, low, high, other }] of rows.entries()) {
    const [{ says = "", ...expected }, text] = [expect(label, ""), tooltips[place].join("\n")];
    assert(text.includes(says), text);
    assertDraws([value, low, high, other], expected);
    assertSays(after(text, `${label}: `), expected, unit);
    assertSays(printed[printed.length - rows.length + place], { figures: [expected.figures[0]] }, unit);
  }
}

/** @param {Stacks} chart @param {Seen} seen @param {Expect} expect */
function checkStacks({ categories, parts, unit, along }, { tooltips, printed }, expect) {
  assert.equal(tooltips.length, categories.length);
  for (const [place, category] of categories.entries()) {
    const [heading, ...lines] = tooltips[place];
    let total = 0;
    for (const [line, { name, values }] of parts.entries()) {
      const expected = expect(name, category);
      assertDraws([values[place]], expected);
      assertSays(after(lines[line], `${name}: `), expected, unit);
      total += expected.figures[0];
    }
    assertSays(after(heading, `${category}${along ? ` ${along}` : ""}: `), { figures: [total] }, unit);
    if (!along) assertSays(printed[printed.length - categories.length + place], { figures: [total] }, unit);
  }
}

/** @param {Heat} chart @param {Seen} seen @param {Expect} expect */
function checkHeat({ cells, rows, columns, x, y, unit }, { tooltips, printed }, expect) {
  assert.equal(tooltips.length, cells.length);
  const inOrder = cells.toSorted((a, b) => a.row - b.row || a.column - b.column);
  for (const [place, cell] of inOrder.entries()) {
    const [[value, down, across, ...note], row, column] = [
      tooltips[place],
      rows[cell.row],
      columns[cell.column],
    ];
    assert.deepEqual([down, across], [y ? `${y}: ${row}` : row, `${x}: ${column}`]);
    const expected = expect(row, column, { [y]: row, [x]: column });
    assertDraws([cell.value], expected);
    assertSays([value, ...note].join("\n"), expected, unit);
    // Any name of the rows comes first. Narrow cells have no text.
    const labels = printed.slice(y ? 1 : 0);
    if (labels.length) assert.equal(labels[cells.indexOf(cell)], value);
  }
}

/** @param {Lines} chart @param {Seen} seen @param {Expect} expect */
function checkLines({ series, categories, x, unit }, { tooltips }, expect) {
  const unread = new Map(series.map(({ name, points }) => [name, [...points]]));
  for (const [heading, ...lines] of tooltips) {
    const at = after(heading, `${x}: `);
    const names = [...unread.keys()].filter((name) => lines.some((line) => line.startsWith(`${name}: `)));
    for (const name of names) {
      const own = names.length > 1 ? lines.filter((line) => line.startsWith(`${name}: `)) : lines;
      const keys = [...own.join("\n").matchAll(/(\S+) = ([^\s,:]+)/g)].map(([, key, value]) => [key, value]);
      const expected = expect(name, at, { ...Object.fromEntries(keys), [x]: at });
      const [place, ...drawn] = unread.get(name)?.shift() ?? [];
      assert.equal(categories[place ?? -1] ?? String(place), at);
      assertDraws(drawn, expected);
      assertSays(
        after(own.filter((line) => !line.startsWith("at ")).join("\n"), `${name}: `),
        expected,
        unit,
      );
    }
  }
  assert.deepEqual([...unread.values()].flat(), [], "these points have no tooltip");
}

/** `page` has the folder's report open. @param {import("puppeteer-core").Page} page @param {import("./folders.mjs").Folder} folder */
export async function checkTooltips(page, folder) {
  const { command, model } = JSON.parse(readFileSync(folder.file("manifest.json"), "utf8"));
  const [figures, seen] = [
    EXPECTED[command === "run" ? model : command],
    await page.evaluate(visitEverything),
  ];
  for (const [place, { id, views }] of folder.data().figures.entries()) {
    for (const [choice, view] of views.entries()) {
      const plots = seen[place][choice];
      for (const { title, chart } of view.panels) {
        if (chart.kind === "table") continue;
        const plot = plots.shift();
        assert(plot && id in figures, `${id} is not drawn, or expected.mjs does not say what it shows`);
        /** @type {Expect} */
        const expect = (name, at, keys = {}) =>
          figures[id](folder, { view: view.name, panel: title, name, at, keys, chart });
        try {
          if (chart.kind === "intervals") checkIntervals(chart, plot, expect);
          else if (chart.kind === "stacks") checkStacks(chart, plot, expect);
          else if (chart.kind === "heat") checkHeat(chart, plot, expect);
          else checkLines(chart, plot, expect);
        } catch (cause) {
          throw new Error(`in ${[id, view.name, title].join(" / ")}: ${cause}`, { cause });
        }
      }
    }
  }
}
