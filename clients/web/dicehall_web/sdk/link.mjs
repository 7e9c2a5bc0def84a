/** @import {Feed} from "./feed.mjs" */
/** @import {Message} from "./types.mjs" */

import { DicehallError } from "./http.mjs";
import { backoff } from "./waiting.mjs";

const HEARTBEAT = 10_000;

// Socket errors carry no status. These are final; any other is worth another try.
/** @type {Record<string, number>} */
const FINAL = {
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  stale_seq: 409,
  conflict: 409,
  invalid_request: 422,
};

/** The one socket. It is open while anything needs it, and resumes everything after a drop. */
export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #heard = false;
  #failures = 0;
  #holders = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Set<Feed>} */
  #feeds = new Set();
  /** @type {string[]} */
  #topics = [];
  #host;

  /**
   * @param {object} host
   * @param {() => WebSocket} host.open
   * @param {() => string | null} host.token
   * @param {(message: Message) => void} host.emit
   */
  constructor(host) {
    this.#host = host;
  }

  /** Keep the socket open until the returned function is called. */
  hold() {
    if (this.#holders++ === 0) this.#connect();
    let held = true;
    return () => {
      if (held && --this.#holders === 0) this.#hangUp();
      held = false;
    };
  }

  /** @param {Feed} feed */
  subscribe(feed) {
    this.#feeds.add(feed);
    this.#resume(feed.match);
    const release = this.hold();
    return () => {
      this.#feeds.delete(feed);
      if (!this.#feedsOf(feed.match).length) this.#send({ type: "unsubscribe", match: feed.match });
      release();
    };
  }

  /** @param {string} topic */
  watch(topic) {
    this.#topics.push(topic);
    this.#send({ type: "watch", topic });
    const release = this.hold();
    let watching = true;
    return () => {
      if (watching) this.#topics.splice(this.#topics.indexOf(topic), 1);
      watching = false;
      if (!this.#topics.includes(topic)) this.#send({ type: "unwatch", topic });
      release();
    };
  }

  /** Start afresh now: the token has changed, or the network is back. */
  reconnect() {
    this.#hangUp();
    if (this.#holders) this.#connect();
  }

  #connect() {
    const socket = (this.#socket = this.#host.open());
    const token = this.#host.token();
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", ...(token && { token }) }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#dropped();
    // `close` follows every error, and the `ws` package throws those that nobody hears.
    socket.onerror = () => {};
    this.#heard = false;
    this.#beatLater();
  }

  // A dead link can stay open for minutes, so silence after a ping counts as a drop.
  #beatLater() {
    this.#timer = setTimeout(() => {
      if (!this.#heard) return this.#dropped();
      this.#heard = false;
      this.#send({ type: "ping" });
      this.#beatLater();
    }, HEARTBEAT);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    this.#welcomed = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #dropped() {
    this.#hangUp();
    this.#timer = setTimeout(() => this.#connect(), backoff(this.#failures++));
    this.#host.emit({ type: "connection", online: false });
  }

  /** @param {Message} message */
  #receive(message) {
    this.#heard = true;
    if (message.type === "welcome") this.#greeted();
    if (message.type === "error") this.#refused(message);
    if (message.type === "update") {
      const { events, state } = message;
      for (const feed of this.#feedsOf(message.match)) feed.accept({ events, state });
    }
    this.#host.emit(message);
  }

  #greeted() {
    this.#welcomed = true;
    this.#failures = 0;
    for (const match of new Set([...this.#feeds].map((feed) => feed.match))) this.#resume(match);
    for (const topic of new Set(this.#topics)) this.#send({ type: "watch", topic });
    this.#send({ type: "ping" });
    this.#host.emit({ type: "connection", online: true });
  }

  /** @param {Message} message */
  #refused(message) {
    const status = FINAL[message.code];
    const socket = this.#socket;
    if (status) {
      const feeds = status === 401 ? [...this.#feeds] : this.#feedsOf(message.id);
      for (const feed of feeds) feed.close(new DicehallError(status, message));
    } else if (message.id) {
      const pause = (message.retry_after ?? 1) * 1000;
      setTimeout(() => socket === this.#socket && this.#resume(message.id), pause);
    }
  }

  /** @param {string} match */
  #resume(match) {
    const feeds = this.#feedsOf(match);
    if (!feeds.length) return;
    const seen = feeds.flatMap((feed) => feed.seq ?? []);
    const after = seen.length ? Math.min(...seen) : undefined;
    this.#send({ type: "subscribe", id: match, match, after });
  }

  /** @param {string} match */
  #feedsOf(match) {
    return [...this.#feeds].filter((feed) => feed.match === match);
  }

  /** @param {Message} message */
  #send(message) {
    if (this.#welcomed) this.#socket?.send(JSON.stringify(message));
  }
}
