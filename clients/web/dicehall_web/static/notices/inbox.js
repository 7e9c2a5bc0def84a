// The inbox: every notice of the last 30 days.

/** @import {Notice} from "./unread.js" */

import { account, hall, keepFresh } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { badge, empty, heading, item, linkButton, list, paged } from "../ui/parts.js";
import { moment } from "../ui/words.js";
import { markRead } from "./unread.js";

const NOTHING = "Nothing yet. Your turns, invitations and results will be listed here.";

/** @type {import("../shell/router.js").Page} */
export default async function inboxPage({ signal, title }) {
  title("Inbox");
  const body = h("div", "card", empty(NOTHING));
  /** What was unread on arrival keeps its mark until the player leaves. */
  const fresh = new Set();

  /** @param {string} [cursor] */
  async function load(cursor) {
    const page = await hall.notices.inbox({ cursor });
    const unread = page.notices.filter(({ is_read }) => !is_read);
    for (const { notice_id } of unread) fresh.add(notice_id);
    if (!document.hidden && !signal.aborted) markRead(unread);
    return page;
  }

  /** @param {Notice} notice */
  const line = ({ notice_id, text, link, at }) =>
    item(
      h("a", { href: link, "data-key": `notice${notice_id}` }, text),
      moment(at),
      fresh.has(notice_id) && badge("New", "gold"),
    );

  const lines = (/** @type {Notice[]} */ notices) => list(notices.map(line), NOTHING);
  const draw = async () => fill(body, await paged(load, "notices", lines));
  if (account) {
    await draw();
    const redraw = keepFresh(signal, ["notice"], draw);
    document.addEventListener("visibilitychange", () => document.hidden || redraw(), { signal });
  }
  const actions = [
    linkButton("/results", "Recent results", "small"),
    linkButton("/inbox/settings", "Push and webhooks", "small"),
  ];
  return h("div", "page inbox", heading("Inbox", "Notices are kept for 30 days.", actions), body);
}
