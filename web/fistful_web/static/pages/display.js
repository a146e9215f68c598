/** The table's display: the game's board, with the log beside it and whose move it is below. */

import { linkedPass } from "../parts/api.js";
import { stayAwake } from "../parts/awake.js";
import { byId, fit, h, keep } from "../parts/dom.js";
import { followWithBoard } from "../parts/live.js";
import { chores, padLine, showLog, showWhoseMove } from "../parts/news.js";
import { showRecap } from "../parts/recap.js";
import { showPause } from "../parts/safety.js";
import { fly, placesOnScreen } from "../parts/stones.js";

function fitAll() {
  for (const element of document.querySelectorAll(".fit"))
    fit(/** @type {HTMLElement} */ (element));
}

stayAwake();
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
addEventListener("dblclick", () => document.documentElement.requestFullscreen?.());

followWithBoard(linkedPass(), (board) => {
  const draw = board.mount(byId("board"));
  return (seen, fresh) => {
    const before = placesOnScreen();
    const asides = [
      { kind: "notice", text: seen.kit.notice },
      { kind: "pad", text: padLine(seen) },
      ...chores(seen.news).map((text) => ({ kind: "chore", text })),
    ];
    document.title = seen.view.title;
    draw(seen.view);
    showWhoseMove(byId("whose"), seen);
    showRecap(byId("recap"), seen.news);
    showPause(byId("pause"), seen.view);
    keep(
      byId("asides"),
      asides.filter(({ text }) => text),
      ({ kind, text }) => h(`li.${kind}`, {}, text),
    );
    showLog(byId("log"), seen.news, { most: 16, withChores: false });
    fitAll();
    fly(
      fresh.flatMap((news) => news.lines),
      before,
    );
  };
});
