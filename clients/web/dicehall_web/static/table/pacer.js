// Computer seats move at once. This plays their moves out so that a person can follow them.

/** @import {MatchEvent, State, Update} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {Scene} from "./scene.js" */

import { seatOf, serverNow } from "../shell/session.js";
import { preferences } from "../shell/storage.js";
import { prefersStill } from "../ui/dom.js";
import { advance, isBust, settle } from "./scene.js";

/** @type {Record<string, number>} */
export const PACES = { human: 1, quick: 0.4, instant: 0 };

const SHOW_HOLD = 650;
const TUMBLE = 480;
/** @type {Record<string, number>} */
const LINGER = { rolled: 1000, scored: 1100, banked: 1100, timed_out: 1100 };
const LINGER_ON_BUST = 1700;

export class Pacer {
  /** @type {MatchEvent[]} */
  #queue = [];
  #skipping = false;
  #wake = () => {};
  #board;
  #listener;
  playing = false;

  /**
   * @param {Board} board
   * @param {Scene} scene
   * @param {State} state
   * @param {object} listener
   * @param {(moved: boolean) => void} listener.onFrame draw a scene on the way; `moved` by a new event
   * @param {() => void} listener.onCaughtUp the scene has caught up with the state
   */
  constructor(board, scene, state, listener) {
    this.#board = board;
    this.scene = settle(board, scene, state);
    this.state = state;
    this.#listener = listener;
  }

  /** @param {Update} update */
  add({ events, state }) {
    this.state = state;
    this.#queue.push(...events);
    if (!this.playing) this.#playOut();
  }

  skip() {
    this.#skipping = this.playing;
    this.#wake();
  }

  async #playOut() {
    this.playing = true;
    for (let event; (event = this.#queue.shift());) {
      const yours = event.seat === seatOf(this.state);
      if (!yours && event.hold?.length) {
        this.scene = { ...this.scene, held: event.hold };
        this.#listener.onFrame(false);
        await this.#pause(SHOW_HOLD);
      }
      this.scene = advance(this.#board, this.scene, event);
      this.#listener.onFrame(true);
      await this.#pause(this.#linger(event, yours));
    }
    this.playing = this.#skipping = false;
    this.scene = settle(this.#board, this.scene, this.state);
    this.#listener.onCaughtUp();
  }

  /** @type {(event: MatchEvent, yours: boolean) => number} */
  #linger(event, yours) {
    if (isBust(event)) return LINGER_ON_BUST;
    const tumble = prefersStill() ? 0 : TUMBLE;
    if (yours) return event.type === "rolled" ? tumble : 500;
    return LINGER[event.type] ?? 0;
  }

  /** @param {number} length */
  async #pause(length) {
    const { deadline, turn } = this.state;
    // Pauses must not use up a player's own time, nor fall far behind a table of bots.
    const yourTime =
      deadline && turn === seatOf(this.state) ? Date.parse(deadline) - serverNow() : Infinity;
    const hurried = yourTime < 120_000 || this.#queue.length > 30;
    const pace = Math.min(PACES[preferences().pace] ?? 1, hurried ? PACES.quick : 1);
    if (!(length * pace) || this.#skipping || document.hidden || yourTime < 10_000) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, length * pace);
    });
  }
}
