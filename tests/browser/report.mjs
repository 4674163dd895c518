// Drives real reports in headless browsers: node tests/browser/report.mjs target/debug/candlesim [chromium] [firefox]

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { launch, open, watch } from "./browser.mjs";
import { candlesim, Folder, sandbox } from "./folders.mjs";
import { checkTooltips } from "./tooltips.mjs";
import { checkWorkbook } from "./workbook.mjs";

const LAPTOP = { width: 1080, height: 800, hasTouch: true };
const PHONE = { width: 360, height: 700, hasTouch: true };

writeFileSync(
  join(sandbox, "expect.toml"),
  'model = "murder"\n[[expect]]\nmetric = "kill_rate"\nmax = 0.1\n',
);
writeFileSync(join(sandbox, "short.toml"), 'run.turns = 8\n[[expect]]\nmetric = "turns"\nmin = 5\n');
writeFileSync(
  join(sandbox, "asked.toml"),
  'extends = "tribute"\n[metrics.wars]\nvalue = "outcome.war"\n[metrics.payment]\nfor = "demand.pay"\nvalue = "event.amount"\n',
);
cpSync(new URL("../fixtures/release-0.1.0/run", import.meta.url), join(sandbox, "release"), {
  recursive: true,
});
for (const turns of ["5", "8"]) {
  candlesim("run", "short.toml", "--set", `run.turns=${turns}`, "--games", "30", "--out", `turns-${turns}`);
}
const BASE = "murder.success.base";
const RUN = "run baseline --games 30 --set run.turns=25 --set setup.research.espionage=5";
const LONG_GAME =
  "run duel --games 2 --set run.turns=300 --set victory.honor=100000 --set factions.*.forbid=attack --set victory.conquest_share=1";
const SAMPLES = `sweep expect.toml --vary ${BASE}=10..90 --vary murder.worth.life=1..90 --vary murder.guards.policy=never,always --samples 256 --games 2 --metric kill_rate`;
const CURVES = `sweep expect.toml --vary ${BASE}=10,50,90 --games 60`;

/** Every model and every study, with the figures that its page has. */
const REPORTS = [
  [
    RUN,
    "wins length leader pace honor honor-causes relations attitudes relation-causes missions mission-levels mission-payoffs actions outcomes rules",
  ],
  ["run murder --games 40", "funnel traits guards careers outcomes"],
  ["run asked.toml --games 80", "own-metrics behaviour demands faults outcomes rules"],
  ["run skirmish --games 4", "battle matrix value claims outcomes"],
  ["run colony --games 2", "handicaps growth eco-damage outcomes"],
  ["compare short.toml --set-b honor.drift=0.05 --games 30", "keys largest differences causes rules"],
  [CURVES, "endings expected curves response"],
  [
    "sweep short.toml --vary honor.treaty=1,2 --vary setup.gold=0,100,900 --games 3 --metric *_rate.* --metric turns",
    "wins endings expected response rules",
  ],
  // Some points have no data, so one series has a gap where the other has a point.
  [
    "sweep baseline --set run.turns=40 --vary factions.*.player=saint,balanced,villain,random --vary factions.fury.player=saint,villain --games 2 --metric mission_success.place_spy",
    "response rules",
  ],
  [
    "sweep short.toml --vary factions.fury.player=saint,villain --games 3 --metric win_rate.*",
    "wins curves response rules",
  ],
  [SAMPLES, "expected response"],
  [`sensitivity murder --metric kill_rate --vary ${BASE}=10..90 --samples 8 --games 30`, "ranking"],
  [
    `sensitivity murder --metric kill_rate --vary ${BASE}=10..90 --samples 4 --games 30 --method morris`,
    "ranking",
  ],
  [`tune expect.toml --vary ${BASE}=0..90 --rounds 2 --games 64`, "targets keys progress"],
  [
    "exploit short.toml --player fury --rounds 2 --games 32 --mechanic recruit_*",
    "gains habits choices search trained curve prices rules",
  ],
  ["check expect.toml --games 100", "tests"],
  ["report turns-5 turns-8 turns-8", "wins endings expected moves steps courses"],
  ["report release", "wins length honor honor-causes relations relation-causes actions outcomes rules"],
];

