// The search graph, laid out once by the parent pointers as they end, so that nothing moves between steps.

import { layOutForest } from "./layout.js";
import { findingText, say, theme, valuesText } from "./text.js";
import { Moment, none, Status, trace } from "./trace.js";

/**
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./camera.js").Box} Box
 * @typedef {{moment: Moment, path: number[], focus: number, solutionSteps: number}} Scene
 */

/** By Status. Stronger than the fills of cards, being so small. */
const speckColours = ["", "#c4c9d2", "#f0b429", "#5b9bd8"];

export class TreeView {
  largestScale = 1.7;
  readableScale = 0.55;
  /** Below this, nodes are specks. */
  largestStretchedScale = 0.35;

  constructor() {
    const boards = trace.nodes.map((node) => node.look.board);
    const most = (/** @type {number[]} */ numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
    this.rows = most(boards.map((board) => board.length));
    this.side = this.rows > 5 ? 13 : 22;
    const widestName = most(trace.nodes.slice(0, 2000).map((node) => this.#textWidth(this.#nameOf(node))));
    const widestValues = most(trace.steps.slice(0, 2000).map((step) => this.#textWidth(valuesText(step))));
    const widestBoard = this.side * most(boards.map((board) => board[0]?.length ?? 0));
    this.width = Math.max(60, Math.min(220, widestName), widestValues, widestBoard) + 16;
    this.height = 48 + this.side * this.rows;
    const { entries } = new Moment(trace.steps.length);
    const { places, depths } = layOutForest(trace.nodes.map((node, at) => entries[at]?.parent ?? node.parent));
    this.xs = places.map((place) => place * (this.width + 16));
    this.ys = Float64Array.from(depths, (depth) => depth * (this.height + 34));
    /** @type {Box} */
    this.bounds = {
      left: -this.width / 2,
      top: -this.height / 2,
      right: most([...this.xs]) + this.width / 2,
      bottom: most([...this.ys]) + this.height / 2,
    };
  }

  #measurer = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

  /** @param {string} text */
  #textWidth(text) {
    this.#measurer.font = `600 15px ${theme.font}`;
    return this.#measurer.measureText(text).width;
  }

  /** @param {import("./trace.js").SearchNode} node */
  #nameOf(node) {
    const name = node.look.board.length > 0 || !trace.isNumbered ? node.label : `${node.label} ${node.look.name}`;
    return name.length > 30 ? `${name.slice(0, 29)}…` : name;
  }

  /** With room for its children. @param {number} node @returns {Box} */
  boxOf(node) {
    const [x, y] = [this.xs[node], this.ys[node]];
    return {
      left: x - 2 * this.width,
      right: x + 2 * this.width,
      top: y - this.height / 2,
      bottom: y + 1.5 * this.height + 34,
    };
  }

  /** @param {number} x @param {number} y @param {Moment} moment @param {Camera} camera */
  nodeAt(x, y, moment, { scale, heightScale }) {
    const [across, down] = [Math.max(this.width / 2, 3 / scale), Math.max(this.height / 2, 3 / heightScale)];
    return trace.nodes.findIndex(
      (_, node) =>
        moment.statuses[node] !== Status.unseen &&
        Math.abs(this.xs[node] - x) <= across &&
        Math.abs(this.ys[node] - y) <= down,
    );
  }

  /** @param {Camera} camera @param {Scene} scene */
  draw(camera, scene) {
    const [pen, seen] = [camera.begin(), camera.visible()];
    const { scale, heightScale } = camera;
    const { moment } = scene;
    const { xs, ys, width, height } = this;
    const isInView = (/** @type {number} */ a, b = a) =>
      Math.max(xs[a], xs[b]) > seen.left - width &&
      Math.min(xs[a], xs[b]) < seen.right + width &&
      Math.max(ys[a], ys[b]) > seen.top - height &&
      Math.min(ys[a], ys[b]) < seen.bottom + height;
    const isDetailed = scale > this.largestStretchedScale;
    /** @type {number[]} */
    const shown = [];
    /** @type {[number, number][]} */
    const edges = [];
    // From afar many nodes share a pixel, and one of them stands for all.
    const taken = new Set();
    const pixelOf = (/** @type {number} */ node) =>
      Math.round((xs[node] * scale) / 2) * 65536 + Math.round((ys[node] * heightScale) / 2);
    moment.entries.forEach(({ parent }, node) => {
      if (!isInView(node, parent === none ? node : parent)) return;
      if (!isDetailed && taken.size === taken.add(pixelOf(node)).size) return;
      if (isInView(node)) shown.push(node);
      if (parent !== none) edges.push([parent, node]);
    });

    if (isDetailed) this.#drawOtherEdges(pen, scale, moment, isInView);
    const stroke = (
      /** @type {[number, number][]} */ lines,
      /** @type {string} */ colour,
      /** @type {number} */ thickness,
    ) =>
      this.#stroke(
        pen,
        lines.filter(([from, to]) => isInView(from, to)),
        colour,
        thickness * Math.max(scale, 0.6),
        isDetailed,
      );
    stroke(edges, isDetailed ? "#7d8698" : "#aab2c0", 1.4);
    const marks = () => {
      stroke(this.#solutionEdges(scene), theme.solution, 4.5);
      stroke(
        scene.path.slice(1).map((node, at) => [scene.path[at], node]),
        theme.selected,
        3.5,
      );
    };
    if (isDetailed) {
      marks();
      for (const node of shown) this.#drawCard(pen, node, scene);
      return;
    }
    const speck = (/** @type {number} */ node, /** @type {number} */ pixels, /** @type {string} */ colour) => {
      const [across, down] = [Math.max(width * scale, pixels) / scale, Math.max(height * scale, pixels) / heightScale];
      pen.fillStyle = colour;
      pen.fillRect(xs[node] - across / 2, ys[node] - down / 2, across, down);
    };
    for (const node of shown) speck(node, 3, speckColours[moment.statuses[node]]);
    marks();
    if (scene.focus !== none) speck(scene.focus, 9, theme.selected);
  }

  /** @param {Scene} scene @returns {[number, number][]} */
  #solutionEdges({ moment, solutionSteps }) {
    const isShown = (/** @type {number} */ node) =>
      node !== none && trace.nodes[node].place !== none && trace.nodes[node].place < solutionSteps;
    if (solutionSteps === 0) return [];
    if (trace.nodes[0]?.chosenGroup > none) {
      return trace.steps
        .flatMap((step) => step.successors.filter((next) => next.group === trace.nodes[next.parent].chosenGroup))
        .map((next) => [next.parent, next.node]);
    }
    return moment.entries.flatMap(({ parent }, node) =>
      isShown(node) && isShown(parent) ? [/** @type {[number, number]} */ ([parent, node])] : [],
    );
  }

  /**
   * Dashed where they are not of the tree, and with an arc across those of one AND.
   * @param {CanvasRenderingContext2D} pen @param {number} scale @param {Moment} moment
   * @param {(a: number, b?: number) => boolean} isInView
   */
  #drawOtherEdges(pen, scale, moment, isInView) {
    /** @type {[number, number][]} */
    const edges = [];
    pen.beginPath();
    for (const { successors } of trace.steps.slice(moment.first, moment.count)) {
      successors.forEach((next, at) => {
        if (!isInView(next.parent) && !isInView(next.node)) return;
        if (moment.entries[next.node].parent !== next.parent) edges.push([next.parent, next.node]);
        if (next.group === none || next.group !== successors[at - 1]?.group) return;
        const [x, y] = [this.xs[next.parent], this.ys[next.parent] + this.height / 2];
        const angles = [successors[at - 1].node, next.node].map((node) =>
          Math.atan2(this.ys[node] - this.height / 2 - y, this.xs[node] - x),
        );
        pen.moveTo(x + 20 * Math.cos(Math.min(...angles)), y + 20 * Math.sin(Math.min(...angles)));
        pen.arc(x, y, 20, Math.min(...angles), Math.max(...angles));
      });
    }
    pen.strokeStyle = theme.ink;
    pen.lineWidth = 2;
    pen.stroke();
    pen.setLineDash([6, 5]);
    // Dashes are worked out along the whole of a line, so those that go far out of view are left out.
    this.#stroke(
      pen,
      edges.filter(([from, to]) => Math.abs(this.xs[from] - this.xs[to]) < 4000),
      "#9aa3b2",
      1.4 * scale,
      true,
    );
    pen.setLineDash([]);
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {[number, number][]} edges @param {string} colour
   * @param {number} pixels @param {boolean} joinsCards
   */
  #stroke(pen, edges, colour, pixels, joinsCards) {
    const { xs, ys } = this;
    const half = joinsCards ? this.height / 2 : 0;
    pen.strokeStyle = colour;
    pen.lineWidth = pixels * devicePixelRatio;
    pen.beginPath();
    for (const [from, to] of edges) {
      const way = ys[to] < ys[from] ? -1 : 1;
      pen.moveTo(xs[from], ys[from] + way * half);
      if (ys[to] === ys[from])
        pen.quadraticCurveTo((xs[from] + xs[to]) / 2, ys[from] + half + 44, xs[to], ys[to] + half);
      else pen.lineTo(xs[to], ys[to] - way * half);
    }
    pen.save();
    pen.resetTransform(); // The drawing may be stretched, and the pen must not be.
    pen.stroke();
    pen.restore();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} node @param {Scene} scene */
  #drawCard(pen, node, { moment, focus, solutionSteps }) {
    const { width, height } = this;
    const { look, place } = trace.nodes[node];
    const [x, top] = [this.xs[node], this.ys[node] - height / 2];
    const isSolution = place !== none && place < solutionSteps;
    pen.beginPath();
    pen.roundRect(x - width / 2, top, width, height, 8);
    pen.fillStyle = node === focus ? theme.selected : theme.fills[moment.statuses[node]];
    pen.fill();
    pen.strokeStyle = isSolution ? theme.solution : "#7d8698";
    pen.lineWidth = isSolution ? 4 : 1;
    pen.stroke();

