// Colyseus's matchmaking API and binary messages. A patch is counted, not decoded.

/** @import { Move } from "./script.mjs" */

import { Table } from "./table.mjs";
import { BINARY, Link, post } from "./wire.mjs";

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];
const byte = String.fromCharCode;

/**
 * MessagePack, for a short string or a short list of small numbers.
 * @param {string | number[]} value
 */
function pack(value) {
  if (typeof value === "string") return byte(0xa0 | value.length) + value;
  return byte(0x90 | value.length, ...value);
}

export class ColyseusTable extends Table {
  /** @param {number[]} ports */
  async open([port]) {
    const created = await post(port, "/matchmake/create/poker_dice", {});
    await this.#connect(port, 0, created);
    await this.#connect(port, 1, await post(port, `/matchmake/joinById/${created.roomId}`, {}));
  }

  /**
   * @param {number} port
   * @param {number} seat
   * @param {{processId: string, roomId: string, sessionId: string}} reservation
   * @returns {Promise<void>}
   */
  #connect(port, seat, { processId, roomId, sessionId }) {
    return new Promise((seated) => {
      const link = new Link(port, `/${processId}/${roomId}?sessionId=${sessionId}`, (bytes) => {
        if (bytes[0] === ROOM_STATE_PATCH) this.saw(seat);
        else if (bytes[0] === JOIN_ROOM) link.send(byte(JOIN_ROOM), BINARY);
        else if (bytes[0] === ROOM_STATE) seated();
        else throw new Error(`Colyseus refused a message: ${bytes}`);
      });
      this.links.push(link);
    });
  }

  /**
   * @param {Link} link
   * @param {Move} move
   */
  send(link, move) {
    link.send(byte(ROOM_DATA) + pack(move.type) + pack(move.argument), BINARY);
  }
}
