/** @import {Account, MatchEvent, MatchRecord, Options, Schemas, State} from "./types.mjs" */
/** @import {DicehallError} from "./http.mjs" */

import { send } from "./http.mjs";
import { randomKey } from "./waiting.mjs";

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] sent as JSON; a Blob or a Uint8Array is sent as a CSV file's bytes
 * @property {Record<string, string | number | boolean | null | undefined>} [query]
 * @property {boolean} [repeatable] whether it is safe to send again when no answer comes
 * @property {number} [patience] milliseconds to keep trying for
 * @property {AbortSignal} [signal]
 * @property {(error: DicehallError) => void} [onRetry]
 */

/** @param {string} id */
export const matchPath = (id) => `/v1/matches/${encodeURIComponent(id)}`;

/** The REST API: any route by `request`, and the most used by name. */
export class Api {
  #fetch;

  /**
   * @param {string | URL} server
   * @param {{token?: string | null, patience?: number, fetch?: typeof fetch}} [options]
   */
  constructor(server, { token = null, patience = 60_000, fetch = globalThis.fetch } = {}) {
    this.server = String(server).replace(/\/+$/, "");
    if (!/^https?:\/\/./.test(this.server)) {
      throw new TypeError(
        `A server's address starts with http:// or https://, unlike "${server}".`,
      );
    }
    this.token = token;
    this.patience = patience;
    this.#fetch = fetch;
  }

  /**
   * @param {string} method
   * @param {string} path such as "/v1/me"
   * @param {RequestOptions} [options]
   * @returns {Promise<any>}
   */
  request(method, path, { body, query = {}, repeatable, patience, ...rest } = {}) {
    const url = new URL(this.server + path);
    for (const [name, value] of Object.entries(query)) {
      if (value != null) url.searchParams.set(name, String(value));
    }
    const headers = new Headers(this.token ? { Authorization: `Bearer ${this.token}` } : {});
    if (method === "POST") {
      body ??= {};
      headers.set("Idempotency-Key", randomKey());
    }
    const file = body instanceof Blob || body instanceof Uint8Array;
    if (body !== undefined) headers.set("Content-Type", file ? "text/csv" : "application/json");
    const content = file ? /** @type {BodyInit} */ (body) : JSON.stringify(body);
    return send(this.#fetch, {
      url,
      init: { method, headers, body: content },
      repeatable: repeatable ?? method === "GET",
      patience: patience ?? this.patience,
      ...rest,
    });
  }

  /**
   * @param {string} path
   * @param {RequestOptions["query"]} [query]
   */
  get(path, query) {
    return this.request("GET", path, { query });
  }

  /**
   * Every item of a paged list.
   * @param {string} path
   * @param {string} key the list's name in the answer, such as "matches"
   * @param {RequestOptions["query"]} [query]
   * @returns {Promise<any[]>}
   */
  async all(path, key, query) {
    const items = [];
    let cursor;
    do {
      const page = await this.get(path, { limit: 200, ...query, cursor });
      items.push(...page[key]);
      cursor = page.next;
    } while (cursor != null);
    return items;
  }

  /** @returns {Promise<Account>} */
  me() {
    return this.get("/v1/me");
  }

  /**
   * @param {{game: string, opponents: object[]} & Record<string, unknown>} match
   * @returns {Promise<State>}
   */
  createMatch(match) {
    return this.request("POST", "/v1/matches", { body: match, repeatable: true });
  }

  /** @type {(id: string) => Promise<State>} */
  match = (id) => this.get(matchPath(id));

  /** @type {(id: string) => Promise<State>} */
  join = (id) => this.request("POST", `${matchPath(id)}/join`, { repeatable: true });

  /** @type {(id: string) => Promise<State>} */
  rematch = (id) => this.request("POST", `${matchPath(id)}/rematch`, { repeatable: true });

  /**
   * Where a match's rematch stands. Asking offers nothing.
   * @type {(id: string) => Promise<{match: State | null, refusal: string | null}>}
   */
  findRematch = (id) => this.get(`${matchPath(id)}/rematch`);

  /**
   * Calls off your waiting match, or leaves another's. It never resigns.
   * @type {(id: string) => Promise<State>}
   */
  cancel = (id) => this.request("POST", `${matchPath(id)}/cancel`);

  /** The seats that `claim` would make forfeit now. @type {(id: string) => Promise<number[]>} */
  claimable = async (id) => (await this.get(`${matchPath(id)}/claim`)).seats;

  /** @type {(id: string) => Promise<State>} */
  claim = (id) => this.request("POST", `${matchPath(id)}/claim`);

  /** @type {() => Promise<Account[]>} */
  onlineBots = () => this.all("/v1/lobby/bots", "accounts");

  /** @type {(id: string) => Promise<MatchRecord>} */
  record = (id) => this.get(`${matchPath(id)}/record`);

  /**
   * @param {string} id
   * @param {number} [after]
   * @returns {Promise<MatchEvent[]>}
   */
  async events(id, after = 0) {
    const page = await this.get(`${matchPath(id)}/events`, { after });
    return page.next === null
      ? page.events
      : [...page.events, ...(await this.events(id, page.next))];
  }

  /**
   * @param {string} game
   * @param {{objective: string} & Record<string, unknown>} position
   * @param {RequestOptions} [options]
   * @returns {Promise<{value: number, choices: {action: import("./types.mjs").Action, value: number}[]}>}
   */
  advice(game, position, options) {
    const path = `/v1/games/${encodeURIComponent(game)}/advice`;
    return this.request("POST", path, { body: position, repeatable: true, ...options });
  }

  /**
   * The choices of the seat to move, which must be yours, in the light of the score.
   * @type {(id: string, options?: RequestOptions) => Promise<Schemas["MatchAdvice"]>}
   */
  matchAdvice = (id, options) => this.request("GET", `${matchPath(id)}/advice`, options);

  /**
   * Checks a game's options, and gives the rules and the scoring that result.
   * @type {(game: string, options?: Options) => Promise<Schemas["Rules"]>}
   */
  rules = (game, options) =>
    this.request("POST", `/v1/games/${encodeURIComponent(game)}/rules`, {
      body: { options },
      repeatable: true,
    });

  /** @type {() => Promise<Schemas["SavedRules"][]>} */
  savedRules = async () => (await this.get("/v1/me/rules")).rules;

  /** @type {(game: string, name: string, options: Options) => Promise<Schemas["SavedRules"]>} */
  saveRules = (game, name, options) =>
    this.request("PUT", "/v1/me/rules", { body: { game, name, options }, repeatable: true });

  /** @type {(id: string) => Promise<null>} */
  deleteRules = (id) => this.request("DELETE", `/v1/me/rules/${encodeURIComponent(id)}`);
}
