// Writing to a table's chat. Lines are sent in order, each once, and no typed text is lost.

/** @import {Message} from "../../sdk/types.mjs" */

import { ensureAccount, hall, serverNow } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { fill, h } from "../ui/dom.js";
import { explain } from "../ui/feedback.js";
import { input } from "../ui/forms.js";
import { named } from "../ui/parts.js";

const LONGEST = 500;
const PATIENCE = 600_000;
/** How far this page's idea of the server's time may be out. */
const SKEW = 5000;

/** @typedef {{text: string, since: number}} Unsent */

/** The `since` of each line that is being sent. That goes on after its table has been left. */
const onTheirWay = new Set();

/**
 * @param {string} path of the chat
 * @param {(line: Message) => void} onSent
 */
export function chatForm(path, onSent) {
  const kept = tabStorage.get(path);
  /** Lines that were on their way when the table was last left or reloaded. @type {Unsent[]} */
  let doubtful = kept?.unsent ?? [];
  doubtful = doubtful.filter(({ since }) => !onTheirWay.has(since));
  /** @type {Unsent[]} */
  let unsent = [];
  let sending = Promise.resolve();
  const waiting = h("div", "unsent");
  const problem = h("p", { class: "problem", role: "alert" });
  const box = input("text", {
    value: kept?.draft,
    "aria-label": "Message",
    placeholder: "Say something",
    oninput: changed,
  });

  function changed() {
    // A page that has been left must not overwrite what a later one keeps.
    if (!box.isConnected) return;
    tabStorage.set(path, { draft: box.value, unsent: [...doubtful, ...unsent] });
    fill(
      waiting,
      unsent.map(({ text }) => h("p", "", h("small", "", "Sending… "), named(text))),
    );
  }

  /** @type {(lines: Unsent[], why: string) => void} */
  function giveBack(lines, why) {
    box.value = [...lines.map(({ text }) => text), box.value].join(" ").trim();
    fill(problem, why);
  }

  /** @param {Unsent} line */
  async function send(line) {
    try {
      await ensureAccount();
      // Every attempt carries the same idempotency key.
      const options = { body: { text: line.text }, repeatable: true, patience: PATIENCE };
      onSent(await hall.request("POST", path, options));
    } catch (error) {
      if (unsent.includes(line)) giveBack([line], explain(error));
    }
    onTheirWay.delete(line.since);
    unsent = unsent.filter((other) => other !== line);
    changed();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const line = { text: box.value.trim(), since: serverNow() };
    const over = [...line.text].length - LONGEST;
    fill(problem, over > 0 && `A line may have ${LONGEST} characters. Take out ${over}.`);
    if (!line.text || over > 0) return;
    box.value = "";
    unsent.push(line);
    onTheirWay.add(line.since);
    changed();
    sending = sending.then(() => send(line));
  }

  const submit = h("div", "row submit", h("button", "button primary", "Send"));
  return {
    element: [waiting, h("form", { class: "inline-form", onsubmit }, box, problem, submit)],

    /** A line of the player's own is in the chat, perhaps before its answer. @type {(text: string, at: string) => void} */
    arrived(text, at) {
      const line = [...doubtful, ...unsent].find(
        (other) => other.text === text && Date.parse(at) > other.since - SKEW,
      );
      doubtful = doubtful.filter((other) => other !== line);
      unsent = unsent.filter((other) => other !== line);
      changed();
    },

    /** The whole chat has been read, so the doubtful lines that it lacks were never sent. */
    recover() {
      if (doubtful.length) giveBack(doubtful.splice(0), "This had not been sent yet.");
      changed();
    },
  };
}
