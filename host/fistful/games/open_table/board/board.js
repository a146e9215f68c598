/** The open table, on the display and on a phone. */

import { card, die } from "/static/parts/dice.js";
import { fill, h, keep } from "/static/parts/dom.js";
import { pile, total } from "/static/parts/stones.js";

/** @import {Die, View} from "/static/parts/types.js" */

const MOST_DICE_DRAWN = 40;

/** @param {any} board @returns {any[]} */
function newestFirst(board) {
  return Object.values(board.throws).sort((a, b) => b.serial - a.serial);
}

/** @param {any} thrown */
function throwCard({ name, dice, dropped, notation, total, target, success, sure }) {
  const shown = dice
    .slice(0, MOST_DICE_DRAWN)
    .map((/** @type {Die} */ each, /** @type {number} */ at) =>
      h(
        "span",
        { class: dropped.includes(at) && "dropped", "--at": at },
        die(each),
        h("small", {}, each.colour),
      ),
    );
  const unseen = dice.length - shown.length;
  const outcome = success === null ? "" : `${success ? "Success" : "Failure"} against ${target}`;
  return h(
    "section.throw",
    { class: !sure && "unsure" },
    h("h2", {}, [name ?? "On the table", notation].filter(Boolean).join(" · ")),
    h(
      ".dice",
      { "--count": shown.length },
      shown,
      unseen > 0 && h("small", {}, `and ${unseen} more`),
    ),
    h(
      "p.result",
      {},
      h("b", {}, total, !sure && "?"),
      h("span", { class: success ? "won" : "lost" }, sure ? outcome : "The camera is unsure"),
    ),
  );
}

/** @param {any} counter */
function counter({ name, value, segments }) {
  const face = segments && h("i.clock", { "--filled": value / segments, "--segments": segments });
  return h(
    "li",
    {},
    face,
    h("span", {}, name),
    h("b", {}, segments ? `${value} of ${segments}` : value),
  );
}

/** @param {any} board */
function things({ counters, bags, players, countdown }) {
  const holders = players.filter(
    (/** @type {any} */ each) => bags.length > 0 || total(each.stones) > 0,
  );
  const rows = [
    counters.map(counter),
    bags.map((/** @type {any} */ { place, name, empty }) =>
      h(
        "li",
        { "data-place": place },
        h("span", {}, name),
        h("span.faint", {}, empty ? "empty" : "a bag"),
      ),
    ),
    holders.map((/** @type {any} */ { seat, name, stones }) =>
      h("li", { "data-place": `hand:${seat}` }, h("span", {}, name), pile(stones, "no stones")),
    ),
  ].flat();
  return [
    countdown.row.length + countdown.taken.length > 0 &&
      h(
        ".countdown",
        {},
        h("h2", {}, `The Countdown: ${countdown.row.length} left`),
        countdown.row.map((/** @type {{name: string}} */ { name }) => card(name)),
      ),
    rows.length > 0 && h("ul.things", {}, rows),
  ];
}

/** @param {HTMLElement} root */
export function mount(root) {
  const [latest, earlier, side] = [h(".latest.fit"), h(".earlier.fit"), h(".side.fit")];
  root.append(h(".felt"), h(".open-table", {}, latest, side, earlier));
  return (/** @type {View} */ { board }) => {
    const [newest = null, ...rest] = newestFirst(board);
    keep(latest, [newest], (thrown) =>
      thrown ? throwCard(thrown) : h("h1", {}, "Throw some dice"),
    );
    keep(earlier, rest, throwCard);
    fill(side, things(board));
  };
}

/** @param {View} view */
export function sheet({ board }) {
  return h(".open-sheet", {}, newestFirst(board).slice(0, 1).map(throwCard), things(board));
}
