/** @import {State, Update} from "./types.mjs" */

/**
 * One match's updates, each event once and in order, whichever way they came:
 * by the socket, by polling, or in the answer to a move.
 */
export class Feed {
  /** @type {Update[]} */
  #waiting = [];
  /** @type {unknown} */
  #failure;
  #closed = false;
  #wake = () => {};
  #onClose;

  /**
   * @param {string} match
   * @param {number | undefined} after
   * @param {() => void} onClose
   */
  constructor(match, after, onClose) {
    this.match = match;
    /** The last event accepted so far. */
    this.seq = after;
    this.#onClose = onClose;
  }

  get closed() {
    return this.#closed;
  }

  /**
   * Take what is new in an update. One that leaves a gap is dropped: the socket will bring it.
   * @param {Update} update
   */
  accept({ events, state }) {
    const seen = this.seq ?? state.seq;
    const fresh = events.filter((event) => event.seq > seen && event.seq <= state.seq);
    if (this.#closed || seen + fresh.length !== state.seq) return;
    // Without events it may bring a new deadline or name. With old events, it is only a copy.
    if (events.length && !fresh.length && this.seq !== undefined) return;
    this.seq = state.seq;
    this.#waiting.push({ events: fresh, state });
    this.#wake();
  }

  /** @param {unknown} [failure] thrown to the reader, once it has read everything else */
  close(failure) {
    if (this.#closed) return;
    this.#closed = true;
    this.#failure = failure;
    this.#onClose();
    this.#wake();
  }

  /** @returns {AsyncGenerator<Update>} */
  async *[Symbol.asyncIterator]() {
    try {
      while (this.#waiting.length || !this.#closed) {
        const update = this.#waiting.shift();
        if (update) yield update;
        else await new Promise((resolve) => (this.#wake = () => resolve(null)));
      }
      if (this.#failure) throw this.#failure;
    } finally {
      this.close();
    }
  }
}

/** @param {State} state */
export const hasEnded = (state) => state.result !== null;
