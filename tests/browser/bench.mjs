// Starts a real workbench, and works its page as a user does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "./browser.mjs";
import { binary, sandbox } from "./folders.mjs";

/** @param {import("puppeteer-core").Browser} browser @param {string} args */
export async function startBench(browser, args) {
  const server = spawn(binary, ["serve", ...args.split(" ")], {
    cwd: sandbox,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http\S+/) ?? [""];
  return { server, address, ...(await openTab(browser, address)) };
}

/** @param {import("puppeteer-core").Browser} browser @param {string} address */
export async function openTab(browser, address) {
  // In a window of its own, so that it is not hidden behind another tab.
  const page = await (
    await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: sandbox } })
  ).newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1440, height: 900 });
  const faults = watch(page, address);
  await page.goto(address);
  return { page, faults, ...hands(page) };
}

/** @param {import("puppeteer-core").Page} page */
export function hands(page) {
  /** Waits until something holds a text. @param {string} selector @param {string} text */
  const sees = (selector, text) =>
    page.waitForFunction(
      (all, wanted) => [...document.querySelectorAll(all)].some((part) => part.textContent.includes(wanted)),
      { polling: 100 },
      selector,
      text,
    );
  return {
    sees,
    /** @param {string} selector */
    texts: (selector) => page.$$eval(selector, (all) => all.map((part) => part.textContent)),
    /** Types over what a box holds. @param {string} selector @param {string} text */
    async retype(selector, text) {
      await page.waitForSelector(selector);
      await page.click(selector);
      await page.keyboard.down("Control");
      await page.keyboard.press("KeyA", { commands: ["SelectAll"] });
      await page.keyboard.up("Control");
      await page.keyboard.type(text);
    },
    /** Waits for the last game of the rules whose command has a text. @param {string} text */
    finished: (text) => sees("[data-state=done] #command", text),
  };
}
