// What a moderator can do. Each act is asked about first, with room for a reason.

/** @import {Children} from "../ui/dom.js" */
/** @import {Values} from "../ui/forms.js" */

import { hall } from "../shell/session.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, input, select } from "../ui/forms.js";
import { named } from "../ui/parts.js";
import { copyable } from "../ui/share.js";
import { duration } from "../ui/words.js";

const MUTES = [3600, 86_400, 7 * 86_400, 30 * 86_400, 365 * 86_400];

/** @typedef {() => unknown} Done */

/**
 * @param {string} label
 * @param {Children} effect what it will do
 * @param {(reason: string | undefined, values: Values) => Promise<unknown>} act
 * @param {Done} done
 * @param {() => Children} [fields]
 */
function actButton(label, effect, act, done, fields = () => []) {
  const goAhead = async (/** @type {Values} */ values) => {
    await act(values.reason.trim() || undefined, values);
    toast("Done, and logged.");
    await done();
  };
  const reason = () =>
    field(
      "Reason (optional)",
      input("reason", { maxlength: 500 }),
      "For the log. The player can read it in their export.",
    );
  const confirm = () => ask(`${label}?`, label, goAhead, h("p", "", effect), fields(), reason());
  return button(label, confirm, "small");
}

/** @type {(match: string, line: string, done: Done) => HTMLElement} */
export const deleteLineButton = (match, line, done) =>
  actButton(
    "Delete the line",
    ["It goes from the table, for everyone. The log keeps a copy."],
    (reason) => hall.moderation.deleteLine(match, line, reason),
    done,
  );

/** @type {(tournament: string, done: Done) => HTMLElement} */
export const removeEventButton = (tournament, done) =>
  actButton(
    "Remove the event",
    ["It is cancelled and hidden, and its name and description are erased. This cannot be undone."],
    (reason) => hall.moderation.removeEvent(tournament, reason),
    done,
  );

/** @type {(id: string, name: string, done: Done) => HTMLElement} */
export const renameButton = (id, name, done) =>
  actButton(
    "Rename",
    [named(name), " gets another name, and cannot take this one back."],
    (reason, values) => hall.moderation.rename(id, values.name.trim() || undefined, reason),
    done,
    () => [
      field("New name", input("name", { maxlength: 40 }), "Leave it empty for a made-up one."),
    ],
  );

/** @type {(id: string, name: string, done: Done) => HTMLElement} */
export const muteButton = (id, name, done) =>
  actButton(
    "Mute",
    [named(name), " can play on, but cannot chat or change name."],
    (reason, { seconds }) => hall.moderation.mute(id, Number(seconds), reason),
    done,
    () => [
      field(
        "For",
        select(
          "seconds",
          MUTES.map((seconds) => [seconds, duration(seconds)]),
          86_400,
        ),
      ),
    ],
  );

/** @type {(id: string, name: string) => HTMLElement} */
function resetLinkButton(id, name) {
  const issue = async (/** @type {string | undefined} */ reason) => {
    const { url } = await hall.moderation.resetLink(id, reason);
    const note = "It works once, within a day, and is not shown again.";
    dialog("The reset link", h("p", "", note), copyable("Link", url));
  };
  const effect = ["Whoever opens it becomes ", named(name), ". Be sure who is asking for it."];
  return actButton("Issue a password-reset link", effect, issue, () => {});
}

/**
 * Everything that can be done to an account as it stands.
 * @param {{id: string, name: string, guest: boolean, banned: boolean, muted_until: string | null}} player
 * @param {Done} done
 */
export function accountButtons({ id, name, guest, banned, muted_until }, done) {
  const calls = hall.moderation;
  /** @type {(label: string, effect: string, act: (reason?: string) => Promise<unknown>) => HTMLElement} */
  const simple = (label, effect, act) => actButton(label, [named(name), effect], act, done);
  return [
    muted_until
      ? simple("Unmute", " can chat again.", (reason) => calls.mute(id, 0, reason))
      : muteButton(id, name, done),
    renameButton(id, name, done),
    banned
      ? simple("Unban", " can sign in again.", (reason) => calls.unban(id, reason))
      : simple(
          "Ban",
          " is signed out, withdrawn from every tournament, and taken off every list.",
          (reason) => calls.ban(id, reason),
        ),
    !guest && resetLinkButton(id, name),
    !guest &&
      simple(
        "Strike out rated matches",
        "'s rated matches stop counting: every player gets back what they did to their rating. This cannot be undone.",
        (reason) => calls.strike(id, reason),
      ),
  ];
}
