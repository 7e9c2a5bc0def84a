/** @import {Api} from "./api.mjs" */
/** @import {Schemas} from "./types.mjs" */

/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {Schemas["Entry"]} Entry */
/** @typedef {Schemas["Pairing"]} Pairing */
/** @typedef {Schemas["Cut"]} Cut */
/** @typedef {{groups: string[][], warnings: string[]}} Apart */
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

  /** Add the entries of a CSV file or a workbook. @type {(id: string, file: Blob | Uint8Array, options?: {dryRun?: boolean, nameColumn?: string, ratingColumn?: string}) => Promise<Schemas["Imported"]>} */
  importEntries = (id, file, { dryRun, nameColumn, ratingColumn } = {}) =>
    this.#send("POST", path(id, "entries", "import"), file, {
      dry_run: dryRun,
      name_column: nameColumn,
      rating_column: ratingColumn,
    });

  /** @type {(id: string, entry: string) => Promise<null>} */
  withdraw = (id, entry) => this.#send("DELETE", path(id, "entries", entry));

  /** @type {(id: string, entry: string) => Promise<Entry>} */
  checkIn = (id, entry) => this.#send("PUT", path(id, "entries", entry, "check-in"));

  /** In an arena, stop being paired. @type {(id: string, entry: string) => Promise<Entry>} */
  pauseEntry = (id, entry) => this.#send("PUT", path(id, "entries", entry, "pause"), {});

  /** @type {(id: string, entry: string) => Promise<Entry>} */
  resumeEntry = (id, entry) => this.#send("DELETE", path(id, "entries", entry, "pause"));

  /** @type {(id: string, filter?: {round?: number, stage?: number, status?: string, entry?: string}) => Promise<Pairing[]>} */
  pairings = (id, filter) => this.#api.all(path(id, "pairings"), "pairings", filter);

  /** @type {(id: string, pairing: string) => Promise<Pairing>} */
  pairing = (id, pairing) => this.#api.get(path(id, "pairings", pairing));

  /** @type {(id: string, pairing: string, result: Scores & {reason?: string}, options?: {dryRun?: boolean}) => Promise<Pairing>} */
  setResult = (id, pairing, result, { dryRun } = {}) =>
    this.#send("PUT", path(id, "pairings", pairing, "result"), result, { dry_run: dryRun });

  /** Back to unplayed. @type {(id: string, pairing: string, reason?: string) => Promise<Pairing>} */
  clearResult = (id, pairing, reason) =>
    this.#send("DELETE", path(id, "pairings", pairing, "result"), undefined, { reason });

  /** A player's word on a result. It stands once another reports the same. @type {(id: string, pairing: string, scores: Scores) => Promise<Pairing>} */
  report = (id, pairing, scores) =>
    this.#send("PUT", path(id, "pairings", pairing, "report"), scores);

  /** @type {(id: string, pairing: string) => Promise<Pairing>} */
  takeBackReport = (id, pairing) => this.#send("DELETE", path(id, "pairings", pairing, "report"));

  /** @type {(id: string, pairing: string, reason?: string) => Promise<Pairing>} */
  postpone = (id, pairing, reason) =>
    this.#send("PUT", path(id, "pairings", pairing, "postponement"), { reason });

  /** @type {(id: string, pairing: string) => Promise<Pairing>} */
  endPostponement = (id, pairing) =>
    this.#send("DELETE", path(id, "pairings", pairing, "postponement"));

  /** @type {(id: string, one: string, other: string, reason?: string) => Promise<{pairings: Pairing[], warnings: string[]}>} */
  swap = (id, one, other, reason) =>
    this.#send("POST", path(id, "swap"), { entries: [one, other], reason });

  /** @type {(id: string) => Promise<Apart>} */
  apart = (id) => this.#api.get(path(id, "apart"));

  /** The groups replace all that were there. @type {(id: string, groups: string[][]) => Promise<Apart>} */
  keepApart = (id, groups) => this.#send("PUT", path(id, "apart"), { groups });

  /** The cut into `stage`; by default the next, or else the last. @type {(id: string, stage?: number) => Promise<Cut>} */
  cut = (id, stage) => this.#api.get(path(id, "cut"), { stage });

  /** Choose who goes on, in seed order. `advance` then makes the cut. @type {(id: string, entries: string[], reason?: string) => Promise<Cut>} */
  setCut = (id, entries, reason) => this.#send("PUT", path(id, "cut"), { entries, reason });

  /** `by` is the first reserve unless given. @type {(id: string, entry: string, by?: string, reason?: string) => Promise<Cut>} */
  replaceQualifier = (id, entry, by, reason) =>
    this.#send("POST", path(id, "cut", "replace"), { entry, by, reason });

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
