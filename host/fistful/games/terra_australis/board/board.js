/** Terra Australis, on the display and on a phone. */

import { fill, h, keep } from "/static/parts/dom.js";
import { verdictCard, verdictPanel } from "/static/parts/verdict.js";
import { memberRow, purse, resources } from "./company.js";
import { seascape } from "./seascape.js";

/**
 * @import {View} from "/static/parts/types.js"
 * @import {Member} from "./company.js"
 * @typedef {{title: string, text: string, by: string, is_spoken: boolean}} Evidence
 */

const MOST_EVIDENCES_SHOWN = 11;
const MOST_REASONS_SHOWN = 3;

/** @param {string} name @param {number} points @param {number | null} of @param {string} [note] */
function gauge(name, points, of, note) {
  return h(
    `.gauge.${name.toLowerCase()}`,
    {},
    h("h2", {}, name),
    h("b", {}, `${points} of ${of ?? "?"}`),
    note && h("span", {}, note),
  );
}

/** @param {any} board */
function isFighting({ roll, conflict }) {
  return Boolean(conflict) && roll.stage !== "over";
}

/** @param {any} board */
function gauges(board) {
  const { mission, conflict } = board;
  return [
    mission.difficulty &&
      gauge("Mission", mission.points, mission.difficulty, mission.is_open ? "within reach" : ""),
    isFighting(board) && gauge("Conflict", conflict.points, conflict.difficulty),
  ];
}

/** @param {any} board */
function heading({ phase, roll }) {
  if (!roll) return phase === "mission" ? "The agents stand ready" : "The Society musters";
  if (roll.stage === "throwing") return `${roll.type} Roll: everyone throws`;
  return `${roll.type} Roll: ${roll.stage === "over" ? "over" : "the order of control"}`;
}

/** @param {any} board @returns {(Evidence & {is_latest: boolean})[]} */
function evidences(board) {
  return board.evidences.map((/** @type {Evidence} */ each, /** @type {number} */ at) => ({
    ...each,
    is_latest: at === board.latest_evidence,
  }));
}

/** @param {Evidence & {is_latest: boolean}} evidence */
function entry({ title, text, by, is_spoken, is_latest }) {
  const spoken = `${text ? "Since changed" : "Told"} aloud by ${by || "the table"}.`;
  return h(
    "li",
    { class: is_latest && "latest" },
    h("b", {}, `${title}. `),
    text,
    is_spoken && h("i", {}, ` ${spoken}`),
  );
}

/** A long list gives up its oldest, but never the one that has just changed. @param {any} board */
function ledger(board) {
  const all = evidences(board);
  const shown = all.filter((each, at) => each.is_latest || at >= all.length - MOST_EVIDENCES_SHOWN);
  const hidden = all.length - shown.length;
  return [
    h("h2", {}, "The Evidences"),
    hidden > 0 && h("p", {}, `${hidden} earlier, on your phones`),
    h(
      "ul",
      {},
      shown.map(entry),
      board.open_questions.map((/** @type {string} */ title) =>
        h("li.open", {}, h("b", {}, `${title}?`)),
      ),
    ),
  ];
}

/** The dice of a Roll are in the order of control already; a dispute's are not. @param {any} board */
function reasoning({ verdict, roll }) {
  const reasons = verdict?.reasons.slice(-MOST_REASONS_SHOWN);
  return verdict && { ...verdict, reasons, throws: roll ? [] : verdict.throws };
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [sea, panel] = [seascape(), verdictPanel()];
  const [progress, title] = [h(".gauges"), h("h2")];
  const [company, facts] = [h("ol.company.fit"), h("section.evidences.fit")];
  const deck = h(".deck", {}, title, company, panel.element);
  const element = h(".terra", {}, sea.element, progress, deck, facts);
  root.append(element);
  return (/** @type {View} */ { board, ending }) => {
    const { conflict, control } = board;
    element.dataset.ending = ending?.name ?? "";
    element.classList.toggle("fighting", isFighting(board));
    element.style.setProperty("--seats", board.company.length);
    sea.show(board.mission, isFighting(board) ? conflict.difficulty - conflict.points : 0);
    fill(progress, board.mission.difficulty ? gauges(board) : h("h1", {}, "Terra Australis, 1691"));
    title.textContent = heading(board);
    const members = board.company.map((/** @type {Member} */ each) => ({
      ...each,
      has_control: each.seat === control,
    }));
    keep(company, members, memberRow);
    const shown = reasoning(board);
    panel.show(shown?.reasons.length ? shown : null);
    fill(facts, ledger(board));
  };
}

/** @param {any} board */
function order({ company, control }) {
  const placed = company.filter((/** @type {Member} */ each) => each.hand?.place);
  const step = (/** @type {Member} */ { seat, player, hand }) =>
    h(
      "li",
      { class: seat === control && "control" },
      h("span", {}, player),
      h("b", {}, hand?.total),
    );
  return (
    placed.length > 0 && h("ol.order", { "aria-label": "The order of control" }, placed.map(step))
  );
}

/** @param {View} view */
export function sheet({ board, viewer }) {
  /** @type {Member | undefined} */
  const own = board.company.find((/** @type {Member} */ each) => each.seat === viewer);
  const { agent, player } = own ?? {};
  const shown = reasoning(board);
  const throws = board.verdict?.throws.filter(
    (/** @type {any} */ { who }) => who === (agent?.name ?? player),
  );
  return h(
    ".terra-sheet",
    {},
    agent && h("header", {}, h("h2", {}, agent.name), purse(agent), resources(agent)),
    h(".gauges", {}, gauges(board)),
    shown && verdictCard({ ...shown, throws, reasons: shown.reasons.slice(-1) }),
    order(board),
    h(
      "details.evidences",
      { open: board.phase === "world" },
      h("summary", {}, `The Evidences (${board.evidences.length})`),
      h("ul", {}, evidences(board).map(entry)),
    ),
  );
}
