/** @import {Api} from "./api.mjs" */
/** @import {Schemas} from "./types.mjs" */

/** The inbox, Web Push and the hall's public results. */
export class NoticeCalls {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /** @type {(query?: {limit?: number, cursor?: string}) => Promise<Schemas["Inbox"]>} */
  inbox = (query) => this.#api.get("/v1/me/inbox", query);

  /** At most 100 at a time. @type {(notice_ids: number[]) => Promise<null>} */
  markRead = (notice_ids) =>
    this.#api.request("POST", "/v1/me/inbox/read", { body: { notice_ids }, repeatable: true });

  /** @type {() => Promise<Schemas["PushSettings"]>} */
  pushSettings = () => this.#api.get("/v1/me/push");

  /** @type {(kind: string, on: boolean) => Promise<null>} */
  switchPush = (kind, on) => this.#put(`kinds/${encodeURIComponent(kind)}`, { on });

  /**
   * Takes what a browser's `PushSubscription.toJSON()` gives.
   * @type {(subscription: {endpoint?: string, keys?: object}) => Promise<Schemas["PushSubscription"]>}
   */
  subscribePush = ({ endpoint, keys }) => this.#put("subscriptions", { endpoint, keys });

  /** @type {(id: string) => Promise<null>} */
  unsubscribePush = (id) =>
    this.#api.request("DELETE", `/v1/me/push/subscriptions/${encodeURIComponent(id)}`);

  /**
   * The latest first. Watch the topic "results" for the next, which come as "result".
   * @type {(query?: {game?: string, limit?: number, cursor?: string}) => Promise<Schemas["PublicResults"]>}
   */
  results = (query) => this.#api.get("/v1/results", query);

  /** @param {"me" | "hall" | {tournament: string}} [of] */
  webhooks(of = "me") {
    if (of === "me") return new WebhookCalls(this.#api, "/v1/me/webhooks");
    if (of === "hall") return new WebhookCalls(this.#api, "/v1/webhooks");
    const path = `/v1/tournaments/${encodeURIComponent(of.tournament)}/webhooks`;
    return new WebhookCalls(this.#api, path);
  }

  /** @param {string} path @param {object} body */
  #put(path, body) {
    return this.#api.request("PUT", `/v1/me/push/${path}`, { body, repeatable: true });
  }
}

/** The webhooks of an account, of a tournament or of the hall. */
export class WebhookCalls {
  #api;
  #path;

  /** @param {Api} api @param {string} path */
  constructor(api, path) {
    this.#api = api;
    this.#path = path;
  }

  /** @type {() => Promise<Schemas["Webhook"][]>} */
  all = async () => (await this.#api.get(this.#path)).webhooks;

  /** @type {(url: string, format?: "json" | "text") => Promise<Schemas["IssuedWebhook"]>} */
  create = (url, format) =>
    this.#api.request("POST", this.#path, { body: { url, format }, repeatable: true });

  /** It is also switched on, if it was off. @type {(id: string) => Promise<Schemas["Webhook"]>} */
  test = (id) =>
    this.#api.request("POST", `${this.#path}/${encodeURIComponent(id)}/test`, { repeatable: true });

  /** @type {(id: string) => Promise<null>} */
  delete = (id) => this.#api.request("DELETE", `${this.#path}/${encodeURIComponent(id)}`);
}
