/** The painted backdrop: the village, the road, and the castle with its front cut away. */

import { svg } from "/static/parts/dom.js";
import { GATE, HEIGHT, STAIR, THRONE, VILLAGE, WIDTH, onRoad, onStair } from "./road.js";

/** @import {Spot} from "./road.js" */

/** @param {string} kind @param {string} d */
const shape = (kind, d) => svg("path", { class: kind, d });
/** @template T @param {number} length @param {(at: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
/** Evenly scattered, and the same on every screen. @param {number} at @param {number} step */
const scatter = (at, step) => (at * step) % 1;
/** @param {Spot[]} spots */
const through = (spots) => `M${spots.map(({ x, y }) => `${x} ${y}`).join("L")}`;

/** @param {number} to */
export function roadAsFarAs(to) {
  return through(times(61, (at) => onRoad(((to + 20) * at) / 60 - 20)));
}

function sky() {
  const stars = times(70, (at) =>
    svg("circle", {
      cx: WIDTH * scatter(at, 0.7549),
      cy: 190 * scatter(at * at, 0.5698),
      r: 0.6 + scatter(at, 0.37),
    }),
  );
  return svg(
    "g",
    { class: "iq-night" },
    shape("iq-aurora", "M-20 150Q160 40 340 110T760 40V95Q560 190 360 150T-20 190z"),
    shape("iq-violet", "M200 60Q420 -10 620 50T1130 10V60Q850 130 620 85T200 90z"),
    stars,
  );
}

function country() {
  const firs = times(34, (at) => {
    const [x, tall] = [170 + 510 * scatter(at, 0.618), 26 + 22 * scatter(at, 0.43)];
    const [foot, half] = [262 + 14 * scatter(at, 0.29), tall / 3.4];
    const tier = (/** @type {number} */ y, /** @type {number} */ wide) =>
      `M${x - wide} ${y}l${wide} ${-tall * 0.7}l${wide} ${tall * 0.7}z`;
    return tier(foot, half) + tier(foot - tall * 0.35, half * 0.75);
  });
  const cottages = times(4, (at) => {
    const [x, y] = [VILLAGE - 18 + 37 * at, 270 - 9 * (at % 2)];
    return [
      shape("iq-cottage", `M${x} ${y}v-20h29v20z`),
      shape("iq-roof", `M${x - 4} ${y - 19}l18.5 -17l18.5 17z`),
      shape("iq-lit", `M${x + 10} ${y - 6}v-8h9v8z`),
    ];
  });
  return [
    shape(
      "iq-peaks",
      "M0 230l70-38 50 24 90-52 70 48 60-26 80 40 80-62 60 44 60-30 90 36 402-30V330H0z",
    ),
    shape("iq-snow", "M0 258q140-18 300-2t420-4 392 4V330H0z"),
    shape("iq-firs", firs.join("")),
    cottages,
    shape("iq-road", roadAsFarAs(GATE + 40)),
  ];
}

function castle() {
  const spires = [
    [722, 130, 20],
    [752, 52, 17],
    [812, 18, 16],
    [872, 30, 14],
    [925, 2, 22],
    [985, 26, 14],
    [1040, 8, 18],
    [1094, 48, 16],
  ].map(([x, top, half]) => [
    shape("iq-wall", `M${x - half} 324V${top + 52}L${x} ${top}l${half} 52V324z`),
    shape("iq-facet", `M${x} 324V${top}l${half} 52V324z`),
  ]);
  const steps = times(26, (at) => onStair(at / 25)).map(({ x, y }) => `M${x} ${y}v7`);
  const icicles = times(
    22,
    (at) =>
      `M${748 + 15.5 * at} 140l4 ${7 + 9 * scatter(at, 0.41)}l4 -${7 + 9 * scatter(at, 0.41)}z`,
  );
  return [
    spires,
    shape("iq-hall", "M745 322V92l24-26h298l24 26v230z"),
    shape("iq-floor", `M745 ${THRONE.y}h346v7H745z${icicles.join("")}`),
    shape("iq-stair", `${through([...STAIR, { x: STAIR[2].x, y: THRONE.y }])}${steps.join("")}`),
    shape("iq-gate", "M710 322v-50q0-16 15-26q15 10 15 26v50zM720 322v-70M730 322v-70M710 282h30"),
    svg(
      "g",
      { class: "iq-queen", transform: `translate(${THRONE.x} ${THRONE.y})` },
      shape("iq-throne", "M-24 0l-4-50 12 12 4-24L0-48l12-14 4 24 12-12L24 0z"),
      shape("iq-gown", "M-19 0Q-6-16-7-33H7Q6-16 19 0zM0-47a7 7 0 1 0 .01 0z"),
      shape("iq-crown", "M-8-45l-2-12 6 6 4-10 4 10 6-6-2 12z"),
    ),
  ];
}

/** The picture, and the part of its road that is lit as far as the company has come. */
export function scenery() {
  const trodden = shape("iq-trodden", "");
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" };
  const picture = svg(
    "svg",
    { class: "iq-scenery", ...attributes },
    sky(),
    country(),
    trodden,
    castle(),
  );
  return { picture, trodden };
}
