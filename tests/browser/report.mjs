// Drives real reports in headless Chromium: node tests/browser/report.mjs target/debug/candlesim

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { launch, open, watch } from "./chromium.mjs";

assert(process.argv[2], "give the path of a candlesim binary");
const binary = resolve(process.argv[2]);
const sandbox = mkdtempSync(join(tmpdir(), "candlesim-"));
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1080, height: 800 } });
page.setDefaultTimeout(10_000);
const faults = watch(page);

afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(sandbox, { recursive: true });
});

/** @param {string[]} args */
function candlesim(...args) {
  const { status, stderr } = spawnSync(binary, [...args, "--quiet"], { cwd: sandbox, encoding: "utf8" });
  // 1 and 3 are verdicts of a check.
  assert([0, 1, 3].includes(status ?? -1), stderr);
}

/** Runs a command into a folder, and opens its report. @param {string} folder @param {string} command */
async function show(folder, command) {
  candlesim(...command.split(" "), "--out", folder, "--report");
  await open(page, join(sandbox, folder, "report.html"));
}

/** @param {string} file */
function csv(file) {
  const lines = readFileSync(join(sandbox, file), "utf8").trim().split("\n");
  return lines.slice(1).map((line) => line.split(","));
}

/** Points at a part of the way down a figure's first chart, and reads the tooltip. @param {string} id @param {number} down */
async function hover(id, down) {
  const chart = page.locator(`#${id} svg`).first();
  const box = await chart.boundingBox();
  assert(box);
  await chart.hover({ position: { x: box.width * 0.6, y: box.height * down } });
  await chart.hover({ position: { x: box.width * 0.6 + 1, y: box.height * down } });
  return page.locator(".tooltip:visible").innerText();
}

/** The figures that hold a drawn mark or a table row, in each of their first views. */
function drawnFigures() {
  return page.$$eval(".figure", (figures) => {
    const marks = ["rule", "rect", "line", "dot", "cell"].map((mark) => `svg [aria-label=${mark}] > *`);
    const isDrawn = (/** @type {Element} */ figure) =>
      figure.querySelector([...marks, "tbody tr"].join()) && !/NaN|undefined/.test(figure.innerHTML);
    const drawn = figures.filter((figure) => {
      const views = [...figure.querySelectorAll(".picker button")].slice(1, 3);
      return (
        isDrawn(figure) && views.every((view) => view.dispatchEvent(new Event("click")) && isDrawn(figure))
      );
    });
    return drawn.map((figure) => figure.id).join(" ");
  });
}

test("figures are rounded as the program rounds them", async () => {
  await show("figures", "run tribute --games 2");
  const cases = readFileSync(new URL("../fixtures/figures.csv", import.meta.url), "utf8");
  for (const line of cases.trim().split("\n").slice(1)) {
    const [unit, value, expected] = line.split(";");
    assert.equal(await page.evaluate(`shown(${value}, "${unit}")`), expected.replace("-", "−"), line);
  }
});

