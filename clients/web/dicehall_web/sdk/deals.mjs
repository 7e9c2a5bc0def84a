/** @import {Api} from "./api.mjs" */
/** @import {Options, Schemas, State} from "./types.mjs" */

/** @typedef {{limit?: number, cursor?: string | null}} Paging */

/** @param {string} id */
const dealPath = (id) => `/v1/deals/${encodeURIComponent(id)}`;

/** Deals: the same dice for everyone. */
export class DealCalls {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /** @type {(path: string, body?: object) => Promise<any>} */
  #post = (path, body) => this.#api.request("POST", path, { body, repeatable: true });

  /** @type {(deal: {game: string, options?: Options, closes_in_seconds?: number}) => Promise<Schemas["Deal"]>} */
  create = (deal) => this.#post("/v1/deals", deal);

  /** @type {() => Promise<Schemas["DailyDeal"][]>} */
  daily = async () => (await this.#api.get("/v1/deals/daily")).deals;

  /** @type {(paging?: Paging) => Promise<Schemas["Deals"]>} */
  mine = (paging) => this.#api.get("/v1/me/deals", paging);

  /** @type {(tournament: string) => Promise<Schemas["Deal"][]>} */
  ofTournament = (tournament) =>
    this.#api.all(`/v1/tournaments/${encodeURIComponent(tournament)}/deals`, "deals");

  /** @type {(id: string) => Promise<Schemas["Deal"]>} */
  get = (id) => this.#api.get(dealPath(id));

  /** Your one match on the deal's dice, which is started if need be. @type {(id: string) => Promise<State>} */
  attempt = (id) => this.#post(`${dealPath(id)}/attempts`);

  /** @type {(id: string) => Promise<Schemas["Deal"]>} */
  close = (id) => this.#post(`${dealPath(id)}/close`);

  /** @type {(id: string, paging?: Paging) => Promise<Schemas["DealResults"]>} */
  results = (id, paging) => this.#api.get(`${dealPath(id)}/results`, paging);

  /** Two attempts, by their matches' ids. @type {(id: string, first: string, second: string) => Promise<Schemas["Comparison"]>} */
  compare = (id, first, second) => this.#api.get(`${dealPath(id)}/comparison`, { first, second });
}
