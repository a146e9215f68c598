/** How a result was reached: the dice, and each step of the reasoning. */

import { die } from "./dice.js";
import { h, keep } from "./dom.js";

/**
 * @import {Die} from "./types.js"
 * @typedef {{who: string, dice: Die[], idle: number[], worth: string}} Throw
 * @typedef {{text: string, tone: string}} Reason
 * @typedef {{serial: number, title: string, throws: Throw[], reasons: Reason[]}} Verdict
 */

/** @param {Throw} thrown */
function drawThrow({ who, dice, idle, worth }) {
  const shown = dice.map((each, at) =>
    h("span", { class: idle.includes(at) && "idle-die" }, die(each)),
  );
  return h(
    "li",
    {},
    h("span.who", {}, who),
    h("span.thrown", { class: dice.length > 6 && "many" }, shown),
    h("b.worth", {}, worth),
  );
}

/**
 * A panel that keeps what it already shows, so that only new dice and reasons are animated.
 *
 * @returns {{element: HTMLElement, show: (verdict: Verdict | null) => void}}
 */
export function verdictPanel() {
  const [title, throws, reasons] = [h("h2"), h("ul.throws"), h("ol.reasons")];
  const element = h(
    "section.verdict.fit",
    { "aria-label": "The latest result" },
    title,
    throws,
    reasons,
  );
  /** @param {Verdict | null} verdict */
  function show(verdict) {
    element.hidden = !verdict;
    if (!verdict) return;
    /** @template T @param {T[]} items */
    const marked = (items) => items.map((item, at) => ({ ...item, at, serial: verdict.serial }));
    title.textContent = verdict.title;
    keep(throws, marked(verdict.throws), drawThrow);
    keep(reasons, marked(verdict.reasons), ({ text, tone }) => h("li", { class: tone }, text));
  }
  return { element, show };
}

/** The same, drawn once, for a sheet. @param {Verdict | null} verdict */
export function verdictCard(verdict) {
  const { element, show } = verdictPanel();
  show(verdict);
  return element;
}
