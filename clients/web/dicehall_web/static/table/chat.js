/** @import {Message, State} from "../../sdk/types.mjs" */

import { reportButton } from "../moderation/report.js";
import { account, hall, keepFresh, onMessage, seatOf } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { card, named, playerLink } from "../ui/parts.js";
import { chatForm } from "./chat-form.js";

/** Who can read what this viewer writes. @param {State} state */
function audience(state) {
  if (state.visibility === "private") return "Only the players can read this chat.";
  if (seatOf(state) >= 0 || state.result) return "Anyone who opens this table can read its chat.";
  return "Other spectators can read what you write now. The players, and anyone who opens this table, can read it once the match ends.";
}

/** Whether there is anyone to talk to. @type {(state: State, spectators: number) => boolean} */
function hasCompany(state, spectators) {
  const people = state.seats.filter(({ kind }) => kind === "person");
  return people.length > 1 || (!state.result && (spectators > 0 || seatOf(state) < 0));
}

/**
 * A table's chat. It is hidden until there is someone to talk to, or something to read.
 * @param {string} match
 * @param {AbortSignal} signal
 * @param {(unread: number) => void} onUnread how many lines have come while it was out of view
 */
export function chatBox(match, signal, onUnread) {
  const path = `/v1/matches/${match}/chat`;
  const lines = h("div", { class: "lines", role: "log", "aria-label": "Chat", tabindex: 0 });
  const readers = h("small");
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();
  let inView = false;
  let unread = 0;

  /** @param {Message} message */
  const add = ({ chat_id, name, account_id, seat, text, at }) => {
    if (shown.has(chat_id)) return;
    const speaker = h(
      "strong",
      "",
      playerLink(name ?? "Deleted account", account_id),
      seat === null && " (watching)",
    );
    const mine = account_id === account?.id;
    const report = !mine && reportButton({ kind: "chat", subject: chat_id, match });
    const line = h("p", { "data-at": at }, report, speaker, " ", named(text));
    // Spectators' lines reach the players only at the end, and belong in between.
    const later = [...lines.children].find((other) => String(other.getAttribute("data-at")) > at);
    lines.insertBefore(line, later ?? null);
    shown.set(chat_id, line);
    lines.scrollTop = lines.scrollHeight;
    element.hidden = false;
    if (mine) form.arrived(text, at);
  };

  const form = chatForm(path, add);
  const element = card("Chat", lines, form.element, readers);
  element.classList.add("chat");
  element.hidden = true;

  const refresh = keepFresh(signal, [], async () => {
    (await hall.all(path, "messages")).forEach(add);
    form.recover();
  });
  refresh();
  onMessage(signal, "chat", (message) => {
    if (message.match !== match) return;
    add(message);
    if (message.account_id !== account?.id && !inView) onUnread(++unread);
  });
  onMessage(signal, "chat_removed", ({ chat_id }) => shown.get(chat_id)?.remove());
  const watcher = new IntersectionObserver(
    (changes) => {
      inView = changes.at(-1)?.isIntersecting ?? false;
      if (inView) onUnread((unread = 0));
    },
    { threshold: 0.9 },
  );
  watcher.observe(lines);
  signal.addEventListener("abort", () => watcher.disconnect());

  return {
    element,
    refresh,
    /** @type {(state: State, spectators: number) => void} */
    draw(state, spectators) {
      fill(readers, audience(state));
      if (hasCompany(state, spectators)) element.hidden = false;
    },
    open() {
      element.scrollIntoView({ block: "nearest" });
      lines.focus({ preventScroll: true });
    },
  };
}
