/** The emulated table top: what its camera sees, and what a person can do there. */

import { call } from "../parts/api.js";
import { button } from "../parts/inputs.js";
import { h } from "../parts/dom.js";

/** @typedef {Record<string, string | null>} Offers Each thing's label, if it can be done now. */

const IDLE_MS = 200;
/** @type {Record<string, string>} */
const LABELS = {
  dice: "Throw my dice",
  cards: "Deal my cards",
  countdown: "Lift a Countdown card",
};

/**
 * @param {HTMLImageElement} picture
 * @param {string} key
 * @returns {(table: number | undefined) => void} Says whose camera to follow, if any.
 */
export function cameraView(picture, key) {
  /** @type {number | undefined} */
  let table;
  let seen = -1;
  let asking = 0;

  /** The host holds each request until there is a new frame. @param {number} turn */
  async function follow(turn) {
    while (turn === asking && table !== undefined) {
      const path = `/demo/${table}/picture?seen=${seen}`;
      const frame = !document.hidden && (await call(key, "GET", path).catch(() => undefined));
      if (turn !== asking) return;
      if (frame?.jpeg) {
        seen = frame.count;
        picture.src = `data:image/jpeg;base64,${frame.jpeg}`;
        picture.hidden = false;
      } else await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
    }
  }

  return (wanted) => {
    if (wanted === table) return;
    [table, seen] = [wanted, -1];
    follow(++asking);
  };
}

/** @param {{offers: Offers, isSeated: boolean}} state @param {(thing: string) => Promise<void>} use */
export function tabletopControls({ offers, isSeated }, use) {
  const buttons = Object.entries(offers).map(([thing, label]) => {
    const press = async () => {
      pressed.toggleAttribute("disabled", true);
      await use(thing);
      pressed.toggleAttribute("disabled", false);
    };
    const pressed = button(label ?? LABELS[thing], press, { class: "sends", disabled: !label });
    return pressed;
  });
  const caption = isSeated ? "Under the camera" : "Take a seat to play under the camera";
  return h("", {}, h("p.caption", {}, caption), h(".options", {}, buttons));
}
