// Draws the live table from the pacer's scene and the player's hand.

/** @import {State} from "../../sdk/types.mjs" */
/** @import {Hand} from "./hand.js" */
/** @import {Scene} from "./scene.js" */

import { seatOf } from "../shell/session.js";
import { diceRow } from "../ui/dice.js";
import { fill, h, set } from "../ui/dom.js";
import { card } from "../ui/parts.js";
import { BOXES, seatNames } from "../ui/words.js";
import { turnClock } from "./clock.js";
import { Controls, nextThrow, prompt } from "./controls.js";
import { race, stakes } from "./race.js";
import { narrate, recap } from "./scene.js";
import { plaques } from "./seats.js";
import { sheet } from "./sheet.js";
import { Tray } from "./tray.js";

/** @type {(state: State) => (seat: number) => string} */
export const namesIn = (state) => (seat) =>
  seat === seatOf(state) ? "You" : seatNames(state.seats)[seat];

/** The word across the felt, for the moments that deserve one. @param {Scene} scene */
export function flourish({ event, hot, over }) {
  if (event?.farkle && over) return h("span", "flourish bad", "Farkle!");
  return hot && !over && h("span", "flourish", "Hot dice!");
}

export class TableView {
  /** @type {boolean[]} */
  present = [];
  seats = h("ul", { class: "plaques", "aria-label": "Players" });
  round = h("div", "round");
  stakes = h("div");
  caption = h("p", "caption");
  board = h("div", "board");
  turns = h("ol", { class: "lines turns", tabindex: 0, "aria-label": "Turns, latest first" });
  history = card("Turns", this.turns);

  /**
   * @param {State} state
   * @param {Hand} hand
   * @param {{signal: AbortSignal, onSkip: () => void, risks: {dice: number, chance: number}[]}} table
   */
  constructor({ game }, hand, { signal, onSkip, risks }) {
    this.hand = hand;
    this.risks = risks;
    this.clock = turnClock(signal);
    this.tray = new Tray(game, (position) => hand.toggle(position));
    this.controls = new Controls(hand, onSkip);
    this.play = h(
      "div",
      "play",
      this.round,
      this.tray.element,
      this.stakes,
      this.caption,
      this.controls.element,
    );
    this.felt = h("section", { class: "felt", "aria-label": "The table" }, this.seats, this.play);
  }

  /** @type {(state: State, scene: Scene) => void} */
  drawSeats(state, scene) {
    const you = seatOf(state);
    this.clock.run(scene.turn === state.turn ? state.deadline : null, state.turn === you);
    fill(
      this.seats,
      plaques(state.seats, scene, { you, present: this.present, clock: this.clock.element }),
    );
  }

  /**
   * @param {State} state
   * @param {Scene} shown
   * @param {{playing: boolean, thrown?: boolean}} now `playing`: the scene is still behind the state
   */
  draw(state, shown, { playing, thrown }) {
    const { hand } = this;
    const { offers } = hand;
    const you = seatOf(state);
    const scene = hand.active ? { ...shown, held: hand.held } : shown;
    const names = state.seats.map((_, seat) => namesIn(state)(seat));
    set(this.felt, {
      "data-seq": playing ? null : state.seq,
      "data-yours": hand.active && !hand.sending,
    });
    this.drawSeats(state, scene);
    this.tray.draw(scene, { usable: offers.usable, thrown });
    const seated = you >= 0 && !state.seats[you].left;
    this.controls.draw(state, {
      seated,
      skippable: playing && (scene.turn !== you || state.turn !== you || scene.over),
    });
    fill(this.caption, this.#caption(state, scene, playing));
    if (state.game === "farkle") {
      const picked = offers.roll?.points ?? 0;
      const dice = nextThrow(scene.dice, scene.held);
      const next = offers.roll && {
        dice,
        chance: this.risks.find((risk) => risk.dice === dice)?.chance,
      };
      const stage =
        state.table.last_round && !playing ? "Last round" : `Roll ${scene.rolls || 1} of the turn`;
      fill(this.round, flourish(scene) || stage);
      fill(this.stakes, stakes(scene, { picked, next }));
      fill(
        this.board,
        race(scene, names, state.options, {
          picked,
          lastRound: state.table.last_round && !playing,
        }),
      );
    } else {
      const filled = Object.keys(scene.sheets[scene.turn ?? 0]).length;
      const round = `Round ${scene.over ? filled : filled + 1} of ${Object.keys(BOXES).length}`;
      fill(this.round, round, scene.rolls > 0 && ` · roll ${scene.rolls}`);
      const onPick = (/** @type {State["legal"][0]} */ { action }) => {
        this.controls.roll.focus({ preventScroll: true });
        hand.move(action);
      };
      fill(
        this.board,
        sheet(scene, names, { legal: offers.boxes, hinted: hand.hint?.action.category, onPick }),
      );
    }
  }

  /** Note a turn's end in the list of turns. @type {(state: State, scene: Scene) => void} */
  log(state, scene) {
    const { event, dice, over, held } = scene;
    if (!event || (event.type === "rolled" && !over) || event.type === "joined") return;
    const text = recap(scene, namesIn(state));
    const shown =
      event.type !== "resigned" && dice.length > 0 && diceRow(dice, held.length ? held : undefined);
    if (text) this.turns.prepend(h("li", `seat-${event.seat}`, h("span", "grow", text), shown));
  }

  /** @type {(state: State, scene: Scene, playing: boolean) => string} */
  #caption(state, scene, playing) {
    if (state.status === "waiting") return "Waiting for every seat to be taken.";
    const last = recap(scene, namesIn(state));
    if (playing || state.turn === null) return narrate(scene, namesIn(state));
    if (scene.dice.length) return this.hand.active ? prompt(state, this.hand) : last;
    return `${last} ${this.hand.active ? prompt(state, this.hand) : `${seatNames(state.seats)[state.turn]} to roll.`}`;
  }
}
