/** The table's play clock, which stands still during a pause. */

let told = { seconds: 0, at: 0, runs: false };

/** @param {number} seconds @param {boolean} runs */
export function setClock(seconds, runs) {
  told = { seconds, at: performance.now(), runs };
}

export function playSeconds() {
  return told.seconds + (told.runs ? (performance.now() - told.at) / 1000 : 0);
}

/**
 * Keep an element's text up to date for as long as it is on the page.
 *
 * @param {HTMLElement} element
 * @param {(seconds: number) => string} words
 */
export function ticking(element, words) {
  const draw = () => (element.textContent = words(playSeconds()));
  const timer = setInterval(() => (element.isConnected ? draw() : clearInterval(timer)), 1000);
  draw();
  return element;
}
