// What has not been read: counted on the bell and in the tab's title, and read by going to its page.

/** @import {Schemas} from "../../sdk/types.mjs" */

import { account, hall, keepFresh, session } from "../shell/session.js";
import { hallPath } from "../ui/address.js";
import { fill, h, set, svg } from "../ui/dom.js";

/** @typedef {Schemas["InboxNotice"]} Notice */

/** As many as the server counts. */
const COUNTED = 100;
const BELL = "M4 18h16c-2-2-2-4-2-8a6 6 0 0 0-12 0c0 4 0 6-2 8zM10 21h4";

/** Newest first. @type {Notice[]} */
export let unread = [];

/** Fires "change" when `unread` may have. */
export const inbox = new EventTarget();

const count = h("span", "count");
export const bell = h(
  "a",
  { href: "/inbox", class: "bell", hidden: true },
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: BELL }),
  ),
  count,
);

const tabs = new BroadcastChannel("dicehall.inbox");

/** Marked by this tab, so that a list which was on its way meanwhile cannot bring them back. */
const marked = new Set();

/** @param {Notice[]} notices */
export async function markRead(notices) {
  const ids = notices.map(({ notice_id }) => notice_id).slice(0, COUNTED);
  if (!ids.length) return;
  for (const id of ids) marked.add(id);
  keep(unread);
  try {
    await hall.notices.markRead(ids);
    tabs.postMessage(null);
  } catch {
    for (const id of ids) marked.delete(id); // they come back with the next list
  }
}

/** @param {Notice[]} notices */
function keep(notices) {
  unread = notices.filter(({ is_read, notice_id }) => !is_read && !marked.has(notice_id));
  const here = unread.filter(({ link }) => link === hallPath() && link !== "/");
  if (here.length && !document.hidden) return void markRead(here);
  draw();
  inbox.dispatchEvent(new Event("change"));
}

const shortCount = () => (unread.length < COUNTED ? String(unread.length) : `${COUNTED - 1}+`);

function draw() {
  const label = unread.length ? `Inbox, ${shortCount()} unread` : "Inbox";
  set(bell, { hidden: !account, "aria-label": label });
  fill(count, unread.length ? shortCount() : null);
  drawTitle();
  navigator.setAppBadge?.(unread.length).catch(() => {});
}

let pageTitle = "";
let written = "";

/** Pages set the title without knowing of the count, so it is put back after each does. */
function drawTitle() {
  if (document.title !== written) pageTitle = document.title;
  written = unread.length ? `(${shortCount()}) ${pageTitle}` : pageTitle;
  if (document.title !== written) document.title = written;
}

/** @param {HTMLElement} main whose content changes with the address */
export function followInbox(main) {
  const refresh = keepFresh(new AbortController().signal, ["notice"], async () => {
    const asking = account?.id;
    const notices = asking ? (await hall.notices.inbox({ limit: COUNTED })).notices : [];
    if (asking === account?.id) keep(notices);
  });
  session.addEventListener("change", () => {
    keep([]);
    refresh();
  });
  tabs.addEventListener("message", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  new MutationObserver(() => keep(unread)).observe(main, { childList: true });
  new MutationObserver(drawTitle).observe(document.head, { childList: true, subtree: true });
  draw();
}
