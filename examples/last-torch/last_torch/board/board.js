import { fill, h } from "/static/parts/dom.js";
import { verdictCard, verdictPanel } from "/static/parts/verdict.js";

/** @import {View} from "/static/parts/types.js" */

/** @param {{gold: number, torch: number}} board */
function haul({ gold, torch }) {
  const flames = Array.from({ length: torch }, () => h("i.flame"));
  return h(".haul", {}, h("h1", {}, `${gold} gold`), flames);
}

/** The display. @param {HTMLElement} root */
export function mount(root) {
  const [top, verdict] = [h("div"), verdictPanel()];
  root.append(h(".cave", {}, top, verdict.element));
  return (/** @type {View} */ { board }) => {
    fill(top, haul(board));
    verdict.show(board.verdict);
  };
}

/** A phone. @param {View} view */
export function sheet({ board }) {
  return h("div", {}, haul(board), verdictCard(board.verdict));
}
