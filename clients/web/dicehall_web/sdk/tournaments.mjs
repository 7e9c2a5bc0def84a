/** @import {Api} from "./api.mjs" */
/** @import {Schemas} from "./types.mjs" */

/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {Schemas["Entry"]} Entry */
/** @typedef {Schemas["Pairing"]} Pairing */
/** Winners and forfeits are entry ids, and so are the keys of the totals. @typedef {{winners?: string[], forfeits?: string[], totals?: Record<string, number>}} Scores */

/** @param {(string | number)[]} parts */
const path = (...parts) => ["/v1/tournaments", ...parts.map(encodeURIComponent)].join("/");

/** The tournament calls, as `hall.tournaments`. `id` is always the tournament's. Lists come whole. */
export class TournamentCalls {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /** @type {(settings: {name: string, game: string, format: string} & Record<string, unknown>) => Promise<Tournament>} */
  create = (settings) => this.#api.request("POST", path(), { body: settings, repeatable: true });

  /** @type {(id: string) => Promise<Tournament>} */
  get = (id) => this.#api.get(path(id));

  /** @type {(id: string, settings: Record<string, unknown>) => Promise<Tournament>} */
  update = (id, settings) => this.#send("PATCH", path(id), settings);

  /** @type {(id: string) => Promise<Schemas["MyPart"]>} */
  myPart = (id) => this.#api.get(path(id, "me"));

  /** @type {(id: string) => Promise<Tournament>} */
  start = (id) => this.#send("POST", path(id, "start"));

  /** Begin what follows `round`. Naming the round keeps a repeat from skipping one. @type {(id: string, round?: number) => Promise<Tournament>} */
  advance = (id, round) => this.#send("POST", path(id, "advance"), { round });

  /** @type {(id: string, round?: number, reason?: string) => Promise<Tournament>} */
  undo = (id, round, reason) => this.#send("POST", path(id, "undo"), { round, reason });

  /** @type {(id: string, reason?: string) => Promise<Tournament>} */
  pause = (id, reason) => this.#send("POST", path(id, "pause"), { reason });

  /** @type {(id: string) => Promise<Tournament>} */
  resume = (id) => this.#send("POST", path(id, "resume"));

  /** @type {(id: string, reason?: string) => Promise<Tournament>} */
  cancel = (id, reason) => this.#send("POST", path(id, "cancel"), { reason });

  /** @type {(id: string) => Promise<Entry[]>} */
  entries = (id) => this.#api.all(path(id, "entries"), "entries");

  /** Enter yourself, or come back after withdrawing. @type {(id: string) => Promise<Entry>} */
  enter = (id) => this.#api.request("POST", path(id, "entries"), { repeatable: true });

  /** @type {(id: string, entry: {name?: string, bot?: string, rating?: number, seed?: number}) => Promise<Schemas["IssuedEntry"]>} */
  add = (id, entry) =>
    this.#api.request("POST", path(id, "entries"), { body: entry, repeatable: true });

  /** @type {(id: string, entry: string) => Promise<null>} */
  withdraw = (id, entry) => this.#send("DELETE", path(id, "entries", entry));

  /** @type {(id: string, entry: string) => Promise<Entry>} */
  checkIn = (id, entry) => this.#send("PUT", path(id, "entries", entry, "check-in"));

  /** @type {(id: string, filter?: {round?: number, stage?: number, status?: string, entry?: string}) => Promise<Pairing[]>} */
  pairings = (id, filter) => this.#api.all(path(id, "pairings"), "pairings", filter);

  /** @type {(id: string, pairing: string) => Promise<Pairing>} */
  pairing = (id, pairing) => this.#api.get(path(id, "pairings", pairing));

  /** @type {(id: string, pairing: string, result: Scores & {reason?: string}, options?: {dryRun?: boolean}) => Promise<Pairing>} */
  setResult = (id, pairing, result, { dryRun } = {}) =>
    this.#send("PUT", path(id, "pairings", pairing, "result"), result, { dry_run: dryRun });

  /** Of the whole event, or of one stage. @type {(id: string, stage?: number) => Promise<Schemas["Standing"][]>} */
  standings = (id, stage) => this.#api.all(path(id, "standings"), "standings", { stage });

  /** @type {(id: string, stage?: number) => Promise<Schemas["CrosstableRow"][]>} */
  crosstable = (id, stage) => this.#api.all(path(id, "crosstable"), "crosstable", { stage });

  /** @type {(id: string, stage?: number) => Promise<Schemas["BracketSlot"][]>} */
  bracket = async (id, stage) => (await this.#api.get(path(id, "bracket"), { stage })).slots;

  /**
   * @param {string} method
   * @param {string} to
   * @param {object} [body]
   * @param {import("./api.mjs").RequestOptions["query"]} [query]
   */
  #send(method, to, body, query) {
    return this.#api.request(method, to, { body, query });
  }
}