for (const [command] of REPORTS) {
  test(`the workbook of ${command} has the page's charts`, () => checkWorkbook(Folder.of(command)));
}

const names = process.argv.length > 3 ? process.argv.slice(3) : ["chromium"];
for (const name of names)
  describe(name, () => inBrowser(name, name === names[0] ? REPORTS : REPORTS.slice(0, 1)));

/** The texts are the same in every browser, so one visits all reports and the others only a run. @param {string} browserName @param {string[][]} reports */
function inBrowser(browserName, reports) {
  /** @type {import("puppeteer-core").Page} */
  let page;
  /** @type {string[]} */
  let faults;
  before(async () => {
    page = await (await launch(browserName)).newPage();
    faults = watch(page);
  });
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(() => page.browser().close());

  /** @type {{ folder: Folder, screen: typeof LAPTOP } | undefined} */
  let shown;
  /** Opening a page is slow, so one that is open already is left as it is. @param {Folder} folder */
  async function show(folder, screen = LAPTOP) {
    if (shown?.folder === folder && shown.screen === screen) return folder;
    await page.setViewport(screen);
    await open(page, folder.file("report.html"));
    shown = { folder, screen };
    return folder;
  }

  /** @param {string} selector */
  const texts = (selector) =>
    page.evaluate((all) => [...document.querySelectorAll(all)].map((part) => part.textContent), selector);
  const tooltip = () => texts(".tooltip:not([hidden]) .text > *");

  /** Scrolls to something, and finds its middle. @param {string} selector @returns {Promise<[number, number]>} */
  function middleOf(selector) {
    return page.$eval(selector, (part) => {
      part.scrollIntoView({ block: "center" });
      const { x, y, width, height } = part.getBoundingClientRect();
      return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
    });
  }

  /** @param {string} selector */
  async function hover(selector) {
    await page.mouse.move(...(await middleOf(selector)));
    return tooltip();
  }

  for (const [command, figures] of reports) {
    test(`${command} agrees with its tables, and fits a phone`, async () => {
      const folder = await show(Folder.of(command), PHONE);
      assert.equal(
        (await page.$$eval(".figure", (all) => all.map((figure) => figure.id))).join(" "),
        figures,
      );
      await checkTooltips(page, folder);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    });
  }

  test("a mouse reads the mark that it points at", async () => {
    await show(Folder.of(RUN));
    assert.match((await hover("#wins [aria-label=text] text:nth-child(3)"))[0], /^wizards: /);
    const cell = await hover("#actions [aria-label=cell] rect:nth-child(7)");
    const [, action] = await texts("#actions [aria-label='y-axis tick label'] text");
    assert.deepEqual(cell.slice(1, 3), [action, "games in which it is tried by: castillar"]);
    await page.mouse.move(1, 1);
    assert.deepEqual(await tooltip(), []);
  });

  test("each faction keeps one colour of its own", async () => {
    await show(Folder.of(RUN));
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

  test("a table shows its file's cells, sorts by number, and filters by whole numbers", async () => {
    const rows = (await show(Folder.of(RUN))).rows("honor");
    await page.$$eval("#tables summary", (all) =>
      all.find((one) => one.textContent.startsWith("honor.csv"))?.click(),
    );
    await page.waitForSelector("#tables td");
    assert.deepEqual(await texts("#tables td"), rows.flatMap(Object.values));

    const means = rows
      .filter((row) => row.mean)
      .map((row) => Number(row.mean))
      .sort((a, b) => a - b);
    for (const expected of [means, means.toReversed()]) {
      await page.click("#tables th:nth-child(4) button");
      assert.deepEqual((await texts("#tables td:nth-child(4)")).slice(0, means.length).map(Number), expected);
    }

    for (const words of [["25", "fury"], [String(means[0])]]) {
      await page.$eval("#tables input", (filter) => filter.select());
      await page.keyboard.type(words.join(" "));
      const wanted = rows.filter((row) => words.every((word) => Object.values(row).includes(word)));
      const turns = await texts("#tables tbody tr:not([hidden]) td:first-child");
      assert.deepEqual(turns.toSorted(), wanted.map((row) => row.turn).toSorted());
    }
  });

  test("every sample is drawn, and tells which point it is", async () => {
    const folder = await show(Folder.of(SAMPLES));
    const rows = folder.rows("sweep");
    assert.equal(rows.length, 256);
    assert.equal((await texts("#expected [aria-label=dot] circle")).length, 3 * rows.length);
    const [heading, , ...rest] = await hover("#expected circle");
    const keys = [...String(rest.at(-1)).matchAll(/(\S+) = ([^,]+)/g)].map(([, key, value]) => [key, value]);
    assert.equal(keys.length, 3);
    assert.equal(heading, `${BASE}: ${folder.row("sweep", Object.fromEntries(keys))[BASE]}`);
  });

  test("any turn of 300 can be read by keyboard, by finger and by its number", async () => {
    const folder = await show(Folder.of(LONG_GAME), PHONE);
    await page.$eval("#honor svg", (plot) => plot.focus());
    for (const [key, turn] of /** @type {const} */ ([
      ["End", 300],
      ["PageUp", 290],
      ["ArrowLeft", 289],
      ["Home", 0],
      ["ArrowRight", 1],
    ])) {
      await page.keyboard.press(key);
      assert.equal((await tooltip())[0], `turn: ${turn}`);
    }
    await page.keyboard.press("Escape");
    assert.deepEqual(await tooltip(), []);

    const turn = async () => Number((await tooltip())[0].replace("turn: ", ""));
    await page.touchscreen.tap(...(await middleOf("#honor svg")));
    const tapped = await turn();
    await page.tap(".tooltip [aria-label=Next]");
    await page.waitForFunction(
      (next) => document.querySelector(".tooltip b")?.textContent === next,
      {},
      `turn: ${tapped + 1}`,
    );

    await page.type("#relations .lookup input", "237");
    const attitudes = (await texts("#relations .values > div > :last-child")).map(
      (line) => line.split(/: |,/)[1],
    );
    assert.deepEqual(
      attitudes,
      folder.rows("relations", { turn: 237 }).map((row) => row.attitude),
    );
  });

  test("a tapped tooltip goes with a tap elsewhere, its button or a scroll", async () => {
    await show(Folder.of(CURVES), PHONE);
    for (const dismiss of [
      () => page.touchscreen.tap(4, PHONE.height / 2),
      () => page.tap(".tooltip [aria-label=Close]"),
      () => page.evaluate(() => scrollBy(0, 40)),
    ]) {
      await page.touchscreen.tap(...(await middleOf("#expected svg")));
      assert.equal((await tooltip())[0], `${BASE}: 50`);
      await dismiss();
      await page.waitForSelector(".tooltip", { hidden: true, timeout: 5000 });
    }
  });

  test("a finding's link opens its own view", async () => {
    await show(Folder.of(CURVES));
    const findings = await page.$$("#findings li:not(:first-child)");
    assert(findings.length > 1);
    for (const finding of findings) {
      const metric = await finding.$eval("p", (evidence) => evidence.textContent.split(" ")[0]);
      await (await finding.$("a"))?.click();
      assert.deepEqual(await texts("#response option:checked"), [metric]);
      assert.equal(
        await page.$eval("#response svg", (plot) => plot.ariaLabel),
        `Metric by metric, ${metric}`,
      );
    }
  });

  test("markup in a description, a value or a table stays text", async () => {
    const markup = "</script><!--<img src=x onerror=alert(1)>";
    const folder = new Folder(join(sandbox, `odd-${browserName}`));
    writeFileSync(
      join(sandbox, "odd.toml"),
      `description = "${markup}"\nrun.turns = 3\nhonor.levels.first.honorable = "${markup}"`,
    );
    candlesim("run", "odd.toml", "--games", "2", "--out", folder.path);
    const summary = folder.file("summary.csv");
    writeFileSync(summary, readFileSync(summary, "utf8").replace("win_rate.fury", `win_rate.${markup}`));
    candlesim("report", folder.path);
    await show(folder);

    await page.click("#tables summary");
    await page.waitForSelector("#tables td");
    assert((await hover("#wins [aria-label=text] text"))[0].startsWith(markup));
    for (const part of [".description", "#wins svg", "#rules table", "#tables table"]) {
      assert((await texts(part))[0].includes(markup), part);
    }
    assert.equal(await page.$("img"), null);
  });
}
