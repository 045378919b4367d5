// What happened in a step, and the path to a node that was clicked.

import { element, findingText, numberText, say, valuesText } from "./text.js";
import { none, trace } from "./trace.js";

/**
 * Puts a board in `holder`. A tile that was there before slides to its new place.
 * @param {HTMLElement} holder @param {string[][]} board @param {number} rems The longer side.
 */
export function showBoard(holder, board, rems) {
  const columns = board[0]?.length ?? 0;
  holder.className = "board";
  holder.hidden = board.length === 0;
  holder.style.cssText =
    `--side: ${rems / Math.max(3, columns, board.length)}rem;` +
    `width: calc(${columns} * var(--side)); height: calc(${board.length} * var(--side))`;
  const spare = /** @type {HTMLElement[]} */ ([...holder.children]);
  board.forEach((cells, row) =>
    cells.forEach((cell, column) => {
      if (!cell) return;
      const at = spare.findIndex((tile) => tile.textContent === cell);
      const tile = at === none ? holder.appendChild(element("div", "", cell)) : spare.splice(at, 1)[0];
      tile.style.translate = `${100 * column}% ${100 * row}%`;
    }),
  );
  for (const tile of spare) tile.remove();
  return holder;
}

/** @param {number[]} nodes @param {string} between */
function listed(nodes, between) {
  const labels = nodes.map((node) => trace.nodes[node].label);
  return (labels.length > 200 ? [...labels.slice(0, 100), "…", ...labels.slice(-100)] : labels).join(between);
}

/** @param {import("./trace.js").Step} step */
function successorRows(step) {
  const kinds = new Map([
    ["new", "kept"],
    ["pointer moved", "improved"],
    ["reopened", "improved"],
    ["saving passed down", "improved"],
  ]);
  const rows = step.successors.slice(0, 100).map((next, at) => {
    const joint =
      at === 0 || next.group === none ? "" : `${say(next.group === step.successors[at - 1].group ? "and" : "or")} `;
    const fate = element("span", `fate ${kinds.get(next.fate) ?? ""}`, say(next.fate));
    const cells = [joint + trace.nodes[next.node].label, next.fate === "on the path" ? "" : valuesText(next), fate];
    return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
  });
  if (step.successors.length > rows.length)
    rows.push(element("tr", "", say("({} more)", step.successors.length - rows.length)));
  return rows;
}

/** @param {HTMLElement} panel @param {import("./trace.js").Moment} moment */
export function showStep(panel, { step, first }) {
  const parts = [];
  if (step) {
    const { label, look } = trace.nodes[step.node];
    const values = valuesText(step);
    const bound = trace.steps[first].bound;
    parts.push(
      element(
        "h2",
        "",
        say("{}: {}", say("Selected"), label),
        element("span", "", values.includes(" + ") ? `f = g + h:  ${values}` : values),
        bound === null ? "" : element("span", "", say("{}: {}", say("Bound"), numberText(bound))),
      ),
      trace.isNumbered && look.board.length === 0
        ? element("p", "", look.name)
        : showBoard(element("div", ""), look.board, 6.6),
      element("table", "", ...successorRows(step)),
      element(
        "p",
        "",
        step.findings.map((finding) => `${trace.nodes[finding.node].label} ${findingText(finding)}`).join(say("; ")),
      ),
    );
    const leaving = say(trace.holdsOnlyAPath ? "Backtracks" : "Discarded");
    if (step.left.length > 0) parts.push(element("p", "", say("{}: {}", leaving, listed(step.left, ", "))));
  } else {
    parts.push(
      element("p", "hint", say("Press Space to play, or → for one step.")),
      element("p", "hint", say("Drag to pan, scroll to zoom, and click a node for its path.")),
    );
  }
  panel.replaceChildren(...parts);
}

/** @param {HTMLElement} panel @param {import("./trace.js").Moment} moment @param {number} node @param {() => void} close */
export function showInspected(panel, moment, node, close) {
  panel.hidden = node === none;
  if (node === none) return;
  const { label, look } = trace.nodes[node];
  const button = element("button", "", say("Close"));
  button.addEventListener("click", close);
  panel.replaceChildren(
    button,
    element("h2", "", say("Path to {}", trace.isNumbered ? `${label} (${look.name})` : label)),
    element("p", "", valuesText(moment.entries[node])),
    element("p", "path", listed(moment.pathTo(node), " → ")),
  );
}
