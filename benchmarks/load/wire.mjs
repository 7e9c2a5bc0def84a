// Just enough HTTP and WebSocket to be a client, on loopback. A WebSocket library would cost
// about as much for each message as the servers under test do.

import { randomBytes } from "node:crypto";
import http from "node:http";
import net from "node:net";

const HOST = "127.0.0.1";
export const TEXT = 1;
export const BINARY = 2;
const [CLOSE, PING, PONG] = [8, 9, 10];
const MASK = Buffer.from([0x37, 0xfa, 0x21, 0x3d]); // not zero, which some servers skip
const inbox = Buffer.allocUnsafe(256 * 1024);
const agent = new http.Agent({ keepAlive: true, maxSockets: 100, timeout: 60_000 });

/**
 * @param {number} port
 * @param {string} path
 * @param {object} body
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export function post(port, path, body, token) {
  const headers = {
    "content-type": "application/json",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return new Promise((resolve, reject) => {
    const request = http.request({ host: HOST, port, path, method: "POST", headers, agent });
    request.on("error", reject).on("response", (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk) => (text += chunk));
      response.on("end", () => {
        if (Number(response.statusCode) < 300) resolve(JSON.parse(text));
        else reject(new Error(`POST ${path} answered ${response.statusCode}: ${text}`));
      });
    });
    request.end(JSON.stringify(body));
  });
}

export function hangUp() {
  agent.destroy();
}

/**
 * The whole number after the first `key` in a message, or -1.
 * @param {Buffer} message
 * @param {Buffer} key
 */
export function numberAfter(message, key) {
  const found = message.indexOf(key);
  if (found < 0) return -1;
  let number = 0;
  for (let at = found + key.length; message[at] >= 48 && message[at] <= 57; at++) {
    number = number * 10 + message[at] - 48;
  }
  return number;
}

/**
 * @param {Buffer} message
 * @param {Buffer} prefix
 */
export function startsWith(message, prefix) {
  for (let at = 0; at < prefix.length; at++) if (message[at] !== prefix[at]) return false;
  return true;
}

/** One WebSocket. Anything unexpected throws, and so ends the generator. */
export class Link {
  /** @type {Buffer | null} */
  #partial = null;
  /** @type {(() => void) | null} */
  #upgraded = null;
  #closed = false;
  #socket;

  /**
   * @param {number} port
   * @param {string} path
   * @param {(message: Buffer) => void} receive The bytes are good only until it returns.
   */
  constructor(port, path, receive) {
    this.receive = receive;
    /** @type {Promise<void>} */
    this.opened = new Promise((resolve) => (this.#upgraded = resolve));
    const onread = { buffer: inbox, callback: this.#read.bind(this) };
    this.#socket = net.connect({ host: HOST, port, noDelay: true, onread });
    this.#socket.on("close", () => {
      if (!this.#closed) throw new Error("The server dropped a socket.");
    });
    const key = randomBytes(16).toString("base64");
    this.#socket.write(
      `GET ${path} HTTP/1.1\r\nHost: ${HOST}:${port}\r\nConnection: Upgrade\r\n` +
        `Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${key}\r\n\r\n`,
    );
  }

  /**
   * @param {string} payload One byte for each character.
   * @param {number} opcode
   */
  send(payload, opcode = TEXT) {
    const size = payload.length;
    const start = size < 126 ? 6 : 8;
    const frame = Buffer.allocUnsafe(start + size);
    frame[0] = 0x80 | opcode;
    frame[1] = 0x80 | Math.min(size, 126);
    if (size >= 126) frame.writeUInt16BE(size, 2);
    frame.set(MASK, start - 4);
    frame.write(payload, start, "latin1");
    for (let at = 0; at < size; at++) frame[start + at] ^= MASK[at & 3];
    this.#socket.write(frame);
  }

  close() {
    this.#closed = true;
    this.#socket.resetAndDestroy(); // leaves no port in TIME_WAIT for later runs to miss
  }

  /** @param {number} size */
  #read(size) {
    const data = this.#partial ? Buffer.concat([this.#partial, inbox.subarray(0, size)]) : inbox;
    const end = this.#partial ? data.length : size;
    let at = this.#upgraded ? this.#readUpgrade(data.subarray(0, end)) : 0;
    while (!this.#upgraded && at + 2 <= end) {
      const short = data[at + 1] & 0x7f;
      const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
      if (start > end) break;
      const length =
        short < 126 ? short : short === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6);
      if (start + length > end) break;
      this.#take(data[at], data.subarray(start, start + length));
      at = start + length;
    }
    this.#partial = at < end ? Buffer.from(data.subarray(at, end)) : null;
    return true;
  }

  /** @param {Buffer} data */
  #readUpgrade(data) {
    const blank = data.indexOf("\r\n\r\n");
    if (blank < 0) return 0;
    const head = data.toString("latin1", 0, blank);
    if (!head.startsWith("HTTP/1.1 101")) throw new Error(`The upgrade was refused: ${head}`);
    this.#upgraded?.();
    this.#upgraded = null;
    return blank + 4;
  }

  /**
   * @param {number} head
   * @param {Buffer} payload
   */
  #take(head, payload) {
    const opcode = head & 0x0f;
    if (!(head & 0x80)) throw new Error("The server sent a fragment, which is not supported.");
    if (opcode === CLOSE) throw new Error(`The server closed a socket: ${payload.subarray(2)}`);
    if (opcode === PING) this.send(payload.toString("latin1"), PONG);
    else if (opcode !== PONG) this.receive(payload);
  }
}
