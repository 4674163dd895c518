// Lays out any graph of places as a map. The same graph always gives the same picture.

/** Nothing is sea that lies closer than this to a place. */
const SHORE = 1.02;

/** The steps between every two places. @param {number[][]} neighbours */
function stepsBetween(neighbours) {
  return neighbours.map((_, from) => {
    const steps = new Float64Array(neighbours.length).fill(-1);
    steps[from] = 0;
    const queue = [from];
    for (const here of queue) {
      for (const next of neighbours[here].filter((place) => steps[place] < 0)) {
        steps[next] = steps[here] + 1;
        queue.push(next);
      }
    }
    return steps;
  });
}

/** A first guess, by classical scaling: the two directions in which the places lie furthest apart. @param {Float64Array[]} steps */
function roughPoints(steps) {
  /** @type {(a: number[], b: number[]) => number} */
  const dot = (a, b) => a.reduce((sum, value, place) => sum + value * b[place], 0);
  const centred = (/** @type {number[]} */ values) => {
    const mean = values.reduce((a, b) => a + b) / values.length;
    return values.map((value) => value - mean);
  };
  /** @type {number[][]} */
  const axes = [];
  for (const start of [1.3, 2.9]) {
    let [axis, size] = [centred(steps.map((_, place) => Math.sin(start * (place + 1)))), 1];
    for (let round = 0; round < 40; round++) {
      const last = axis;
      axis = centred(
        steps.map((row) => row.reduce((sum, step, to) => sum - (step * step * last[to]) / 2, 0)),
      );
      for (const other of axes) {
        const overlap = dot(axis, other) / (dot(other, other) || 1);
        axis = axis.map((value, place) => value - overlap * other[place]);
      }
      size = Math.sqrt(dot(axis, axis)) || 1;
      axis = axis.map((value) => value / size);
    }
    axes.push(axis.map((value) => value * Math.sqrt(size)));
  }
  // Places with the same neighbours would otherwise stay on one spot.
  return steps.map((_, place) => [
    axes[0][place] + Math.cos(place * 2.4) / 20,
    axes[1][place] + Math.sin(place * 2.4) / 20,
  ]);
}

/** Stress majorization: each place moves to where its distances best match its steps. @param {number[][]} neighbours */
function placePoints(neighbours) {
  const steps = stepsBetween(neighbours);
  const points = roughPoints(steps);
  for (let round = 0; round < (points.length > 300 ? 40 : 250); round++) {
    for (const [own, point] of points.entries()) {
      let [x, y, total] = [0, 0, 0];
      for (let other = 0; other < points.length; other++) {
        if (other === own) continue;
        const [dx, dy] = [point[0] - points[other][0], point[1] - points[other][1]];
        // A walk bends, so places that are many steps apart lie closer than that.
        const [step, distance] = [steps[own][other], Math.sqrt(dx * dx + dy * dy) || 1e-6];
        const [weight, stretch] = [1 / (step * step), (0.82 * step + 0.18) / distance];
        x += weight * (points[other][0] + dx * stretch);
        y += weight * (points[other][1] + dy * stretch);
        total += weight;
      }
      if (total) points[own] = [x / total, y / total];
    }
  }
  return points;
}

/** The points of a border that wanders a little, and alike from either end. @param {number[]} from @param {number[]} to */
function wandering([x1, y1], [x2, y2]) {
  const parts = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / 0.08) || 1;
  return Array.from({ length: parts + 1 }, (_, part) => {
    const [x, y] = [x1 + ((x2 - x1) * part) / parts, y1 + ((y2 - y1) * part) / parts];
    const drift = (/** @type {number} */ a, /** @type {number} */ b) =>
      Math.sin(5.1 * a + 2.3 * b) / 36 + Math.sin(13 * a - 7 * b) / 80;
    return `${(x + drift(y, x)).toFixed(3)},${(y + drift(x, -y)).toFixed(3)}`;
  });
}

/** @param {number[][]} neighbours @returns {Geography} */
function layOut(neighbours) {
  const centres = placePoints(neighbours);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = centres.map((centre) => centre[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const sea = [];
  for (let y = top - 2; y <= bottom + 2; y += 0.3) {
    for (let x = left - 2; x <= right + 2; x += 0.3) {
      const point = [x + Math.sin(y * 91 + x * 17) / 20, y + Math.sin(x * 57) / 20];
      const isWithin = (/** @type {number} */ reach) =>
        centres.some(([a, b]) => (a - point[0]) ** 2 + (b - point[1]) ** 2 < reach * reach);
      if (!isWithin(SHORE) && isWithin(SHORE + 0.6)) sea.push(point);
    }
  }
  const mesh = d3.Delaunay.from([...centres, ...sea]);
  const cells = mesh.voronoi([left - 3, top - 3, right + 3, bottom + 3]);
  const regions = centres.map((_, place) => {
    const corners = cells.cellPolygon(place) ?? [];
    return `M${corners
      .slice(1)
      .flatMap((corner, before) => wandering(corners[before], corner))
      .join(" ")}Z`;
  });
  const corner = (/** @type {number} */ edge) =>
    [0, 1].map((axis) => cells.circumcenters[2 * Math.floor(edge / 3) + axis]);
  /** @type {Geography["edges"]} */
  const edges = [];
  const touching = new Set();
  for (const [edge, twin] of mesh.halfedges.entries()) {
    const [a, b] = [mesh.triangles[edge], mesh.triangles[twin]];
    if (twin < edge || Math.max(a, b) >= centres.length) continue;
    const [from, to] = [corner(edge), corner(twin)];
    edges.push({
      places: [a, b],
      path: `M${wandering(from, to).join(" ")}`,
      isOpen: neighbours[a].includes(b),
    });
    if (Math.hypot(from[0] - to[0], from[1] - to[1]) > 0.18) touching.add(`${a} ${b}`).add(`${b} ${a}`);
  }
  const routes = neighbours.flatMap((others, a) =>
    others
      .filter((b) => a < b && !touching.has(`${a} ${b}`))
      .map((b) => /** @type {[number, number]} */ ([a, b])),
  );
  return {
    box: [left - 0.85, top - 0.85, right - left + 1.7, bottom - top + 1.7],
    centres,
    regions,
    edges,
    routes,
  };
}
