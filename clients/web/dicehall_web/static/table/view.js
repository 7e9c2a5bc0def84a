// Draws the live table from the pacer's scene and the player's input.

/** @import {Action, State} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {PlayerInput} from "./player-input.js" */
/** @import {Scene} from "./scene.js" */

import { seatOf } from "../shell/session.js";
import { play } from "../shell/sound.js";
import { diceRow } from "../ui/dice.js";
import { fill, h, set } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { card } from "../ui/parts.js";
import { seatNames } from "../ui/words.js";
import { CalloutLine } from "./callout.js";
import { turnClock } from "./clock.js";
import { ControlBar } from "./controls.js";
import { pressOnce } from "./double-click.js";
import { narrate, recap } from "./scene.js";
import { plaques } from "./seats.js";
import { Tray } from "./tray.js";

/** The seats' names, with "You" for the player's. @param {State} state */
export const namesIn = (state) =>
  seatNames(state.seats).map((name, seat) => (seat === seatOf(state) ? "You" : name));

export class TableView {
  /** @type {boolean[]} */
  present = [];
  seats = h("ul", { class: "plaques", "aria-label": "Players" });
  progress = new CalloutLine();
  underDice = h("div");
  caption = h("p", "caption");
  scores = h("div", "scores");
  turns = h("ol", { class: "lines turns", tabindex: 0, "aria-label": "Turns, latest first" });
  history = card("Turns", this.turns);
  /** The key of the box that had the focus when the boxes were taken away. */
  #focusedBox = "";

  /**
   * @param {Board} board
   * @param {PlayerInput} input
   * @param {{signal: AbortSignal, onSkip: () => void, odds: unknown}} table
   */
  constructor(board, input, { signal, onSkip, odds }) {
    this.board = board;
    this.input = input;
    this.odds = odds;
    this.clock = turnClock(signal);
    this.tray = new Tray(board, (position) => input.toggle(position));
    this.controls = new ControlBar(board, input, onSkip);
    this.play = h(
      "div",
      "play",
      this.clock.element,
      this.progress.element,
      this.tray.element,
      this.underDice,
      this.caption,
      this.controls.element,
    );
    this.felt = h("section", { class: "felt", "aria-label": "The table" }, this.seats, this.play);
    pressOnce(this.felt);
  }

  /** @type {(state: State, scene: Scene) => void} */
  drawSeats(state, scene) {
    const you = seatOf(state);
    this.clock.run(scene.turn === state.turn ? state.deadline : null, state.turn === you);
    fill(this.seats, plaques(state.seats, scene, { you, present: this.present }));
  }

  /**
   * @param {State} state
   * @param {Scene} shown
   * @param {{playing: boolean, thrown?: boolean}} now `playing`: the scene is still behind the state
   */
  draw(state, shown, { playing, thrown }) {
    const { turn, sending } = this.input;
    const { drawing } = this.board;
    const you = seatOf(state);
    const scene = turn ? { ...shown, held: turn.held } : shown;
    set(this.felt, {
      "data-seq": playing ? null : state.seq,
      "data-yours": Boolean(turn) && !sending,
    });
    this.drawSeats(state, scene);
    const moment = this.board.story.moment(scene, turn);
    this.tray.draw(scene, { usable: turn?.offers.usable, thrown, moment });
    this.controls.draw({
      seated: you >= 0 && !state.seats[you].left,
      skippable: playing && (scene.turn !== you || state.turn !== you || scene.over),
    });
    fill(this.caption, this.#caption(state, scene, playing));
    const context = {
      names: namesIn(state),
      options: state.options,
      table: playing ? undefined : state.table,
      turn,
      move: this.#move,
      odds: this.odds,
    };
    if (this.progress.draw(moment, drawing.progress(scene, context)) && moment?.tone === "good") {
      announce(moment.text);
      play("lucky");
    }
    fill(this.underDice, drawing.underDice?.(scene, context));
    this.#drawScores(drawing.scores(scene, context), Boolean(turn));
  }

  /**
   * The boxes go while a roll is shown. The focus waits on the main button, and then returns.
   * @type {(scores: Child, yourMove: boolean) => void}
   */
  #drawScores(scores, yourMove) {
    const before = document.activeElement;
    const focused = before instanceof HTMLElement && this.scores.contains(before);
    fill(this.scores, scores);
    if (focused && !this.scores.contains(document.activeElement)) {
      this.#focusedBox = before.dataset.key ?? "";
      this.controls.focus({ preventScroll: true });
    } else if (yourMove && this.#focusedBox) {
      const box = this.scores.querySelector(`[data-key="${this.#focusedBox}"]`);
      if (box instanceof HTMLElement && this.controls.element.contains(before))
        box.focus({ preventScroll: true });
      this.#focusedBox = "";
    }
  }

  /** Note a turn's end in the list of turns. @type {(state: State, scene: Scene) => void} */
  log(state, scene) {
    const { event, dice, over, held } = scene;
    if (!event || (event.type === "rolled" && !over) || event.type === "joined") return;
    const text = recap(this.board, scene, namesIn(state));
    const shown =
      event.type !== "resigned" && dice.length > 0 && diceRow(dice, held.length ? held : undefined);
    if (text) this.turns.prepend(h("li", `seat-${event.seat}`, h("span", "grow", text), shown));
  }

  /** The button that made this move is about to go, and would take the focus with it. */
  #move = (/** @type {Action} */ action) => {
    this.controls.focus({ preventScroll: true });
    this.input.move(action);
  };

  /** @type {(state: State, scene: Scene, playing: boolean) => string} */
  #caption(state, scene, playing) {
    if (state.status === "waiting") return "Waiting for every seat to be taken.";
    if (playing || state.turn === null) return narrate(this.board, scene, namesIn(state));
    const { turn, hint, hintDelay } = this.input;
    const prompt = turn && (hint?.text ?? hintDelay ?? this.board.controls.prompt(turn));
    const last = recap(this.board, scene, namesIn(state));
    if (scene.dice.length) return prompt ?? last;
    return `${last} ${prompt ?? `${seatNames(state.seats)[state.turn]} to roll.`}`;
  }
}
