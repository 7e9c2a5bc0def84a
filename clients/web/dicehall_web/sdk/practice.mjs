/** @import {Api, RequestOptions} from "./api.mjs" */
/** @import {Action, Schemas, State} from "./types.mjs" */

/** @typedef {Pick<Schemas["PracticePosition"], "match" | "seq">} Place */

/** @param {Place} place */
const path = ({ match, seq }) => `/v1/me/practice/${encodeURIComponent(match)}/${seq}`;

/** Practice at your own mistakes, and the trends in your play, as `hall.practice`. */
export class PracticeCalls {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /**
   * Reviews one match, or a few more of your latest. Repeat it while some are `waiting`.
   * @type {(which?: {game?: string, match?: string}, options?: RequestOptions) => Promise<Schemas["ReviewProgress"]>}
   */
  review = (which, options) =>
    this.#api.request("POST", "/v1/me/reviews", { body: which, repeatable: true, ...options });

  /** @type {(game: string) => Promise<Schemas["Trends"]>} */
  trends = (game) => this.#api.get(`/v1/me/trends/${encodeURIComponent(game)}`);

  /**
   * The positions that are due, or all those of one match.
   * @type {(which?: {game?: string, match?: string, limit?: number}) => Promise<Schemas["PracticePositions"]>}
   */
  positions = (which) => this.#api.get("/v1/me/practice", which);

  /** @type {(place: Place) => Promise<{position: Schemas["PracticePosition"], state: State}>} */
  position = (place) => this.#api.get(path(place));

  /** @type {(place: Place, action: Action, options?: RequestOptions) => Promise<Schemas["PracticeVerdict"]>} */
  answer = (place, action, options) =>
    this.#api.request("POST", path(place), { body: { action }, repeatable: true, ...options });
}
