// What every view of a deal shares: its name, how to play it, and a result to pass on.

/** @import {Schemas} from "../../sdk/types.mjs" */

import { go } from "../shell/router.js";
import { ensureAccount, hall, onAbort } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { linkButton } from "../ui/parts.js";
import { copyable, localWarning, publicLink } from "../ui/share.js";
import { counted, gameName, moment, number } from "../ui/words.js";

/** @typedef {Schemas["Deal"]} Deal */

const REFRESH_EVERY = 10_000;

/** @param {Deal} deal */
export function dealName({ game, day, round, creator_name }) {
  if (day) return `Daily ${gameName(game)}, ${day}`;
  if (round) return `${gameName(game)}: the deal of round ${round}`;
  return `${gameName(game)}: a challenge${creator_name ? ` from ${creator_name}` : ""}`;
}

/** @param {Deal} deal */
export function closing({ status, closes_at }) {
  if (!closes_at) return "Closes when the round is over";
  return `${status === "open" ? "Closes" : "Closed"} ${moment(closes_at)}`;
}

/** @type {(deal: Deal, name?: string) => Promise<void>} */
export async function playDeal({ id }, name) {
  await ensureAccount(name);
  await go(`/m/${(await hall.deals.attempt(id)).id}`);
}

/** Only totals go into it, since a box or a single turn would tell of the dice. @param {Deal} deal */
function resultInWords(deal) {
  const { id, mine, expert_total, streak } = deal;
  const total = mine?.total ?? 0;
  const parts = [
    `${dealName(deal)}. I scored ${number(total)}.`,
    expert_total !== null && `The expert bot scored ${number(expert_total)}.`,
    streak && streak > 1 && `That is ${counted(streak, "day")} in a row.`,
    `Play the same dice: ${publicLink(`/d/${id}`)}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {Deal} deal */
function shareResult(deal) {
  const text = resultInWords(deal);
  dialog(
    "Share your result",
    h("p", "", text),
    copyable("It gives no dice away", text),
    "share" in navigator && button("Share…", () => navigator.share({ text })),
    localWarning(publicLink("/")),
  );
}

/** What there is to do with an attempt that was started. @type {(deal: Deal, look?: string) => HTMLElement | false} */
export function attemptAction(deal, look = "") {
  const { id, mine, status } = deal;
  if (mine?.status === "playing") return linkButton(`/m/${mine.match}`, "Go on", `primary ${look}`);
  const attributes = { class: look, "data-key": `share${id}` };
  return (
    status === "open" &&
    mine?.total != null &&
    button("Share your result", () => shareResult(deal), attributes)
  );
}

/** Nothing is pushed about a deal, so a view in sight asks again. @type {(signal: AbortSignal, refresh: () => unknown) => void} */
export function poll(signal, refresh) {
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_EVERY);
  onAbort(signal, () => clearInterval(timer));
}
