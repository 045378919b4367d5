// The recorded search, as src/explain/page.cpp writes it, and how it stood after any step.

/**
 * @typedef {{name: string, board: string[][], cell: [number, number] | null}} Look
 * @typedef {{look: Look, label: string, parent: number, step: number, backwards: boolean, place: number,
 *   chosenGroup: number}} SearchNode
 * @typedef {{node: number, parent: number, g: number, h: number, f: number}} Entry
 * @typedef {Entry & {fate: string, group: number, goesBack: boolean}} Successor
 * @typedef {{node: number, verdict: string, value: number}} Finding
 * @typedef {Entry & {bound: number | null, successors: Successor[], findings: Finding[], left: number[]}} Step
 * @typedef {Entry & {from: number, until: number}} Stay
 */

export const none = -1;

const data = JSON.parse(document.getElementById("trace")?.textContent ?? "");

/** @type {(row: any[]) => Look} */
const readLook = ([name, board, cell]) => ({ name, board, cell });

/** @type {(row: any[]) => Stay} */
const readStay = ([node, parent, g, h, f, from, until]) => ({
  node,
  parent,
  g,
  h,
  f,
  from,
  until: until === none ? Infinity : until,
});

/** @type {(row: any[]) => Successor} */
const readSuccessor = ([node, parent, g, h, f, fate, group, goesBack]) => ({
  node,
  parent,
  g,
  h,
  f,
  fate: data.fates[fate],
  group,
  goesBack: goesBack === 1,
});

/** @type {(row: any[]) => Step} */
const readStep = ([node, parent, g, h, f, bound, successors, findings, left]) => ({
  node,
  parent,
  g,
  h,
  f,
  bound,
  left,
  successors: /** @type {any[][]} */ (successors)
    .map(readSuccessor)
    .filter((next) => data.showsMovesBack || !next.goesBack || next.group !== none),
  findings: /** @type {any[][]} */ (findings).map(([found, verdict, value]) => ({
    node: found,
    verdict: data.verdicts[verdict],
    value,
  })),
});

/** @type {Look[]} */
const looks = data.states.map(readLook);

/** @type {(row: any[]) => SearchNode} */
const readNode = ([state, parent, step, backwards, place, chosenGroup]) => ({
  look: looks[state],
  label: (data.isNumbered ? `S${state}` : looks[state].name) + (backwards ? "'" : ""),
  parent,
  step,
  backwards: backwards === 1,
  place,
  chosenGroup,
});

export const trace = {
  /** @type {string} */ title: data.title,
  /** @type {"en" | "zh"} */ language: data.language,
  /** @type {[string, string][]} */ translations: data.translations,
  /** @type {[string, string, string][]} The settings, the outcome and the cut, in each language. */
  summaries: data.summaries,
  /** @type {[string, string, string]} For g, h and f; empty if the search has no use for it. */
  valueNames: data.valueNames,
  /** @type {boolean} */ holdsOnlyAPath: data.holdsOnlyAPath,
  /** @type {boolean} */ isNumbered: data.isNumbered,
  /** @type {SearchNode[]} */ nodes: data.nodes.map(readNode),
  /** @type {Step[]} */ steps: data.steps.map(readStep),
  /** @type {Stay[]} */ open: data.open.map(readStay),
  /** @type {Stay[]} */ closed: data.closed.map(readStay),
  /** @type {Look[]} */ solution: data.solution.map(readLook),
  /** @type {string} An image with a pixel for each cell, or empty. */ map: data.map,
  /** @type {[number, number, string, string][]} Places on it, with a colour and a label. */ marks: data.marks,
};

export const Status = { unseen: 0, rejected: 1, open: 2, closed: 3 };

/** The search after some number of steps. */
export class Moment {
  /** @param {number} count */
  constructor(count) {
    const lasts = (/** @type {Stay} */ stay) => stay.from <= count && count < stay.until;
    this.count = count;
    /** @type {Step | undefined} */
    this.step = trace.steps[count - 1];
    this.isLast = count === trace.steps.length;
    this.open = trace.open.filter(lasts);
    this.closed = trace.closed.filter(lasts);
    this.statuses = new Uint8Array(trace.nodes.length);
    /** @type {Entry[]} The latest values of each node. */
    this.entries = new Array(trace.nodes.length);
    /** When each node was last selected. */
    this.orders = new Uint32Array(trace.nodes.length);
    /** @type {Map<number, Finding>} */
    this.findings = new Map();
    /** The step that began this iteration; what came before it has been forgotten. */
    this.first = Math.max(0, count - 1);
    while (this.first > 0 && trace.steps[this.first].bound === null) this.first--;

    for (let at = this.first; at < count; at++) this.#replay(trace.steps[at], at + 1);
    for (const stay of this.open) this.#note(stay, Status.open);
    for (const stay of this.closed) this.#note(stay, Status.closed);
  }

  /** @param {Step} step @param {number} number */
  #replay(step, number) {
    this.#note(step, Status.closed);
    this.orders[step.node] = number;
    for (const next of step.successors) {
      if (this.statuses[next.node] === Status.unseen) this.#note(next, Status.rejected);
    }
    for (const finding of step.findings) this.findings.set(finding.node, finding);
  }

  /** @param {Entry} entry @param {number} status */
  #note(entry, status) {
    this.entries[entry.node] = entry;
    this.statuses[entry.node] = status;
  }

  /** From a start to the node, by the parent pointers. @param {number} node */
  pathTo(node) {
    const path = [];
    for (let at = node; at !== none && this.entries[at]; at = this.entries[at].parent) path.push(at);
    return path.reverse();
  }
}

/** The next step with another f, or that begins an iteration. @param {number} count */
export function nextLevel(count) {
  const { steps } = trace;
  const key = trace.valueNames[2] ? "f" : "g";
  const hasBounds = steps[0]?.bound != null;
  const isNew = (/** @type {Step} */ step) => (hasBounds ? step.bound !== null : step[key] !== steps[count - 1]?.[key]);
  let at = count;
  while (at < steps.length - 1 && !isNew(steps[at])) at++;
  return Math.min(at + 1, steps.length);
}
