// boardgame.io's lobby API, and its messages inside Socket.IO's, inside Engine.IO's.

/** @import { Move } from "./script.mjs" */

import { Table } from "./table.mjs";
import { Link, numberAfter, post, startsWith } from "./wire.mjs";

const LOBBY = "/games/poker-dice";
const [OPEN, PING, PONG] = ["0", "2", "3"];
const CONNECT = "40/poker-dice,";
const EVENT = "42/poker-dice,";
const UPDATE = Buffer.from(`${EVENT}["update"`);
const STATE_ID = Buffer.from('"_stateID":');

export class BoardgameTable extends Table {
  #id = "";
  /** @type {string[]} */
  #credentials = [];

  /** @param {number[]} ports */
  async open([port]) {
    this.#id = (await post(port, `${LOBBY}/create`, { numPlayers: 2 })).matchID;
    for (const seat of [0, 1]) {
      const player = { playerID: `${seat}`, playerName: `Player ${seat}` };
      const joined = await post(port, `${LOBBY}/${this.#id}/join`, player);
      this.#credentials.push(joined.playerCredentials);
      await new Promise((resolve) => this.#connect(port, seat, () => resolve(null)));
    }
  }

  /**
   * @param {number} port
   * @param {number} seat
   * @param {() => void} seated
   */
  #connect(port, seat, seated) {
    const sync = ["sync", this.#id, `${seat}`, this.#credentials[seat], 2];
    const link = new Link(port, "/socket.io/?EIO=4&transport=websocket", (bytes) => {
      if (startsWith(bytes, UPDATE)) {
        // An invalid move is pushed too, with the state unchanged.
        if (numberAfter(bytes, STATE_ID) > this.played) return this.saw(seat);
        throw new Error(`boardgame.io refused a move: ${bytes}`);
      }
      const text = bytes.toString();
      if (text === PING) link.send(PONG);
      else if (text.startsWith(OPEN)) link.send(CONNECT);
      else if (text.startsWith(CONNECT)) link.send(EVENT + JSON.stringify(sync));
      else if (text.startsWith(`${EVENT}["matchData"`)) seated();
    });
    this.links.push(link);
  }

  /**
   * @param {Link} link
   * @param {Move} move
   */
  send(link, { seat, type, json }) {
    const player = `"playerID":"${seat}","credentials":"${this.#credentials[seat]}"`;
    const action = `{"type":"MAKE_MOVE","payload":{"type":"${type}","args":[${json}],${player}}}`;
    link.send(`${EVENT}["update",${action},${this.played},"${this.#id}","${seat}"]`);
  }
}
