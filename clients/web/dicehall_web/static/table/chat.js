/** @import {Message} from "../../sdk/types.mjs" */

import { account, ensureAccount, hall, onMessage, keepFresh } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { form, input } from "../ui/forms.js";
import { card, named, playerLink } from "../ui/parts.js";

/**
 * @param {string} match
 * @param {AbortSignal} signal
 * @param {(message: Message) => void} onHeard someone else has just spoken
 */
export function chatBox(match, signal, onHeard) {
  const path = `/v1/matches/${match}/chat`;
  const lines = h("div", { class: "lines", role: "log", "aria-label": "Chat", tabindex: 0 });
  /** @type {Set<string>} */
  const shown = new Set();

  /** @param {Message} message */
  const add = ({ chat_id, name, account_id, seat, text, at }) => {
    if (shown.has(chat_id)) return;
    const speaker = h(
      "strong",
      "",
      playerLink(name ?? "Unnamed player", account_id),
      seat === null && " (watching)",
    );
    const line = h("p", { "data-at": at }, speaker, " ", named(text));
    // Spectators' lines reach the players only at the end, and belong in between.
    const later = [...lines.children].find((other) => String(other.getAttribute("data-at")) > at);
    lines.insertBefore(line, later ?? null);
    shown.add(chat_id);
    lines.scrollTop = lines.scrollHeight;
  };

  const refresh = keepFresh(signal, [], async () =>
    (await hall.all(path, "messages")).forEach(add),
  );
  refresh();
  onMessage(signal, "chat", (message) => {
    if (message.match !== match) return;
    add(message);
    if (message.account_id !== account?.id) onHeard(message);
  });

  const box = input("text", {
    required: true,
    maxlength: 500,
    "aria-label": "Message",
    placeholder: "Say something",
  });
  const say = form(
    "Send",
    async ({ text }) => {
      await ensureAccount();
      add(await hall.request("POST", path, { body: { text } }));
      box.value = "";
    },
    box,
  );
  say.className = "inline-form";
  return { element: card("Chat", lines, say), refresh };
}
