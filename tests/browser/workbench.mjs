// Drives the workbench and the map viewer in headless Chromium: node tests/browser/workbench.mjs target/debug/candlesim

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { hands, openTab, startBench } from "./bench.mjs";
import { launch, open, watch } from "./browser.mjs";
import { binary, Folder, sandbox } from "./folders.mjs";

const GAMES = 100;
const GIFT = '[data-key="honor.gift"]';
const MENDED = "min(10, value / 50)";

const browser = await launch("chromium");
after(() => browser.close());

/** @type {Awaited<ReturnType<typeof startBench>> | undefined} */
let running;
afterEach(async () => {
  const faults = running?.faults.splice(0) ?? [];
  await running?.page.browserContext().close();
  running?.server.kill();
  running = undefined;
  assert.deepEqual(faults, []);
});

/** @param {string} args */
async function serve(args) {
  running = await startBench(browser, args);
  return running;
}

let runs = 0;

/** Runs a command that the page shows, in a shell, as if it were pasted. @param {string} command */
function paste(command) {
  const out = `pasted-${runs++}`;
  const line = `${command.replace("candlesim", '"$0"').replace(" --report", "")} --quiet --out ${out}`;
  execFileSync("sh", ["-c", line, binary], { cwd: sandbox });
  return new Folder(join(sandbox, out));
}

/** Checks a shown percentage against a table's fraction, to the digits shown. @param {string} shown @param {string} fraction */
function assertShows(shown, fraction) {
  assert(
    shown.endsWith("%") && Math.abs(Number.parseFloat(shown) - 100 * Number(fraction)) < 0.0501,
    `${shown} for ${fraction}`,
  );
}

/** Checks a figure's bars against a family of a run's summary. @param {import("puppeteer-core").Page} page @param {string} card @param {Folder} run @param {string} family */
async function assertBars(page, card, run, family) {
  const texts = await hands(page).texts(`${card} [aria-label=text]:not(.badges) text`);
  const rows = run.rows("summary").filter(({ metric }) => metric.startsWith(`${family}.`));
  const [labels, values] = [texts.slice(-2 * rows.length, -rows.length), texts.slice(-rows.length)];
  assert.deepEqual(
    labels.map((label) => `${family}.${label}`),
    rows.map(({ metric }) => metric),
  );
  for (const [place, row] of rows.entries()) assertShows(values[place], row.mean);
}

/** @param {import("puppeteer-core").Page} page */
async function assertFits(page) {
  const overflowing = await page.$$eval("html, aside, #knob-list, [role=tabpanel]", (parts) =>
    parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id || part.tagName),
  );
  assert.deepEqual(overflowing, []);
}

test("the gift exploit is found on the map, mended, and saved as a scenario that run reproduces", async () => {
  const { page, sees, texts, retype, finished } = await serve(`baseline --games ${GAMES}`);
  await finished("run baseline");
  await sees("[data-figure=wins] svg", "council");
  const council = async () =>
    Number.parseFloat((await texts("[data-figure=wins] [aria-label=text]:not(.badges) text")).at(-2) ?? "");
  const lead = await council();

  await page.click("#map-tab");
  await page.waitForSelector(".land");
  await page.click(".highlights button::-p-text(honor for gift)");
  await retype(".story [type=search]", "gift of");
  await page.click(".lines summary");
  assert.match((await texts(".lines [open] .taken"))[0], /^\+\d+sends \w+ a gift of/);
  await page.click(".flow button::-p-text(gift)");

  await retype(`${GIFT} textarea`, "min(10, value /");
  await sees(`${GIFT} .refusal`, "broken formula");
  await page.keyboard.type(" 50)");
  await page.waitForFunction(
    (gift) =>
      new Set(
        [...document.querySelectorAll(`${gift} [aria-label=line] path`)].map((line) =>
          line.getAttribute("d"),
        ),
      ).size === 2,
    {},
    GIFT,
  );
  await page.keyboard.press("Enter");
  await page.click("#results-tab");
  await finished(MENDED);
  await sees("[data-figure=headlines] .badges", "▼");
  await sees("[data-figure=wins] .legend", "pinned");
  assert((await council()) < lead - 5);
  assert.deepEqual(await texts("#changed .values"), [`value / 50 → ${MENDED}`]);

  await page.click("#save");
  await page.keyboard.type("mended\n");
  await finished("run mended.toml --games");
  const run = paste((await texts("#command code"))[0]);
  await assertBars(page, "[data-figure=wins]", run, "win_rate");
  await assertBars(page, "[data-figure=headlines]", run, "victory_rate");

  await page.click("#export");
  await page.locator("#downloads a::-p-text(summary.csv)").click();
  while (!existsSync(join(sandbox, "summary.csv"))) await sleep(50);
  assert.deepEqual(readFileSync(join(sandbox, "summary.csv")), readFileSync(run.file("summary.csv")));
});

