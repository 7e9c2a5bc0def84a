// The player's own side of the table: the dice picked, the hint shown and the move on its way.

/** @import {Action, State} from "../../sdk/types.mjs" */
/** @import {Board, Turn} from "../boards/board.js" */

import { randomKey } from "../../sdk/waiting.mjs";
import { reportConnection } from "../shell/frame.js";
import { hall, seatOf } from "../shell/session.js";
import { play } from "../shell/sound.js";
import { tabStorage } from "../shell/storage.js";
import { complain } from "../ui/feedback.js";
import { keepSalt } from "./fairness.js";
import { hintFor } from "./hint.js";
import { listedHolds, offersFor } from "./offers.js";

export class PlayerInput {
  /** The state to move on, or null while there is nothing to decide. @type {State | null} */
  #state = null;
  #sentAt = 0;
  #board;
  #hasRolled;
  #signal;
  #redraw;
  /** @type {number[]} */
  #held = [];
  /** @type {{action: Action, text: string} | null} */
  hint = null;
  /** Why the hint that was asked for has not come yet. @type {string | null} */
  hintDelay = null;
  /** Ends the wait for a hint when the position changes. */
  #position = new AbortController();

  /**
   * @param {Board} board
   * @param {() => boolean} hasRolled whether this seat's first roll, which takes the salt, is made
   * @param {AbortSignal} signal
   * @param {() => void} redraw
   */
  constructor(board, hasRolled, signal, redraw) {
    this.#board = board;
    this.#hasRolled = hasRolled;
    this.#signal = signal;
    this.#redraw = redraw;
  }

  get sending() {
    return this.#state?.seq === this.#sentAt;
  }

  /** @returns {Turn | undefined} */
  get turn() {
    const [state, held] = [this.#state, this.#held];
    if (!state) return undefined;
    return { state, held, offers: offersFor(state, held), hinted: this.hint?.action };
  }

  /**
   * @param {State | null} state
   * @param {number[]} [held] the dice that stayed on the table through the last roll
   */
  take(state, held = []) {
    const same = state?.seq === this.#state?.seq;
    this.#state = state;
    if (same) return;
    this.hint = this.hintDelay = null;
    this.#position.abort();
    this.#position = new AbortController();
    if (!state) return;
    const picked = tabStorage.get("held");
    const holds = listedHolds(state);
    if (picked?.at === `${state.id}:${state.seq}`) this.#held = picked.held;
    else if (holds.length === 1) this.#held = holds[0];
    else this.#held = offersFor(state, []).usable.length ? held : [];
  }

  /** @param {number} position */
  toggle(position) {
    if (!this.turn?.offers.usable.includes(position)) return;
    const others = this.#held.filter((at) => at !== position);
    this.pick(others.length < this.#held.length ? others : [...others, position]);
  }

  async advise() {
    const state = this.#state;
    if (!state?.table.dice.length) return;
    const signal = AbortSignal.any([this.#signal, this.#position.signal]);
    const onWait = (/** @type {string | null} */ text) => {
      this.hintDelay = text;
      this.#redraw();
    };
    const hint = await hintFor(this.#board, state, { signal, onWait }).finally(
      () => this.hintDelay && onWait(null),
    );
    if (signal.aborted) return;
    this.hint = hint;
    this.pick(hint.action.hold ?? []);
  }

  /** @param {Action} action */
  async move(action) {
    const state = this.#state;
    if (!state || this.sending) return;
    const salt = action.type === "roll" && !this.#hasRolled() ? randomKey() : undefined;
    this.#sentAt = state.seq;
    this.#redraw();
    try {
      // Sent with its `seq` until it is answered, however long the outage: once, and only once.
      const onRetry = () => reportConnection("move", true);
      await hall.act(
        state,
        { ...action, salt },
        { patience: Infinity, signal: this.#signal, onRetry },
      );
      // A deal's dice take no salt.
      if (salt && !state.deal) keepSalt(state.id, seatOf(state), salt);
    } catch (error) {
      complain(error);
      if (this.#sentAt === state.seq) this.#sentAt = 0;
      this.#redraw();
    } finally {
      reportConnection("move", false);
    }
  }

  /** @param {number[]} held */
  pick(held) {
    if (!this.#state || this.sending) return;
    this.#held = held;
    tabStorage.set("held", { at: `${this.#state.id}:${this.#state.seq}`, held });
    play("hold");
    this.#redraw();
  }
}
