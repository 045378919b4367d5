// The controls, and what they change.

import { Camera } from "./camera.js";
import { StayList } from "./lists.js";
import { MapView } from "./map.js";
import { showInspected, showStep } from "./panel.js";
import { Replay } from "./solution.js";
import { byId, say, speech, summary } from "./text.js";
import { Moment, nextLevel, none, Status, trace } from "./trace.js";
import { TreeView } from "./tree.js";

const total = trace.steps.length;
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));

let position = 0; // In steps; a fraction while playing.
let moment = new Moment(0);
let inspected = none;
let isPlaying = false;
let follows = true;
let frame = 0;
let lastTime = 0;

/** @type {TreeView | undefined} */
let treeView;
/** @type {MapView | undefined} */
let mapView;
if (trace.map) {
  const image = new Image();
  image.src = trace.map;
  await image.decode();
  mapView = new MapView(image);
}
let view = mapView ?? (treeView = new TreeView());

const replay = new Replay(refresh);
const lists = [
  new StayList(byId("open"), trace.holdsOnlyAPath ? "Waiting" : "OPEN", false, inspect),
  new StayList(byId("closed"), trace.holdsOnlyAPath ? "Path" : "CLOSED", true, inspect),
];
const camera = new Camera(canvas, {
  moved(hasPanned) {
    follows &&= !hasPanned;
    refresh();
  },
  clicked: (x, y) => inspect(view.nodeAt(x, y, moment, camera)),
});

/** However much changes, the page is drawn once a frame. */
function refresh() {
  frame ||= requestAnimationFrame((time) => {
    frame = 0;
    if (isPlaying) position = Math.min(total, position + (Math.min(time - lastTime, 100) / 1000) * Number(speed.value));
    isPlaying &&= position < total;
    lastTime = time;
    render();
    if (isPlaying) refresh();
  });
}

function render() {
  const hasStepped = Math.floor(position) !== moment.count;
  if (hasStepped) moment = new Moment(Math.floor(position));
  if (inspected !== none && moment.statuses[inspected] === Status.unseen) inspected = none;
  const replayed = replay.move === none ? none : trace.nodes.findIndex((node) => node.place === replay.move);
  const focus = [replayed, inspected, moment.step?.node ?? none].find((node) => node !== none) ?? none;
  if (follows && (hasStepped || replayed !== none) && trace.nodes.length > 0) reveal(Math.max(0, focus));
  const solutionSteps = replay.move !== none ? replay.move + 1 : moment.isLast ? Infinity : 0;
  const showsPath = inspected !== none || solutionSteps === 0;
  view.draw(camera, { moment, focus, solutionSteps, path: showsPath ? moment.pathTo(focus) : [] });

  showStep(byId("step"), moment);
  showInspected(byId("inspected"), moment, inspected, () => inspect(none));
  lists[0].show(moment.open, moment.count);
  lists[1].show(moment.closed, moment.count);
  replay.show();
  const { outcome, cut } = summary();
  byId("outcome").textContent = `${cut}\n${moment.isLast ? outcome : ""}`.trim();
  scrub.value = String(moment.count);
  byId("counter").textContent = say("Step {} of {}", moment.count, total);
  byId("play").textContent = say(isPlaying ? "Pause" : "Play");
  byId("follow").ariaPressed = String(follows);
  byId("view").textContent = say(view === mapView ? "Tree" : "Map");
}

/** @param {number} node */
function inspect(node) {
  inspected = node;
  if (follows && node !== none && view !== mapView) reveal(node);
  refresh();
}

/** @param {number} node */
function reveal(node) {
  camera.reveal(view.boxOf(node), view.bounds);
}

/** @param {number} count */
function goTo(count) {
  position = Math.min(Math.max(count, 0), total);
  isPlaying = false;
  replay.stop();
}

/** The whole drawing if that can be read, or else the part where the search is. */
function frameView() {
  camera.fit(view);
  if (camera.scale >= view.readableScale) return;
  camera.scale = 0.9;
  camera.x = camera.y = -1e9; // Out of view, so that it is centred.
  reveal(moment.step?.node ?? 0);
}

