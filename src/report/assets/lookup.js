// A box in which to type a turn, and read every panel's values at it.

/** With fewer values along its axis, each is easy to point at. */
const LONG_LINE = 20;

/** Nothing, unless the view has long lines over whole numbers. @param {View} view @returns {HTMLElement[]} */
function lookup({ panels }) {
  const lines = panels.flatMap(({ title, chart, readings }) => {
    if (chart.kind !== "lines" || chart.style === "scatter" || chart.categories.length) return [];
    const xs = readings.anchors.map(([series, point]) => chart.series[series].points[point][0]);
    return [{ title, axis: chart.x, xs, tooltips: readings.tooltips }];
  });
  const all = lines.flatMap((line) => line.xs);
  if (!lines.some((line) => line.xs.length > LONG_LINE) || !all.every(Number.isInteger)) return [];

  const [input, values] = [element("input", ""), element("div", "values")];
  const [least, most] = bounds(all);
  Object.assign(input, { type: "number", min: least, max: most, placeholder: `${least} to ${most}` });
  values.ariaLive = "polite";
  input.addEventListener("input", () => {
    const cards = lines.map(({ title, axis, xs, tooltips }) => {
      const [heading, ...rest] = spelt(tooltips[xs.indexOf(input.valueAsNumber)] ?? []);
      const body = heading ? rest : ["no data"];
      return element("div", "", ...paragraphs([title || `${axis}: ${input.value}`, ...body]));
    });
    values.replaceChildren(...(input.value ? cards : []));
  });
  return [element("label", "", `Values at ${lines[0].axis} `, input), values];
}
