/** @import {RequestOptions} from "./api.mjs" */
/** @import {Account, Action, Message, State, Update} from "./types.mjs" */

import { Api, matchPath } from "./api.mjs";
import { DealCalls } from "./deals.mjs";
import { Feed, hasEnded } from "./feed.mjs";
import { DicehallError } from "./http.mjs";
import { Link } from "./link.mjs";
import { ModerationCalls } from "./moderation.mjs";
import { NoticeCalls } from "./notices.mjs";
import { randomKey, sleep } from "./waiting.mjs";
import { SeasonCalls } from "./seasons.mjs";
import { PracticeCalls } from "./practice.mjs";
import { TournamentCalls } from "./tournaments.mjs";

// The match moved on while a move was being chosen. The next update says how.
const OVERTAKEN = ["stale_seq", "match_over"];

// A newer server may list other kinds of action, which a bot written for these would trip on.
const KNOWN_ACTIONS = ["roll", "score", "bank"];

/** A connection to one server, as one account. */
export class Dicehall extends Api {
  deals = new DealCalls(this);
  moderation = new ModerationCalls(this);
  notices = new NoticeCalls(this);
  practice = new PracticeCalls(this);
  tournaments = new TournamentCalls(this);
  seasons = new SeasonCalls(this);
  /** @type {Link | null} */
  #link = null;
  /** @type {Set<Feed>} */
  #feeds = new Set();
  /** @type {Set<(message: Message) => void>} */
  #listeners = new Set();

