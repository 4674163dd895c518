// Opens a report in the machine's own Chromium or Firefox, and notes whatever a report must never do.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

/** @type {Record<string, { browser: "chrome" | "firefox", programs: string[], args: string[] }>} */
const BROWSERS = {
  chromium: {
    browser: "chrome",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    // As root, Chromium does not start in its sandbox.
    args: ["--disable-gpu", "--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  firefox: { browser: "firefox", programs: ["firefox", "firefox-esr"], args: [] },
};

/** @param {string} name */
export function launch(name) {
  if (!(name in BROWSERS)) throw new Error(`${name} is not one of ${Object.keys(BROWSERS).join(" and ")}`);
  const { browser, programs, args } = BROWSERS[name];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = folders.flatMap((folder) => programs.map((program) => join(folder, program)));
  const executablePath = process.env[name.toUpperCase()] ?? places.find(existsSync);
  if (!executablePath)
    throw new Error(`there is no ${name} on PATH; install it, or set ${name.toUpperCase()} to its path`);
  return puppeteer.launch({ browser, executablePath, args });
}

/** Gathers console errors and warnings, exceptions, dialogs and requests for anything but the file or its `server`. @param {Page} page @param {string} [server] */
export function watch(page, server) {
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => {
    if (["error", "warn"].includes(message.type())) faults.push(`console: ${message.text()}`);
  });
  page.on("pageerror", (error) => faults.push(`exception: ${error}`));
  page.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    const isTheReport = request.isNavigationRequest() && request.url().startsWith("file:");
    const isOwn = ["data:", server ?? "data:"].some((start) => request.url().startsWith(start));
    if (!isTheReport && !isOwn) faults.push(`request: ${request.url()}`);
  });
  return faults;
}

/** @param {Page} page @param {string} file */
export function open(page, file) {
  return page.goto(pathToFileURL(resolve(file)).href);
}
