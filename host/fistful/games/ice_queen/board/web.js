/** Who trusts whom: a thread from each character toward each other, as thick as the Trust. */

import { svg } from "/static/parts/dom.js";
import { initial } from "./parts.js";

const RADIUS = 86;
const THICKEST = 9;

/** @param {any} board */
export function web({ characters, attempt }) {
  const isCrowded = characters.length > 5;
  /** @type {any[]} */
  const knots = characters.map((/** @type {any} */ each, /** @type {number} */ at) => {
    const angle = (2 * Math.PI * at) / characters.length;
    return { ...each, x: RADIUS * Math.sin(angle), y: -RADIUS * Math.cos(angle) };
  });
  const pairs = knots.flatMap((from) => knots.filter((to) => to !== from).map((to) => [from, to]));
  const threads = pairs.map(([from, to]) => {
    const trust = from.trust[to.seat];
    const isBetrayal = attempt?.seat === to.seat && from.seat in attempt.betrayals;
    const along = (/** @type {number} */ share) => ({
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    });
    const [middle, label] = [along(0.5), along(0.33)];
    const marks = [`iq-cloak-${from.cloak}`, !trust && "iq-slack", isBetrayal && "iq-cut"];
    const line = svg("path", {
      class: marks,
      d: `M${from.x} ${from.y}L${middle.x} ${middle.y}`,
      "stroke-width": Math.min(THICKEST, 1 + trust * (isCrowded ? 0.8 : 1.2)),
    });
    const words = `${from.name} has ${trust} Trust toward ${to.name}`;
    const count = svg("text", { class: marks, ...label, "aria-label": words }, trust);
    return { line, count: trust > 0 && count };
  });
  return svg(
    "svg",
    { class: isCrowded && "iq-crowded", viewBox: "-104 -104 208 208" },
    threads.map(({ line }) => line),
    threads.map(({ count }) => count),
    knots.map(({ x, y, cloak, name }) =>
      svg(
        "g",
        { class: ["iq-knot", `iq-cloak-${cloak}`] },
        svg("circle", { cx: x, cy: y, r: isCrowded ? 12 : 16 }),
        svg("text", { x, y }, initial(name)),
      ),
    ),
  );
}