test("a companion's knob is turned by keyboard, seen in a second tab, undone and swept", async () => {
  const BASE = "murder.success.base";
  writeFileSync(
    join(sandbox, "kill.toml"),
    'model = "murder"\nrun.games = 2000\n[[expect]]\nmetric = "kill_rate"\nmax = 0.9\n',
  );
  const { page, address, sees, texts, retype, finished } = await serve("kill.toml");
  await finished("run kill.toml");
  await sees("[data-figure=expectations] .badges", "met");
  assert(await page.$("#map-tab[hidden]"));

  await page.keyboard.press("/");
  await page.keyboard.type(BASE);
  await page.waitForSelector(`.knob:first-child[data-key="${BASE}"]`);
  await page.keyboard.press("Enter");
  for (let press = 0; press < 20; press++) await page.keyboard.press("ArrowLeft");
  const value = await page.$eval(".knob input[type=range]", (slider) => slider.value);
  await finished(`${BASE}=${value} `);
  const compared = paste(`candlesim compare kill.toml --set-b ${BASE}=${value}`).row("compare", {
    metric: "kill_rate",
  });
  const [, before, now, change] = await texts(".moved tr[title=kill_rate] td");
  assertShows(before, compared.a);
  assertShows(now, compared.b);
  assertShows(`${change.replace("▼ ", "-")}%`, compared.diff);

  const other = await openTab(browser, address);
  await other.sees("#changed", BASE);
  await other.page.click("#undo");
  await other.page.browserContext().close();
  await sees("#changed", "None yet");

  writeFileSync(join(sandbox, "kill.toml"), 'model = "murder"\nrun.games = "');
  await sees("#messages", "not valid TOML");
  writeFileSync(join(sandbox, "kill.toml"), 'model = "murder"\nrun.games = 300\n');
  await finished("--games 300");
  assert.deepEqual(await texts("#messages *"), []);

  await page.click(".knob button::-p-text(Sweep)");
  await sees("#sweep-results .command", "--games 300");
  await retype("#sweep-values", "10,90\n");
  await sees("#sweep-results .command", "10,90");
  const swept = paste((await texts("#sweep-results .command code"))[0]);
  await page.select("#sweep [data-figure=response] select", "kill_rate");
  await page.$eval("#sweep [data-figure=response] svg", (plot) => plot.focus());
  await page.keyboard.press("End");
  assertShows(
    (await texts(".tooltip .text > div"))[0].split(": ").at(-1) ?? "",
    swept.row("sweep", { [BASE]: 90, metric: "kill_rate" }).mean,
  );
});

test("a designer's map is played, fogged and played on from, at a tablet's width, and their names stay text", async () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const titles = ["honorable", "infamous"].map((side) => `honor.levels.first.${side} = "${markup}"`);
  writeFileSync(
    join(sandbox, "odd.toml"),
    `extends = "own-map"\nrun.turns = 12\nsetup.honor = 5\n${titles.join("\n")}\n`,
  );
  const { page, sees, texts, retype, finished } = await serve("odd.toml --games 40");
  await page.setViewport({ width: 768, height: 1024 });
  await finished("run odd.toml");
  await sees("#knobs", "honor.levels.first.honorable");
  await assertFits(page);

  await retype("#query", "honor.treaty");
  await page.waitForSelector('.knob:first-child[data-key="honor.treaty"]');
  await page.select(".knob select", "sun_temple");
  await retype(".knob input:not([type])", "2\n");
  await finished("factions.sun_temple.honor.treaty=2");

  await page.click("#map-tab");
  await page.locator(".play").click();
  await sees(".clock", "Turn 2 ");
  await page.focus(".transport [type=range]");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(".play, .clock"), ["Play", "Turn 1 of 12"]);
  assert.equal((await page.$$(".land")).length, 13);
  assert.equal((await page.$$(".land.unseen")).length, 0);
  await page.select("[aria-label=Fog]", "As highlanders sees it");
  assert((await page.$$(".land.unseen")).length > 0);
  assert.deepEqual(await texts(".land.unseen[data-owner=highlanders]"), []);
  await assertFits(page);

  await page.click("#play-on");
  await sees("#odds", "is saved as odd-game-0-turn-1.toml");
  await assertBars(page, "#odds [data-figure=wins]", paste((await texts("#odds code"))[0]), "win_rate");
  assert.equal(await page.$("img"), null);

  execFileSync(binary, "replay odd.toml --game 3 --html game.html".split(" "), { cwd: sandbox });
  const told = execFileSync(binary, "replay odd.toml --game 3 --turn 12".split(" "), {
    cwd: sandbox,
    encoding: "utf8",
  });
  const alone = await page.browserContext().newPage();
  const faults = watch(alone);
  await open(alone, join(sandbox, "game.html"));
  await alone.waitForSelector(".land");
  await alone.focus(".transport [type=range]");
  await alone.keyboard.press("End");
  await alone.click(".story [type=checkbox]");
  for (const [, faction, provinces] of told.matchAll(/^(\w+): (\d+) provinces/gm)) {
    assert.equal((await alone.$$(`.land[data-owner=${faction}]`)).length, Number(provinces));
  }
  const lines = await alone.$$eval(".lines > li:not([data-kind=choice])", (all) =>
    all.map((line) => (line.querySelector("summary") ?? line).firstChild?.textContent),
  );
  assert.deepEqual(
    lines,
    [...told.matchAll(/^ {2}\w+ +(.*)$/gm)].map(([, text]) => text),
  );
  assert(lines.some((line) => line?.includes(markup)));
  assert.equal(await alone.$("img"), null);
  assert.deepEqual(faults, []);
});
