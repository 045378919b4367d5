import { none } from "./trace.js";

/**
 * A tidy forest, after Wetherell and Shannon: a parent is centred over its children, and neighbours are at least 1
 * apart. Nothing recurses, since a tree may be one long path.
 * @param {number[]} parents
 */
export function layOutForest(parents) {
  const count = parents.length;
  /** @type {number[][]} The last is for a root above the roots. */
  const children = Array.from({ length: count + 1 }, () => []);
  const depths = new Uint32Array(count);
  const heights = new Uint32Array(count);
  parents.forEach((parent, node) => children[parent === none ? count : parent].push(node));
  const order = [];
  for (const stack = [...children[count]]; stack.length > 0;) {
    const node = /** @type {number} */ (stack.pop());
    order.push(node);
    if (parents[node] !== none) depths[node] = depths[parents[node]] + 1;
    for (const child of children[node]) stack.push(child);
  }

  const places = new Float64Array(count);
  const shifts = new Float64Array(count); // Of all that is below a node.
  const free = new Float64Array(count + 1); // By depth.
  for (const node of [...order].reverse()) {
    const own = children[node];
    const depth = depths[node];
    for (let at = own.length - 2; at >= 0; at--) {
      // A leaf was put as far left as it could go, which may be far from its siblings.
      if (children[own[at]].length === 0) places[own[at]] = places[own[at + 1]] - 1;
    }
    const middle = own.length === 0 ? 0 : (places[own[0]] + places[own[own.length - 1]]) / 2;
    places[node] = Math.max(middle, free[depth]);
    shifts[node] = places[node] - middle;
    for (let below = 1; shifts[node] > 0 && below <= heights[node]; below++) free[depth + below] += shifts[node];
    free[depth] = places[node] + 1;
    if (parents[node] !== none) heights[parents[node]] = Math.max(heights[parents[node]], heights[node] + 1);
  }
  for (const node of order.filter((each) => parents[each] !== none)) {
    places[node] += shifts[parents[node]];
    shifts[node] += shifts[parents[node]];
  }
  return { places, depths };
}
