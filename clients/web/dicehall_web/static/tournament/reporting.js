// A player's word on a result with real dice: reporting it, and confirming another's.

/** @import {Me, Pairing, PairingResult, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { listed } from "../ui/words.js";
import { askForResult, nameIn, reportLines, topScorers } from "./result-form.js";

/** @typedef {PairingResult & {entry_id: string}} Report */

/** @type {(event: Tournament, me: Me, pairing: Pairing) => boolean} */
export const mayReport = ({ reporting, online }, { entry }, { status, entries }) =>
  reporting === "players" && !online && status === "playing" && entries.includes(entry?.id ?? "");

/** @type {(event: Tournament, pairing: Pairing, done: () => unknown, start?: PairingResult) => void} */
export function report(event, pairing, done, start) {
  /** @param {PairingResult} scores */
  const warnings = (scores) => {
    const top = topScorers(pairing, scores);
    const behind = scores.winners.filter((id) => top.length && !top.includes(id));
    const names = listed(behind.map((id) => nameIn(pairing, id)));
    return names ? [`You name ${names} as first, without the highest total.`] : [];
  };
  askForResult(event, pairing, {
    title: `Report table ${pairing.table}`,
    label: "Send the report",
    start,
    above: h("p", "muted", "It stands once another player at the table reports the same."),
    warnings,
    send: (scores) => hall.tournaments.report(event.id, pairing.id, scores).then(done),
  });
}

/** @type {(reports: Report[], own: Report | undefined, disputed: boolean) => string | false} */
function reportNews(reports, own, disputed) {
  if (disputed) return "The reports differ. Unless two come to agree, the organiser decides.";
  if (own) return "Another player at the table must confirm it.";
  return reports.length > 0 && "Is that right?";
}

/** The reports of your table, and what you can do about them. @type {(event: Tournament, pairing: Pairing, entry: string, refresh: () => unknown) => HTMLElement} */
export function reportPanel(event, pairing, entry, refresh) {
  /** @type {Report[]} */
  const reports = pairing.reports;
  const own = reports.find(({ entry_id }) => entry_id === entry);
  const others = reports.filter((each) => each !== own);
  /** @type {(label: string, act: () => unknown, look?: string) => HTMLElement} */
  const offer = (label, act, look) =>
    button(label, act, { class: look, "data-key": `${label} ${pairing.id}` });
  const confirmations = others.map(({ entry_id, winners, forfeits, totals }) =>
    offer(
      reports.length > 1 ? `Agree with ${nameIn(pairing, entry_id)}` : "Confirm",
      () =>
        hall.tournaments.report(event.id, pairing.id, { winners, forfeits, totals }).then(refresh),
      pairing.disputed ? "" : "primary",
    ),
  );
  const label = own ? "Change my report" : others.length ? "That is wrong" : "Report the result";
  const takeBack = () => hall.tournaments.takeBackReport(event.id, pairing.id).then(refresh);
  const news = reportNews(reports, own, pairing.disputed);
  return h(
    "div",
    "stack",
    reportLines(pairing),
    news && h("p", pairing.disputed ? "notice" : "", news),
    h(
      "div",
      "row",
      confirmations,
      offer(label, () => report(event, pairing, refresh, own ?? others[0]), news ? "" : "primary"),
      own && offer("Take it back", takeBack),
    ),
  );
}
