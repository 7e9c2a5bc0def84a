/** @import { Link } from "./wire.mjs" */
/** @import { Move } from "./script.mjs" */

/** Two seated sockets and their match. Each server's driver adds its wire protocol. */
export class Table {
  /** @type {Link[]} */
  links = [];
  /** @type {Move[]} */
  moves = [];
  /** How many of the moves both seats have seen. */
  played = 0;
  /** Called when both seats have seen a move. */
  onMoved = () => {};
  #unseen = 0;

  get over() {
    return this.played === this.moves.length;
  }

  move() {
    this.#unseen = 0b11;
    const move = this.moves[this.played];
    this.send(this.links[move.seat], move);
  }

  /** @param {number} seat */
  saw(seat) {
    if (!(this.#unseen & (1 << seat))) throw new Error("A seat saw a move that was not made.");
    this.#unseen &= ~(1 << seat);
    if (this.#unseen === 0) {
      this.played += 1;
      this.onMoved();
    }
  }

  close() {
    for (const link of this.links) link.close();
  }

  /**
   * Start a match, and seat both sockets at it.
   * @param {number[]} ports The node of each seat.
   * @returns {Promise<void>}
   */
  async open(ports) {
    throw new Error(`This driver cannot connect to ${ports}.`);
  }

  /**
   * Start another match on the same sockets.
   * @param {Move[]} moves
   * @returns {Promise<void>}
   */
  async replace(moves) {
    throw new Error(`This driver cannot play ${moves.length} more moves on its sockets.`);
  }

  /**
   * @param {Link} link
   * @param {Move} move
   */
  send(link, move) {
    throw new Error(`This driver cannot send a ${move.type} on ${link}.`);
  }
}
