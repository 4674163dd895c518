// Tables that sort on a click, and filter if they are long.

const LONG_TABLE = 40;
const collator = new Intl.Collator("en", { numeric: true });

/** NaN for any other text. @param {string} cell */
function numberIn(cell) {
  return /^-?\d/.test(cell) ? Number(cell) : NaN;
}

/** Numbers before text, and empty cells last whichever way it sorts. @param {string} a @param {string} b @param {number} way */
function compareCells(a, b, way) {
  if (!a || !b) return Number(!a) - Number(!b);
  const [isText, isOtherText] = [a, b].map((cell) => Number.isNaN(numberIn(cell)));
  if (isText !== isOtherText) return isText ? 1 : -1;
  return way * (isText ? collator.compare(a, b) : Number(a) - Number(b));
}

/**
 * Tests a row's text for a word of the filter. A number must stand by itself: 15 finds neither 150 nor 0.15.
 * One with a decimal point may go on, so that 0.63 finds 0.6395.
 *
 * @param {string} word
 * @returns {(text: string) => boolean}
 */
function finder(word) {
  const ungrouped = (/** @type {string} */ text) => text.replace(/(?<=\d),(?=\d{3})/g, "");
  const number = ungrouped(word.replace("−", "-"));
  if (!/^-?\d+(\.\d*)?$/.test(number)) return (text) => text.includes(word);
  const end = number.includes(".") ? "" : "(?!\\.?\\d)";
  const pattern = new RegExp(`(?<!\\w|\\d\\.|(?<!\\w)-)${number.replace(".", "\\.")}${end}`);
  return (text) => pattern.test(ungrouped(text));
}

/** @param {Listing} listing */
function drawTable({ columns, rows }) {
  const isNumeric = columns.map((_, place) =>
    rows.every((row) => !Number.isNaN(numberIn(row[place] || "0"))),
  );
  const lines = rows.map((cells) => {
    const shownCells = cells.map((text, place) =>
      element("td", isNumeric[place] ? "number" : text.length > 40 ? "prose" : "", text),
    );
    return { cells, row: element("tr", "", ...shownCells) };
  });
  const body = element("tbody", "", ...lines.map((line) => line.row));
  const headings = columns.map(({ name, about }, place) => {
    const button = element("button", "", name);
    const heading = element("th", isNumeric[place] ? "number" : "", button);
    heading.scope = "col";
    heading.title = about;
    button.addEventListener("click", () => {
      const way = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = way > 0 ? "ascending" : "descending";
      lines.sort((a, b) => compareCells(a.cells[place], b.cells[place], way));
      body.replaceChildren(...lines.map((line) => line.row));
    });
    return heading;
  });
  const table = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
  if (rows.length <= LONG_TABLE) return element("div", "scroller", table);

  const filter = element("input", "filter");
  filter.type = "search";
  filter.placeholder = filter.ariaLabel = "Filter the rows";
  const count = element("span", "caption");
  count.ariaLive = "polite";
  filter.addEventListener("input", () => {
    const finders = filter.value.toLowerCase().split(" ").map(finder);
    for (const { cells, row } of lines) {
      const text = cells.join(" ").toLowerCase();
      row.hidden = !finders.every((finds) => finds(text));
    }
    const left = lines.filter(({ row }) => !row.hidden).length;
    count.textContent = filter.value ? ` ${rowCount(left)}` : "";
  });
  return element("div", "", filter, count, element("div", "scroller long", table));
}

/** @param {number} rows */
function rowCount(rows) {
  return `${rows.toLocaleString("en-US")} ${rows === 1 ? "row" : "rows"}`;
}

/** A table of the folder, which is drawn when it is first opened. @param {Appendix} table */
function appendix({ name, about, rows, listing }) {
  const summary = element("summary", "", element("b", "", `${name}.csv`), ` ${rowCount(rows)}. ${about}`);
  const details = element("details", "", summary);
  const tooLong = "This table is too long for the page. All of it is in report.xlsx.";
  const fill = () => details.append(listing ? drawTable(listing) : element("p", "caption", tooLong));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}
