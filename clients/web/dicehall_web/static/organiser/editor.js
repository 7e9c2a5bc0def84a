// An organiser's calls to one tournament. Each is followed by a fresh drawing of the console.

/** @import {Entry, Tournament} from "../tournament/event.js" */
/** @import {Children} from "../ui/dom.js" */

import { hall } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { apiPath } from "../tournament/event.js";
import { reasonField } from "../tournament/result-form.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";

/** A small button that keeps the focus when the console is redrawn. @type {(label: string, key: string, act: () => unknown, look?: string) => HTMLElement} */
export const action = (label, key, act, look = "small") =>
  button(label, act, { class: look, "data-key": `${label} ${key}` });

/** A dialog of buttons, which closes when one is pressed. @type {(title: string, choices: [label: string, offered: unknown, act: () => unknown][]) => void} */
export function menu(title, choices) {
  const buttons = choices.map(
    ([label, offered, act]) => Boolean(offered) && button(label, () => (box.close(), act())),
  );
  const box = dialog(title, h("div", "fields", buttons));
}

/** @type {(event: {id: string}) => Record<string, {code: string, link: string}>} */
const keptLinks = ({ id }) => tabStorage.get(`links.${id}`) ?? {};

/**
 * The server shows a claim code once only, so this tab keeps those that it has been given.
 * @type {(event: {id: string}, entries: Entry[]) => Map<string, string>} by entry, those that still work
 */
export function knownCodes(event, entries) {
  const kept = keptLinks(event);
  const working = entries.filter(({ id, link_id }) => id in kept && kept[id].link === link_id);
  return new Map(working.map(({ id }) => [id, kept[id].code]));
}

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
      const codes = Object.fromEntries(
        issued.map(({ id, claim_code, link_id }) => [id, { code: claim_code, link: link_id }]),
      );
      tabStorage.set(`links.${this.event.id}`, { ...keptLinks(this.event), ...codes });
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
