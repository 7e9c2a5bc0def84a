/** @import {Api} from "./api.mjs" */

/** @param {string[]} parts */
const path = (...parts) => `/v1/moderation/${parts.map(encodeURIComponent).join("/")}`;

/**
 * Reporting to a hall's moderators, and their work. All but `standing` and `report` need a
 * moderator's login. A `reason` goes into the log.
 */
export class ModerationCalls {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /** @returns {Promise<{moderator: boolean, muted_until: string | null, confined: boolean}>} */
  standing() {
    return this.#api.get("/v1/me/standing");
  }

  /** @param {{kind: string, subject: string, match?: string, reason?: string}} body */
  report(body) {
    return this.#api.request("POST", "/v1/reports", { body, repeatable: true });
  }

  /** A page of open reports. @param {string} [cursor] */
  reports(cursor) {
    return this.#api.get(path("reports"), { cursor });
  }

  /** @param {string} report */
  dismiss(report) {
    return this.#api.request("DELETE", path("reports", report));
  }

  /** @param {string} match @param {string} line @param {string} [reason] */
  deleteLine(match, line, reason) {
    return this.#send("POST", path("matches", match, "chat", line, "removal"), { reason });
  }

  /** @param {string} tournament @param {string} [reason] */
  removeEvent(tournament, reason) {
    return this.#send("POST", path("tournaments", tournament, "removal"), { reason });
  }

  /** @param {string} id */
  account(id) {
    return this.#api.get(path("accounts", id));
  }

  /** @param {string} id @param {number} seconds 0 lifts it @param {string} [reason] */
  mute(id, seconds, reason) {
    return this.#send("PUT", path("accounts", id, "mute"), { seconds, reason });
  }

  /** @param {string} id @param {string} [name] made up if left out @param {string} [reason] */
  rename(id, name, reason) {
    return this.#send("PUT", path("accounts", id, "name"), { name, reason });
  }

  /** @param {string} id @param {string} [reason] */
  ban(id, reason) {
    return this.#send("PUT", path("accounts", id, "ban"), { banned: true, reason });
  }

  /** @param {string} id @param {string} [reason] */
  unban(id, reason) {
    return this.#send("PUT", path("accounts", id, "ban"), { banned: false, reason });
  }

  /** @param {string} id @param {string} [reason] */
  resetLink(id, reason) {
    return this.#send("POST", path("accounts", id, "reset-link"), { reason });
  }

  /** Undo the account's rated matches. @param {string} id @param {string} [reason] */
  strike(id, reason) {
    return this.#send("POST", path("accounts", id, "strike"), { reason });
  }

  /** A page of the log. @param {string} [cursor] */
  log(cursor) {
    return this.#api.get(path("log"), { cursor });
  }

  /** Make a link with which to register. @param {{uses?: number, days?: number}} [limits] */
  invite(limits = {}) {
    return this.#send("POST", path("invitations"), limits);
  }

  invitations() {
    return this.#api.get(path("invitations"));
  }

  /** @param {string} invitation */
  revokeInvitation(invitation) {
    return this.#api.request("DELETE", path("invitations", invitation));
  }

  /** @param {string} method @param {string} address @param {object} body */
  #send(method, address, body) {
    return this.#api.request(method, address, { body });
  }
}
