/** Habakkuk, on the display and on a phone. */

import { fill, h } from "/static/parts/dom.js";
import { verdictCard } from "/static/parts/verdict.js";

/** @import {View} from "/static/parts/types.js" */

/** @param {View} view */
export function sheet({ board }) {
  const tracks = ["Dawn", "Defeat", "Death"].map((name) => `${name} ${board.destinies[name]}`);
  return h(".hk-sheet", {}, h("h2", {}, tracks.join(" · ")), verdictCard(board.verdict));
}

/** @param {HTMLElement} root */
export function mount(root) {
  return (/** @type {View} */ view) => fill(root, sheet(view));
}
