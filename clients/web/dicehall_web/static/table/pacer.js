// Computer seats move at once. This plays their moves out so that a person can follow them.

/** @import {MatchEvent, State, Update} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {Scene} from "./scene.js" */

import { seatOf, serverNow } from "../shell/session.js";
import { preferences } from "../shell/storage.js";
import { advance, isBust, settle } from "./scene.js";

/** @type {Record<string, number>} */
export const PACES = { human: 1, quick: 0.4, instant: 0 };

const SHOW_HOLD = 280;
/** @type {Record<string, number>} */
const LINGER = { rolled: 500, scored: 550, banked: 550, timed_out: 900 };
const LINGER_ON_YOUR_MOVE = 300;
const LINGER_ON_MOMENT = 800;
/** At every pace, since the dice that lost the player's turn are about to be cleared away. */
const LINGER_ON_YOUR_BUST = 1200;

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
      if (yours && isBust(event)) await this.#pause(LINGER_ON_YOUR_BUST, 1);
      else await this.#pause(this.#linger(event, yours));
    }
    this.playing = this.#skipping = false;
    this.scene = settle(this.#board, this.scene, this.state);
    this.#listener.onCaughtUp();
  }

  /** @type {(event: MatchEvent, yours: boolean) => number} */
  #linger(event, yours) {
    // The player's next choice is taken at once, even while the dice still tumble.
    if (yours) return !this.#queue.length && this.#yourTurn ? 0 : LINGER_ON_YOUR_MOVE;
    const usual = LINGER[event.type] ?? 0;
    return usual && this.#board.story.moment(this.scene) ? LINGER_ON_MOMENT : usual;
  }

  get #yourTurn() {
    return this.state.turn === seatOf(this.state);
  }

  /** Whether the player has left, and only computers play on. */
  get #deserted() {
    const { seats } = this.state;
    return seatOf(this.state) >= 0 && seats.every(({ kind, left }) => left || kind !== "person");
  }

  /**
   * @param {number} length
   * @param {number} [wanted] the pace, if it is not the player's chosen one
   */
  async #pause(length, wanted = PACES[preferences().pace] ?? 1) {
    const { deadline } = this.state;
    // Pauses must not use up a player's own time, nor fall far behind a table of bots.
    const yourTime = deadline && this.#yourTurn ? Date.parse(deadline) - serverNow() : Infinity;
    const hurried = yourTime < 120_000 || this.#queue.length > 30;
    const pace = Math.min(wanted, hurried ? PACES.quick : 1);
    const unwatched = this.#skipping || this.#deserted || document.hidden;
    if (!(length * pace) || unwatched || yourTime < 10_000) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, length * pace);
    });
  }
}
