/** A seat's phone: its sheet and secrets above, its prompts below, under the thumb. */

import { linkedPass } from "../parts/api.js";
import { stayAwake } from "../parts/awake.js";
import { byId, keep } from "../parts/dom.js";
import { followWithBoard } from "../parts/live.js";
import { showChores, showLog, showWhoseMove } from "../parts/news.js";
import { promptPanel } from "../parts/prompts.js";
import { showRecap } from "../parts/recap.js";
import { pauseButton, showPause } from "../parts/safety.js";

const pass = linkedPass();
const showPrompts = promptPanel(byId("dock"), pass);
let wasDue = false;

stayAwake();
byId("safety").append(pauseButton(pass));
byId("sheets").setAttribute("href", `/sheets${location.hash}`);
followWithBoard(pass, (board) => (seen) => {
  const { view, news } = seen;
  const name = view.seats[view.viewer] ?? "Watching";
  const isDue = view.waiting.some(({ seats }) => seats.includes(view.viewer));
  if (isDue && !wasDue && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  wasDue = isDue;

  document.title = `${name} · ${view.title}`;
  document.body.dataset.rev = String(view.rev);
  document.body.classList.toggle("due", isDue);
  byId("name").textContent = name;
  showWhoseMove(byId("whose"), seen);
  byId("safety").hidden = view.ending !== null;
  showPause(byId("pause"), view, pass);
  keep(byId("sheet"), [view.board], () => board.sheet(view));
  byId("sheets").hidden = !view.has_sheets;
  showRecap(byId("recap"), news);
  showChores(byId("chores"), seen.news);
  showLog(byId("log"), news, { most: 80, withChores: true });
  showPrompts(seen);
});
