// Steps through the scenes of a game that is over.

/** @import {MatchEvent, Seat, State} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {Scene} from "../table/scene.js" */

import { onAbort } from "../shell/session.js";
import { CalloutLine } from "../table/callout.js";
import { advance, narrate, openingScene } from "../table/scene.js";
import { plaques } from "../table/seats.js";
import { bindKeys } from "../table/settings.js";
import { Tray } from "../table/tray.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { seatNames } from "../ui/words.js";

const STEP = 1100;

/** @type {(board: Board, seats: number, events: MatchEvent[]) => Scene[]} */
export function scenesOf(board, seats, events) {
  let scene = openingScene(board, seats);
  const unseen = ["created", "joined", "left", "finished", "abandoned"];
  return events
    .filter(({ type }) => !unseen.includes(type))
    .map((event) => (scene = advance(board, scene, event)));
}

/**
 * @param {object} replay
 * @param {Board} replay.board
 * @param {Scene[]} replay.scenes
 * @param {Seat[]} replay.seats
 * @param {State["options"]} replay.options
 * @param {number} [replay.you] the seat to call "You"
 * @param {AbortSignal} replay.signal
 * @param {(step: number) => void} [replay.onStep]
 */
export function replayer({ board, scenes, seats, options, you, signal, onStep }) {
  const { drawing } = board;
  const last = scenes.length - 1;
  const names = seatNames(seats).map((name, seat) => (seat === you ? "You" : name));
  const tray = new Tray(board);
  const players = h("ul", { class: "plaques", "aria-label": "Players" });
  const progress = new CalloutLine();
  const underDice = h("div");
  const caption = h("p", { class: "caption", role: "status" });
  const scores = h("div", "scores");
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Move" });
  const run = h("button", "button primary");
  let step = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;

  /** @param {number} wanted */
  const draw = (wanted) => {
    const next = Math.max(0, Math.min(last, wanted));
    const scene = scenes[next];
    const moment = board.story.moment(scene);
    tray.draw(scene, { thrown: next === step + 1 && scene.event?.type === "rolled", moment });
    step = next;
    const said = narrate(board, scene, names) || "The game begins.";
    fill(players, plaques(seats, scene, { you }));
    progress.draw(moment, `Move ${step} of ${last}`);
    fill(underDice, drawing.underDice?.(scene, { names, options }));
    fill(caption, said);
    fill(scores, drawing.scores(scene, { names, options }));
    set(slider, { "aria-valuetext": `Move ${step}` }).value = String(step);
    onStep?.(step);
  };
  const pause = () => {
    timer = void clearInterval(timer);
    fill(run, "Play");
  };
  const seek = (/** @type {number} */ wanted) => {
    pause();
    draw(wanted);
  };
  run.addEventListener("click", () => {
    if (timer) return pause();
    fill(run, "Pause");
    draw(step === last ? 0 : step + 1);
    timer = setInterval(() => (step === last ? pause() : draw(step + 1)), STEP);
  });
  slider.addEventListener("input", () => seek(Number(slider.value)));
  onAbort(signal, pause);
  bindKeys(signal, { arrowleft: () => seek(step - 1), arrowright: () => seek(step + 1) });

  const controls = h(
    "div",
    "controls",
    h(
      "button",
      { class: "button", "aria-label": "Previous move", onclick: () => seek(step - 1) },
      icon("back"),
    ),
    run,
    h(
      "button",
      { class: "button", "aria-label": "Next move", onclick: () => seek(step + 1) },
      icon("next"),
    ),
  );
  const play = h(
    "div",
    "play",
    progress.element,
    tray.element,
    underDice,
    caption,
    slider,
    controls,
  );
  return {
    felt: h("section", { class: "felt", "aria-label": "Replay" }, players, play),
    scores,
    seek,
  };
}
