// Tables that sort on a click, and filter if they are long.

const LONG_TABLE = 40;
const collator = new Intl.Collator("en", { numeric: true });

/** Numbers before text, and empty cells last whichever way it sorts. @param {Cell} a @param {Cell} b @param {number} way */
function compareCells(a, b, way) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a === "number" && typeof b === "number") return way * (a - b);
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return way * collator.compare(String(a), String(b));
}

/** @param {Listing} listing */
function drawTable({ columns, rows }) {
  const isNumeric = columns.map((_, place) => rows.every((row) => typeof row[place] !== "string"));
  const lines = rows.map((cells) => {
    const shownCells = cells.map((cell, place) => {
      const text = typeof cell === "number" ? digits(cell, { maximumSignificantDigits: 15 }) : (cell ?? "");
      return element("td", isNumeric[place] ? "number" : text.length > 40 ? "prose" : "", text);
    });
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
  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(" ");
    for (const { cells, row } of lines) {
      const text = cells.join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
  return element("div", "", filter, element("div", "scroller long", table));
}

/** A table of the folder, which is drawn when it is first opened. @param {Appendix} table */
function appendix({ name, about, rows, listing }) {
  const count = `${digits(rows, {})} ${rows === 1 ? "row" : "rows"}`;
  const summary = element("summary", "", element("b", "", `${name}.csv`), ` ${count}. ${about}`);
  const details = element("details", "", summary);
  const tooLong = "This table is too long for the page. All of it is in report.xlsx.";
  const fill = () => details.append(listing ? drawTable(listing) : element("p", "caption", tooLong));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}