function translate() {
  document.documentElement.lang = speech.language === "zh" ? "zh-Hans" : "en";
  document.title = byId("title").textContent = trace.title || say("Search");
  byId("settings").textContent = summary().settings;
  byId("language").textContent = speech.language === "zh" ? "English" : "中文";
  byId("open-key").textContent = say(trace.holdsOnlyAPath ? "Waiting" : "OPEN");
  byId("closed-key").textContent = say(trace.holdsOnlyAPath ? "Visited" : "CLOSED");
  byId("next-f").textContent = say(trace.steps[0]?.bound == null ? "Next f" : "Next bound");
  for (const each of document.querySelectorAll("[data-text]"))
    each.textContent = say(each.getAttribute("data-text") ?? "");
  for (const each of document.querySelectorAll("[data-label]")) {
    each.ariaLabel = say(each.getAttribute("data-label") ?? "");
    each.setAttribute("title", `${each.ariaLabel} ${each.getAttribute("data-key") ?? ""}`);
  }
}

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + notches, 0), speed.length - 1);
}

/** @type {[id: string, keys: string[], act: () => void][]} */
const actions = [
  ["first", ["Home"], () => goTo(0)],
  ["back", ["ArrowLeft", "PageUp"], () => goTo(Math.floor(position) - 1)],
  ["forward", ["ArrowRight", "PageDown"], () => goTo(Math.floor(position) + 1)],
  ["last", ["End"], () => goTo(total)],
  ["next-f", ["f"], () => goTo(nextLevel(Math.floor(position)))],
  [
    "play",
    [" "],
    () => {
      const wasPlaying = isPlaying;
      goTo(wasPlaying ? position : position >= total ? 0 : Math.floor(position) + 1);
      isPlaying = !wasPlaying;
      lastTime = performance.now();
    },
  ],
  [
    "play-solution",
    ["s"],
    () => {
      goTo(total);
      inspected = none;
      if (trace.solution.length > 0) replay.start();
    },
  ],
  ["fit", ["0"], () => camera.fit(view)],
  ["zoom-in", ["+", "="], () => camera.zoom(1.4)],
  ["zoom-out", ["-"], () => camera.zoom(1 / 1.4)],
  [
    "follow",
    ["c"],
    () => {
      follows = !follows;
      if (follows && moment.step) reveal(moment.step.node);
    },
  ],
  [
    "view",
    ["v"],
    () => {
      view = view === mapView ? (treeView ??= new TreeView()) : (mapView ?? view);
      frameView();
    },
  ],
  [
    "language",
    ["l"],
    () => {
      speech.language = speech.language === "zh" ? "en" : "zh";
      translate();
    },
  ],
  ["", ["ArrowUp"], () => changeSpeed(1)],
  ["", ["ArrowDown"], () => changeSpeed(-1)],
  [
    "",
    ["Escape"],
    () => {
      inspected = none;
      replay.stop();
    },
  ],
];

for (const [id, , act] of actions.filter(([id]) => id)) {
  byId(id).addEventListener("click", () => {
    act();
    refresh();
  });
}
document.addEventListener("keydown", (event) => {
  const action = actions.find(([, keys]) =>
    keys.includes(event.key.length === 1 ? event.key.toLowerCase() : event.key),
  );
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
  refresh();
});
scrub.addEventListener("input", () => {
  goTo(Number(scrub.value));
  refresh();
});

const speeds = [0.5, 1, 2, 5, 20, 100, 500, 2000];
speed.append(...speeds.map((rate) => new Option(`${rate} / s`, String(rate))));
speed.value = String(speeds.find((rate) => rate >= 1 && total / rate <= 30) ?? speeds.at(-1));
scrub.max = String(total);
const mostSuccessors = trace.steps.reduce((most, step) => Math.max(most, step.successors.length), 4);
byId("step").style.setProperty("--step-height", `${(trace.holdsOnlyAPath ? 6.5 : 4.5) + 1.55 * mostSuccessors}rem`);
byId("view").hidden = !mapView;
byId("play-solution").hidden = trace.solution.length === 0;
byId("next-f").hidden = !trace.valueNames[0] && !trace.valueNames[2];
translate();
new ResizeObserver(() => {
  frameView();
  refresh();
}).observe(canvas);
