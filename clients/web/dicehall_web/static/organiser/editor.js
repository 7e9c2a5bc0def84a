// An organiser's calls to one tournament. Each is followed by a fresh drawing of the console.

/** @import {Entry, Tournament} from "../tournament/event.js" */
/** @import {Children} from "../ui/dom.js" */

import { hall } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { apiPath } from "../tournament/event.js";
import { ask } from "../ui/dialog.js";
import { button, field, input } from "../ui/forms.js";

/** @type {(required?: boolean) => HTMLElement} */
export const reasonField = (required = false) =>
  field(
    required ? "Reason" : "Reason (optional)",
    input("reason", { required, maxlength: 200 }),
    "It goes in the audit log, and players may see it.",
  );

/** A small button that keeps the focus when the console is redrawn. @type {(label: string, key: string, act: () => unknown, look?: string) => HTMLElement} */
export const action = (label, key, act, look = "small") =>
  button(label, act, { class: look, "data-key": `${label} ${key}` });

/**
 * The server shows a claim code once only, so this tab keeps those that it has been given.
 * @type {(event: {id: string}) => Record<string, string>}
 */
export const knownCodes = ({ id }) => tabStorage.get(`claims.${id}`) ?? {};

export class Editor {
  /**
   * @param {Tournament} event
   * @param {() => Promise<void>} refresh
   */
  constructor(event, refresh) {
    this.event = event;
    this.refresh = refresh;
  }

  /** @type {(method: string, path: string, body?: unknown, query?: Record<string, any>) => Promise<any>} */
  call = async (method, path, body, query) => {
    const answer = await hall.request(method, apiPath(this.event, path), { body, query });
    /** @type {Entry[]} */
    const issued = [answer, answer?.entries ?? []].flat().filter((entry) => entry?.claim_code);
    if (issued.length) {
      const codes = Object.fromEntries(issued.map(({ id, claim_code }) => [id, claim_code]));
      tabStorage.set(`claims.${this.event.id}`, { ...knownCodes(this.event), ...codes });
    }
    await this.refresh();
    return answer;
  };

  /**
   * Ask first, and post with the reason given.
   * @param {{title: string, label: string, path: string, body?: object, required?: boolean}} step
   * @param {Children} explanation
   */
  confirm({ title, label, path, body, required }, ...explanation) {
    const post = (/** @type {{reason?: string}} */ { reason }) =>
      this.call("POST", path, { ...body, reason: reason || undefined });
    ask(title, label, post, explanation, reasonField(required));
  }
}
