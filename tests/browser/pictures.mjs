// Makes docs/workbench.png and docs/map.png: node tests/browser/pictures.mjs target/release/candlesim

import { writeFileSync } from "node:fs";
import { startBench } from "./bench.mjs";
import { launch } from "./browser.mjs";

const browser = await launch("chromium");
const { page, server, sees, retype, finished } = await startBench(browser, "baseline --games 2000");

/** @param {string} name */
async function save(name) {
  await page.mouse.move(0, 0);
  writeFileSync(new URL(`../../docs/${name}.png`, import.meta.url), await page.screenshot());
}

await finished("run baseline");
await page.click("#map-tab");
await page.locator(".highlights button::-p-text(honor for gift)").click();
await retype(".story [type=search]", "gift");
await page.click(".flow button::-p-text(gift)");
await page.waitForSelector(".curve svg");
await save("map");

await retype('[data-key="honor.gift"] textarea', "min(10, value / 50)\n");
await page.click("#results-tab");
await finished("honor.gift");
await sees("[data-figure=wins] .badges", "▼");
await save("workbench");

await browser.close();
server.kill();
