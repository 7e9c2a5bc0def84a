// One position on the table, on which a move is an answer and changes no match.

/** @import {Action, MatchEvent, State} from "../../sdk/types.mjs" */
/** @import {Board, Turn} from "../boards/board.js" */

import { listedHolds, offersFor } from "../table/offers.js";
import { advance, openingScene, settle } from "../table/scene.js";
import { bindKeys, diceKeys } from "../table/settings.js";
import { TableView } from "../table/view.js";
import { complain } from "../ui/feedback.js";

/** It stands in for the live table's `PlayerInput`. */
export class Choosing {
  /** While an answer is on its way, and for good once it has been judged. */
  sending = false;
  /** @type {{action: Action, text: string} | null} */
  hint = null;
  #state;
  #scene;
  #held;
  #onAnswer;

  /**
   * @param {Board} board
   * @param {{state: State, events: MatchEvent[], odds: unknown}} position with the events that led to it
   * @param {AbortSignal} signal
   * @param {(action: Action) => Promise<void>} onAnswer
   */
  constructor(board, { state, events, odds }, signal, onAnswer) {
    const opening = openingScene(board, state.seats.length);
    const reached = events.reduce((scene, event) => advance(board, scene, event), opening);
    const holds = listedHolds(state);
    this.#state = state;
    this.#scene = settle(board, reached, state);
    this.#held = holds.length === 1 ? holds[0] : [];
    this.#onAnswer = onAnswer;
    this.view = new TableView(board, /** @type {any} */ (this), { signal, onSkip() {}, odds });
    const dice = Array.from({ length: diceKeys(board) }, (_, at) => [
      at + 1,
      () => this.toggle(at),
    ]);
    bindKeys(signal, {
      ...Object.fromEntries(dice),
      ...this.view.controls.keys,
      arrowdown: () => {
        const box = this.view.scores.querySelector("button");
        return box !== null && !this.sending && box.focus();
      },
    });
    this.#draw();
  }

  /** @returns {Turn} */
  get turn() {
    const [state, held] = [this.#state, this.#held];
    return { state, held, offers: offersFor(state, held), hinted: this.hint?.action };
  }

  /** @param {number} position */
  toggle(position) {
    if (!this.turn.offers.usable.includes(position)) return;
    const held = this.#held;
    this.pick(held.includes(position) ? held.filter((at) => at !== position) : [...held, position]);
  }

  /** @param {number[]} held */
  pick(held) {
    if (this.sending) return;
    this.#held = held;
    this.#draw();
  }

  /** @param {Action} action */
  async move(action) {
    if (this.sending) return;
    this.sending = true;
    this.#draw();
    try {
      await this.#onAnswer(action);
    } catch (error) {
      complain(error);
      this.sending = false;
      this.#draw();
    }
  }

  /** Light the best move on the board. @type {(action: Action, text: string) => void} */
  reveal(action, text) {
    this.hint = { action, text };
    this.#held = action.hold ?? [];
    this.#draw();
  }

  #draw() {
    this.view.draw(this.#state, this.#scene, { playing: false });
  }
}