  /**
   * @param {string | URL} server such as "http://127.0.0.1:8000"
   * @param {object} [options]
   * @param {string | null} [options.token]
   * @param {number} [options.patience] milliseconds for which a call is retried
   * @param {typeof fetch} [options.fetch]
   * @param {any} [options.WebSocket] a WebSocket class. With none, matches are polled.
   */
  constructor(server, { WebSocket = globalThis.WebSocket, ...options } = {}) {
    super(server, options);
    if (!WebSocket) return;
    this.#link = new Link({
      open: () => new WebSocket(`${this.server.replace(/^http/, "ws")}/v1/ws`),
      token: () => this.token,
      emit: (message) => [...this.#listeners].forEach((listener) => listener(message)),
    });
  }

  /**
   * Become a new guest. Where guests are refused, a tournament's claim code admits one.
   * @param {string} [name]
   * @param {{claimCode?: string}} [options]
   */
  guest(name, { claimCode } = {}) {
    // Sent twice, a nameless guest costs nothing, but a named one would find its name taken.
    return this.#enter("/v1/guests", { name, claim_code: claimCode }, name === undefined);
  }

  /**
   * Register; a guest keeps its history.
   * @param {string} name
   * @param {string} password
   * @param {{invitation?: string}} [options] the code of an invitation link
   */
  register(name, password, { invitation } = {}) {
    return this.#enter("/v1/accounts", { name, password, invitation }, false);
  }

  /** Log in with a new password, by a moderator's link. @param {string} code @param {string} password */
  resetPassword(code, password) {
    return this.#enter("/v1/password-resets", { code, password }, false);
  }

  /** @param {string} name @param {string} password */
  login(name, password) {
    return this.#enter("/v1/logins", { name, password }, true);
  }

  /** Go on as another account, or as none. @param {string | null} token */
  useToken(token) {
    this.token = token;
    this.reconnect();
  }

  /** Open the socket afresh without waiting for the next retry. */
  reconnect() {
    this.#link?.reconnect();
  }

  /**
   * Make a move on the state that you saw. It is resent until answered, and never happens twice.
   * A roll gets a random salt unless it has one.
   * @param {Pick<State, "id" | "seq">} state
   * @param {Action} action
   * @param {RequestOptions} [options]
   * @returns {Promise<Update>}
   */
  async act({ id, seq }, action, options) {
    if (action.type === "roll") action = { ...action, salt: action.salt ?? randomKey() };
    const request = { body: { action, seq }, repeatable: true, ...options };
    const update = await this.request("POST", `${matchPath(id)}/actions`, request);
    for (const feed of this.#feeds) if (feed.match === id) feed.accept(update);
    return update;
  }

  /**
   * A match's updates, for `for await`: the state now, then every change, across any drops.
   * @param {string} id
   * @param {{after?: number, signal?: AbortSignal}} [options] `after`: begin with the events since
   * @returns {AsyncGenerator<Update>}
   */
  async *follow(id, { after, signal } = {}) {
    if (signal?.aborted) return;
    const stop = () => feed.close();
    const feed = new Feed(id, after, () => {
      this.#feeds.delete(feed);
      signal?.removeEventListener("abort", stop);
      unsubscribe?.();
    });
    this.#feeds.add(feed);
    signal?.addEventListener("abort", stop);
    const unsubscribe = this.#link?.subscribe(feed);
    if (!unsubscribe) this.#poll(feed).catch((error) => feed.close(error));
    yield* feed;
  }

  /**
   * Play a match to its end, asking `choose` for each of your moves.
   * @param {string} id
   * @param {(state: State) => Action | Promise<Action>} choose
   * @returns {Promise<State>} the final state
   */
  async play(id, choose) {
    const me = await this.me();
    let answered = 0;
    for await (const { state } of this.follow(id)) {
      if (hasEnded(state)) return state;
      const mine = state.turn !== null && state.seats[state.turn].account_id === me.id;
      if (!mine || state.seq <= answered) continue;
      answered = state.seq;
      const legal = state.legal.filter(({ action }) => KNOWN_ACTIONS.includes(action.type));
      await this.act(state, await choose({ ...state, legal })).catch((error) => {
        if (!(error instanceof DicehallError && OVERTAKEN.includes(error.code))) throw error;
      });
    }
    throw new Error("The match's updates stopped before its end.");
  }

  /**
   * Wait in the queue for a stranger. Aborting leaves it, unless the match was already made.
   * @param {{game: string, options?: object, rated?: boolean}} wish
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<string | null>} the match's id, or null after leaving
   */
  async findMatch(wish, { signal } = {}) {
    let entry = { status: "idle", match: null };
    while (!entry.match && !signal?.aborted) {
      if (entry.status === "idle") entry = await this.request("POST", "/v1/queue", { body: wish });
      else entry = await sleep(500).then(() => this.get("/v1/queue"));
    }
    return entry.match ?? (await this.request("DELETE", "/v1/queue", { repeatable: true })).match;
  }

  /**
   * Hear the socket's messages of one type, such as "notice", "chat" or "presence".
   * The SDK adds the type "connection", with a boolean `online`.
   * @param {string} type
   * @param {(message: Message) => void} listener
   * @returns {() => void} stops listening
   */
  on(type, listener) {
    const release = this.#socket().hold();
    const filtered = (/** @type {Message} */ message) => message.type === type && listener(message);
    this.#listeners.add(filtered);
    return () => {
      this.#listeners.delete(filtered);
      release();
    };
  }

  /**
   * Have a topic's messages pushed to `on`.
   * @param {string} topic "lobby", "results" or "tournament:ID"
   * @returns {() => void} stops watching
   */
  watch(topic) {
    return this.#socket().watch(topic);
  }

  #socket() {
    if (this.#link) return this.#link;
    throw new Error(
      'This needs a socket: pass `{WebSocket}` from the "ws" package, or use Node 22.',
    );
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {boolean} repeatable
   * @returns {Promise<Account>}
   */
  async #enter(path, body, repeatable) {
    const { token, account } = await this.request("POST", path, { body, repeatable });
    this.useToken(token);
    return account;
  }

  /** @param {Feed} feed */
  async #poll(feed) {
    let last = "";
    for (let quiet = 0; !feed.closed; quiet++) {
      const state = await this.match(feed.match);
      const seen = feed.seq ?? state.seq;
      const events = state.seq > seen ? await this.events(feed.match, seen) : [];
      const latest = JSON.stringify(state);
      if (latest !== last) {
        feed.accept({ events, state });
        quiet = 0;
      }
      last = latest;
      await sleep(Math.min(25 * 1.5 ** quiet, 1000));
    }
  }
}
