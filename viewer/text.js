// Words in the chosen language, and elements that hold them. Users' text only ever becomes a text node.

import { trace } from "./trace.js";

const chinese = new Map(trace.translations);

export const speech = { language: trace.language };

/** Each {} takes an argument. @param {string} english @param {(string | number)[]} values */
export function say(english, ...values) {
  const phrase = (speech.language === "zh" && chinese.get(english)) || english;
  return phrase.replace(/\{\}/g, () => String(values.shift()));
}

export function summary() {
  const [settings, outcome, cut] = trace.summaries[speech.language === "zh" ? 1 : 0];
  return { settings, outcome, cut };
}

/** @param {number} value */
export function numberText(value) {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  return String(Math.abs(value) < 1 ? Number(value.toPrecision(2)) : Math.round(value * 100) / 100);
}

/** As "5 = 2 + 3" where that is so. @param {import("./trace.js").Entry} entry */
export function valuesText({ g, h, f }) {
  const [gName, hName, fName] = trace.valueNames;
  const isSum = gName && hName && fName && Math.abs(g + h - f) <= 1e-5 * f;
  if (isSum) return `${numberText(f)} = ${numberText(g)} + ${numberText(h)}`;
  if (fName) return `f = ${numberText(f)}`;
  return hName ? `[${numberText(g)}, ${numberText(h)}]` : gName && `g = ${numberText(g)}`;
}

/** @param {import("./trace.js").Finding} finding */
export const findingText = (finding) =>
  say(finding.verdict, numberText(finding.value)).replace(">=", "≥").replace("<=", "≤");

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The colours and the font, which style.css decides. */
export const theme = (() => {
  const style = getComputedStyle(document.documentElement);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    font: style.fontFamily,
    ink: colour("ink"),
    selected: colour("selected"),
    solution: colour("solution"),
    /** By Status. */
    fills: ["", colour("rejected"), colour("open"), colour("closed")],
  };
})();
