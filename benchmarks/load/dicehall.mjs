/** @import { Move } from "./script.mjs" */

import { Table } from "./table.mjs";
import { Link, numberAfter, post, startsWith } from "./wire.mjs";

const UPDATE = Buffer.from('{"type":"update"');
const OK = Buffer.from('{"type":"ok"');
const SEQ = Buffer.from('"seq":');
const NEW_MATCH = { game: "poker_dice", opponents: [{ kind: "open" }], first_seat: 0 };

/** A socket that has said hello. */
export class Client extends Link {
  /** @type {(() => void) | null} */
  #answered = null;

  /**
   * @param {number} port
   * @param {(update: Buffer) => void} onUpdate
   */
  constructor(port, onUpdate) {
    super(port, "/v1/ws", (bytes) => {
      if (startsWith(bytes, UPDATE)) return onUpdate(bytes);
      if (!this.#answered && startsWith(bytes, OK)) return;
      const message = JSON.parse(bytes.toString());
      if (message.type === "error") throw new Error(`Dicehall refused a message: ${bytes}`);
      if (message.type === "update") onUpdate(bytes);
      if (message.id === "asked") {
        this.#answered?.();
        this.#answered = null;
      }
    });
  }

  /**
   * Send a message, and wait for its answer.
   * @param {object} message
   * @returns {Promise<void>}
   */
  async ask(message) {
    await this.opened;
    this.send(JSON.stringify({ ...message, id: "asked" }));
    return new Promise((resolve) => (this.#answered = resolve));
  }
}

export class DicehallTable extends Table {
  /** @type {{port: number, token: string, client: Client}[]} */
  #seats = [];
  #sent = 0;
  #startedAt = Infinity;
  id = "";
  /** Whether its updates have the state. */
  states = true;

  /** The `seq` of the last move that both seats have seen. */
  get seq() {
    return this.#startedAt + this.played;
  }

  /** @param {number[]} ports */
  async open(ports) {
    for (const [seat, port] of ports.entries()) {
      const { token } = await post(port, "/v1/guests", {});
      const client = new Client(port, (update) => {
        if (numberAfter(update, SEQ) > this.seq) this.saw(seat);
      });
      await client.ask({ type: "hello", token });
      this.#seats.push({ port, token, client });
      this.links.push(client);
    }
    await this.replace(this.moves);
  }

  /** @param {Move[]} moves */
  async replace(moves) {
    const [host, guest] = this.#seats;
    for (const link of this.id ? this.links : []) {
      link.send(JSON.stringify({ type: "unsubscribe", match: this.id }));
    }
    const { id } = await post(host.port, "/v1/matches", NEW_MATCH, host.token);
    const { seq } = await post(guest.port, `/v1/matches/${id}/join`, {}, guest.token);
    [this.id, this.#startedAt, this.moves, this.played] = [id, seq, moves, 0];
    const subscribe = { type: "subscribe", match: id, ...(this.states ? {} : { state: false }) };
    await Promise.all(this.#seats.map(({ client }) => client.ask(subscribe)));
  }

  /**
   * @param {Link} link
   * @param {Move} move
   */
  send(link, move) {
    let action = '{"type":"resign"}';
    if (move.type === "score") action = `{"type":"score","category":${move.json}}`;
    if (move.type === "roll") action = `{"type":"roll","hold":${move.json},"salt":"k3Jx9QpL2vTz"}`;
    const about = `"id":${++this.#sent},"match":"${this.id}","seq":${this.seq}`;
    link.send(`{"type":"act",${about},"action":${action}}`);
  }
}

export class EventsAloneTable extends DicehallTable {
  states = false;
}
