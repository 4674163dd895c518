// Saves a report, or some parts of it, as a PNG or a PDF. `--width 390` shows a phone's view.
// This makes the README's picture:
//   candlesim run baseline --out target/picture --force --report
//   node tests/browser/screenshot.mjs target/picture/report.html docs/report.png --only header,findings,wins,honor

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { launch, open, watch } from "./browser.mjs";

const USAGE =
  "usage: node tests/browser/screenshot.mjs REPORT.html OUT.png|OUT.pdf [--width 1080] [--only ID,ID]";

const { values, positionals } = parseArgs({
  options: { width: { type: "string", default: "1080" }, only: { type: "string" } },
  allowPositionals: true,
});
const [report, path] = positionals;
if (positionals.length !== 2 || !(Number(values.width) > 0)) {
  console.error(USAGE);
  process.exit(2);
}

const browser = await launch("chromium");
const page = await browser.newPage();
await page.setViewport({ width: Number(values.width), height: 200 });
const faults = watch(page);
await open(page, report);
if (values.only) {
  const unknown = await page.evaluate((ids) => {
    const parts = [...document.querySelectorAll("header, section")];
    const name = (/** @type {Element} */ part) => part.id || "header";
    for (const part of parts) if (!ids.includes(name(part))) part.remove();
    document.querySelector(".hint")?.remove();
    document
      .querySelector("body > main > :first-child:is(#figures) > section")
      ?.setAttribute("style", "margin:0;padding:0;border:0");
    document.body.style.paddingBlock = "24px";
    return ids.filter((id) => !parts.map(name).includes(id));
  }, values.only.split(","));
  faults.push(...unknown.map((id) => `the report has no part called ${id}`));
}
const height = await page.evaluate(() => document.documentElement.scrollHeight);
await page.setViewport({ width: Number(values.width), height });
writeFileSync(path, await (path.endsWith(".pdf") ? page.pdf({ format: "A4" }) : page.screenshot()));
await browser.close();
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