    const finding = moment.findings.get(node);
    pen.fillStyle = node === focus ? "white" : theme.ink;
    pen.font = `600 15px ${theme.font}`;
    pen.fillText(this.#nameOf(trace.nodes[node]), x, top + 14, width - 10);
    pen.font = `15px ${theme.font}`;
    const entry = /** @type {import("./trace.js").Successor} */ (moment.entries[node]);
    const hasNoValues = ["cut off", "conflict", "on the path"].includes(entry.fate);
    pen.fillText(
      finding ? findingText(finding) : hasNoValues ? say(entry.fate) : valuesText(entry),
      x,
      top + height - 12,
      width - 8,
    );
    this.#drawBoard(pen, look.board, x, top + 25);

    const order = String(moment.orders[node] || "");
    if (!order) return;
    pen.beginPath();
    pen.roundRect(x - width / 2 - 7, top - 11, 12 + 8 * order.length, 20, 10);
    pen.fillStyle = theme.ink;
    pen.fill();
    pen.fillStyle = "white";
    pen.font = `600 13px ${theme.font}`;
    pen.fillText(order, x - width / 2 - 1 + 4 * order.length, top);
  }

  /** @param {CanvasRenderingContext2D} pen @param {string[][]} board @param {number} middle @param {number} top */
  #drawBoard(pen, board, middle, top) {
    if (board.length === 0) return;
    const { side } = this;
    const left = middle - (side * board[0].length) / 2;
    pen.fillStyle = "#b4bbc8";
    pen.fillRect(left - 0.5, top - 0.5, side * board[0].length + 1, side * board.length + 1);
    pen.font = `${0.68 * side}px ${theme.font}`;
    board.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        pen.fillStyle = cell ? "white" : "#d5d9e0";
        pen.fillRect(left + column * side + 0.5, top + row * side + 0.5, side - 1, side - 1);
        pen.fillStyle = theme.ink;
        pen.fillText(cell, left + (column + 0.5) * side, top + (row + 0.55) * side, side - 2);
      }),
    );
  }
}
