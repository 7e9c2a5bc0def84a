// The "dice verified" mark. It means most when checked against what this browser saw and sent
// during play, so those are kept here.

/** @import {MatchRecord, State} from "../../sdk/types.mjs" */

import { verifyDice } from "../../sdk/dicehall.mjs";
import { browserStorage } from "../shell/storage.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { figure } from "../ui/parts.js";
import { downloadJson } from "../ui/share.js";
import { counted } from "../ui/words.js";

const MATCHES_KEPT = 300;

/** @typedef {{id: string, commitment: string, salts: Record<number, string>}} Seen */

/** @returns {Seen[]} */
const seenMatches = () => browserStorage.get("witnessed") ?? [];

/** Keep the commitment, the first time that it is seen with the secret still hidden. @param {State} state */
export function keepCommitment({ id, commitment, secret }) {
  const all = seenMatches();
  if (secret !== null || all.some((seen) => seen.id === id)) return;
  browserStorage.set("witnessed", [...all, { id, commitment, salts: {} }].slice(-MATCHES_KEPT));
}

/** @type {(id: string, seat: number, salt: string) => void} */
export function keepSalt(id, seat, salt) {
  const salted = (/** @type {Seen} */ seen) => ({
    ...seen,
    salts: { [seat]: salt, ...seen.salts },
  });
  browserStorage.set(
    "witnessed",
    seenMatches().map((seen) => (seen.id === id ? salted(seen) : seen)),
  );
}

/** @param {MatchRecord} record */
export function fairnessMark(record) {
  if (record.events[0]?.deal && record.secret === null)
    return h("p", "", "The dice can be verified once the deal closes.");
  const kept = seenMatches().find((seen) => seen.id === record.id);
  const { verdict, detail, rolls } = verifyDice(record, kept);
  const sound = verdict === "sound";
  const label = {
    sound: kept ? "Dice verified" : "Dice consistent",
    faulty: "Dice do not check out",
    unchecked: "Dice not checked",
  }[verdict];
  const salt = Object.values(kept?.salts ?? {})[0];
  const evidence = kept
    ? `It was checked against the commitment that this browser saw during play${salt ? ", and the salt that it sent, so nobody could steer your dice" : ""}.`
    : "This browser did not see the match in play, so it can tell only that the record agrees with itself.";
  const replayed = record.seats.some(({ kind }) => kind === "roster");
  const explain = () =>
    dialog(
      label,
      h(
        "p",
        "",
        detail,
        sound && ` This browser worked out ${counted(rolls, "roll")} again. ${evidence}`,
      ),
      replayed &&
        h(
          "p",
          "muted",
          "A recording's dice were thrown in an earlier game, and are not part of the check.",
        ),
      h(
        "dl",
        "stack hashes",
        figure("Commitment", h("code", "", kept?.commitment ?? record.commitment)),
        figure("Secret", h("code", "", record.secret)),
        salt && figure("Your salt", h("code", "", salt)),
      ),
      h(
        "p",
        "muted",
        "To check the rules as well, give the record to ",
        h("code", "", "dicehall verify"),
        ".",
      ),
      button("Download the record", () => downloadJson(record, `dicehall-${record.id}.json`)),
    );
  return button([icon(sound ? "shield" : "warning"), label], explain, `small mark ${verdict}`);
}