test("a run of Candle'Bre", async (context) => {
  await show("run", "run baseline --games 12 --trace 6 --set run.turns=50");

  await context.test("hovering gives the value in summary.csv", async () => {
    const [metric, mean] = csv("run/summary.csv")[0];
    assert.equal(metric, "win_rate.fury");
    assert.match(
      await hover("wins", 0.16),
      new RegExp(`^fury: ${(Number(mean) * 100).toFixed(1)}%\\n95% interval`),
    );
    assert.match(await hover("honor", 0.5), /^turn: \d+\nfury: .*\nmiddle 90% of games/);
  });

  await context.test("each faction keeps one colour of its own", async () => {
    /** @type {(selector: string) => Promise<(string | null)[]>} */
    const strokes = (selector) =>
      page.$$eval(selector, (marks) => marks.map((mark) => mark.getAttribute("stroke")));
    const bars = await strokes("#wins [aria-label=rule] > line[stroke]");
    assert.equal(new Set(bars).size, 5);
    assert.deepEqual((await strokes("#honor [aria-label=line] > path")).slice(0, 5), bars);
    assert.deepEqual(
      await strokes("#relations [aria-label=line] > path"),
      bars.flatMap((bar) => Array(4).fill(bar)),
    );
  });

  await context.test("a table sorts by number, both ways", async () => {
    await page.getByText("summary.csv").click();
    const means = csv("run/summary.csv")
      .filter((row) => row[1])
      .map((row) => Number(row[1]))
      .sort((a, b) => a - b);
    for (const expected of [means, means.toReversed()]) {
      await page.locator("#tables th button", { hasText: "mean" }).click();
      const cells = await page.locator("#tables td:nth-child(2)").allTextContents();
      const numbers = cells
        .slice(0, means.length)
        .map((text) => Number(text.replaceAll(",", "").replace("−", "-")));
      assert.deepEqual(numbers, expected);
    }
  });

  await context.test("every figure is drawn, and fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    await page.waitForFunction(
      () => Number(document.querySelector("#wins svg")?.getAttribute("width")) < 360,
    );
    const figures =
      "wins length honor honor-causes relations attitudes relation-causes missions mission-levels actions outcomes rules";
    assert.equal(await drawnFigures(), figures);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
});

writeFileSync(
  join(sandbox, "expect.toml"),
  'model = "murder"\n[[expect]]\nmetric = "kill_rate"\nmax = 0.1\n',
);
const BASE = "murder.success.base";
for (const [command, figures] of [
  ["run murder --games 40", "funnel traits guards careers outcomes"],
  ["run tribute --games 80", "behaviour demands faults outcomes"],
  ["run skirmish --games 4", "battle matrix value claims outcomes"],
  ["run colony --games 2", "handicaps growth eco-damage outcomes"],
  [`compare murder --set-b ${BASE}=90 --games 40`, "keys largest differences rules"],
  [`sweep murder --vary ${BASE}=10,50,90 --games 20`, "curves response"],
  [`sweep murder --vary ${BASE}=10,90 --vary murder.guards.policy=never,always --games 20`, "response"],
  [`sensitivity murder --metric kill_rate --vary ${BASE}=10..90 --samples 8 --games 10`, "ranking"],
  [`tune expect.toml --vary ${BASE}=0..90 --rounds 2 --games 64`, "targets keys progress"],
  ["exploit tribute --games 40", "gains choices"],
  ["check expect.toml --games 100", "tests"],
]) {
  test(`${command} draws its figures at a phone's width`, async () => {
    await show(mkdtempSync(join(sandbox, "out-")).slice(sandbox.length + 1), command);
    assert.equal(await drawnFigures(), figures);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

test("markup in a description, a value or a table stays text", async () => {
  const markup = "</script><!--<img src=x onerror=alert(1)>";
  writeFileSync(
    join(sandbox, "odd.toml"),
    `description = "${markup}"\nhonor.levels.first.honorable = "${markup}"`,
  );
  candlesim("run", "odd.toml", "--games", "2", "--set", "run.turns=3", "--out", "odd");
  const summary = join(sandbox, "odd/summary.csv");
  writeFileSync(summary, readFileSync(summary, "utf8").replace("win_rate.fury", `win_rate.${markup}`));
  candlesim("report", "odd");
  await page.setViewportSize({ width: 1080, height: 800 });
  await open(page, join(sandbox, "odd/report.html"));

  await page.getByText("summary.csv").last().click();
  await page.locator("#tables td").first().waitFor();
  assert((await hover("wins", 0.16)).startsWith(markup));
  for (const part of [".description", "#wins svg", "#rules table", "#tables table"]) {
    assert((await page.locator(part).textContent())?.includes(markup), part);
  }
  assert.equal(await page.locator("img").count(), 0);
});
