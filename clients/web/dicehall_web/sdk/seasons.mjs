/** @import {Api} from "./api.mjs" */
/** @import {Schemas} from "./types.mjs" */

/** @typedef {Schemas["Season"]} Season */
/** @typedef {Schemas["SeasonMember"]} Member */

/** @param {string[]} parts */
const path = (...parts) => ["/v1/seasons", ...parts.map(encodeURIComponent)].join("/");

/** The season calls, as `hall.seasons`. `id` is always the season's. Lists come whole. */
export class SeasonCalls {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /** @type {(settings: {name: string} & Record<string, unknown>) => Promise<Season>} */
  create = (settings) => this.#api.request("POST", path(), { body: settings, repeatable: true });

  /** @type {() => Promise<Season[]>} */
  public = () => this.#api.all(path(), "seasons");

  /** Those that you organise or play in. @type {() => Promise<Season[]>} */
  mine = () => this.#api.all("/v1/me/seasons", "seasons");

  /** @type {(id: string) => Promise<Season>} */
  get = (id) => this.#api.get(path(id));

  /** @type {(id: string, settings: Record<string, unknown>) => Promise<Season>} */
  update = (id, settings) => this.#api.request("PATCH", path(id), { body: settings });

  /** Its tournaments stay. @type {(id: string) => Promise<null>} */
  delete = (id) => this.#api.request("DELETE", path(id));

  /** @type {(id: string) => Promise<Schemas["SeasonStanding"][]>} */
  standings = (id) => this.#api.all(path(id, "standings"), "standings");

  /** The table as a CSV file. @type {(id: string, delimiter?: string) => Promise<Blob>} */
  export = (id, delimiter) => this.#api.get(path(id, "standings"), { format: "csv", delimiter });

  /** @type {(id: string) => Promise<Schemas["SeasonEvent"][]>} */
  events = async (id) => (await this.#api.get(path(id, "events"))).events;

  /** Add a `tournament`, make one with `settings`, or make one like the latest. @type {(id: string, event?: {tournament?: string, settings?: Record<string, unknown>, name?: string}) => Promise<Schemas["AddedSeasonEvent"]>} */
  addEvent = (id, event) =>
    this.#api.request("POST", path(id, "events"), { body: event, repeatable: true });

  /** @type {(id: string, tournament: string) => Promise<null>} */
  removeEvent = (id, tournament) => this.#api.request("DELETE", path(id, "events", tournament));

  /** @type {(id: string) => Promise<Member[]>} */
  members = (id) => this.#api.all(path(id, "members"), "members");

  /** @type {(id: string, member: {name: string, rating?: number}) => Promise<Member>} */
  addMember = (id, member) =>
    this.#api.request("POST", path(id, "members"), { body: member, repeatable: true });

  /** Add those on an entry list who are not members yet. @type {(id: string, file: Blob | Uint8Array) => Promise<Schemas["ImportedMembers"]>} */
  importMembers = (id, file) =>
    this.#api.request("POST", path(id, "members", "import"), { body: file });

  /** @type {(id: string, member: string, changes: {name?: string, rating?: number | null, active?: boolean}) => Promise<Member>} */
  updateMember = (id, member, changes) =>
    this.#api.request("PATCH", path(id, "members", member), { body: changes });

  /** Leave a member out of new events. Their results stay. @type {(id: string, member: string) => Promise<null>} */
  removeMember = (id, member) => this.#api.request("DELETE", path(id, "members", member));

  /** Give a member's results to another who is the same person. @type {(id: string, member: string, into: string) => Promise<null>} */
  mergeMembers = (id, member, into) =>
    this.#api.request("POST", path(id, "members", member, "merge"), { body: { into } });
}
