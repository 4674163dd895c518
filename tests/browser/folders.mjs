// Makes folders of results with a real binary, and reads their tables.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "csv-parse/sync";

/** @typedef {Record<string, string>} Row */

assert(process.argv[2], "give the path of a candlesim binary");
export const binary = resolve(process.argv[2]);
export const sandbox = mkdtempSync(join(tmpdir(), "candlesim-"));
process.on("exit", () => rmSync(sandbox, { recursive: true }));

/** @param {string[]} args */
export function candlesim(...args) {
  const { status, stderr } = spawnSync(binary, [...args, "--quiet"], { cwd: sandbox, encoding: "utf8" });
  // 1 and 3 are verdicts.
  assert([0, 1, 3].includes(status ?? -1), stderr);
}

export class Folder {
  /** For a table and some of its columns, the rows by their cells there. @type {Map<string, Map<string, Row[]>>} */
  #indexes = new Map();

  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /** @type {Map<string, Folder>} */
  static #made = new Map();

  /** The results and report of a command, which is run only once. @param {string} command */
  static of(command) {
    const known = Folder.#made.get(command);
    if (known) return known;
    const words = command.split(" ");
    const isInPlace = words[0] === "report" && words.length === 2;
    const name = isInPlace ? words[1] : `out-${Folder.#made.size}`;
    candlesim(
      ...words,
      ...(isInPlace ? [] : ["--out", name]),
      ...(words[0] === "report" ? [] : ["--report"]),
    );
    const folder = new Folder(join(sandbox, name));
    Folder.#made.set(command, folder);
    return folder;
  }

  /** @param {string} name */
  file(name) {
    return join(this.path, name);
  }

  /** What the page is drawn from. @returns {ReportData} */
  data() {
    const html = readFileSync(this.file("report.html"), "utf8");
    return JSON.parse(html.split('type="application/json">')[1].split("</script>")[0]);
  }

  /** The rows whose cells read as given, with spaces for underscores or not. @param {string} table @param {Record<string, string | number>} cells */
  rows(table, cells = {}) {
    const keyOf = (/** @type {typeof cells} */ row) =>
      Object.keys(cells)
        .map((column) => String(row[column]).replaceAll(" ", "_"))
        .join();
    const name = [table, ...Object.keys(cells)].join();
    if (!this.#indexes.has(name)) {
      /** @type {Row[]} */
      const rows = parse(readFileSync(this.file(`${table}.csv`)), { columns: true, bom: true });
      const index = new Map(rows.map((row) => [keyOf(row), /** @type {Row[]} */ ([])]));
      for (const row of rows) index.get(keyOf(row))?.push(row);
      this.#indexes.set(name, index);
    }
    return this.#indexes.get(name)?.get(keyOf(cells)) ?? [];
  }

  /** The one such row. @param {string} table @param {Record<string, string | number>} cells */
  row(table, cells) {
    const rows = this.rows(table, cells);
    assert.equal(rows.length, 1, `rows of ${table}.csv with ${JSON.stringify(cells)}`);
    return rows[0];
  }
}
