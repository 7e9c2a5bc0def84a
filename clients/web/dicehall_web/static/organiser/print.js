// Sheets for paper: a round's pairings, and claim links to cut out.

/** @import {Entry, Tournament} from "../tournament/event.js" */

import { notFound, show } from "../shell/router.js";
import { loadEvent } from "../tournament/event.js";
import { loadEntries, loadPairings, roundPicker } from "../tournament/results.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { empty, grid, heading, linkButton, named } from "../ui/parts.js";
import { localWarning, publicLink, qrCode } from "../ui/share.js";
import { counted, number } from "../ui/words.js";
import { Editor, knownCodes } from "./editor.js";
import { organisersOnly } from "./page.js";

/** @type {(event: Tournament, round: number) => Promise<HTMLElement>} */
async function pairingSheet(event, round) {
  const pairings = await loadPairings(event, round);
  if (!pairings.length) return empty("This round is not paired yet.");
  const seats = Math.max(...pairings.map(({ entries }) => entries.length));
  const columns = Array.from({ length: seats }, (_, seat) => [
    seat ? `Player ${seat + 1}` : "Starts",
    "Total",
  ]);
  const rows = pairings.map(({ table, bye, names, entries, result }) => [
    h("strong", "", bye ? "Bye" : table),
    ...columns.flatMap((_, seat) => {
      const total = result?.totals?.[entries[seat]];
      const playing = seat < names.length;
      return [
        playing && named(names[seat]),
        playing && !bye && h("span", "blank", total != null && number(total)),
      ];
    }),
  ]);
  return grid("Pairings", ["Table", ...columns.flat()], rows);
}

/** @type {(event: Tournament, entry: Entry, code: string) => Promise<HTMLElement>} */
async function slip(event, entry, code) {
  const url = publicLink(`/claim#${code}`);
  const words = h(
    "div",
    "",
    h("h2", "", named(entry.name)),
    h("p", "", "Scan this to play in ", named(event.name), "."),
    h("code", "", url),
  );
  return h("li", "claim-slip", await qrCode(url), words);
}

/** @param {Tournament} event */
async function claimSheet(event) {
  const codes = knownCodes(event);
  const waiting = (await loadEntries(event)).filter(
    ({ claimable, account_id }) => claimable && !account_id,
  );
  if (!waiting.length) return empty("Every entry has been claimed.");
  const known = waiting.filter(({ id }) => id in codes);
  const slips = [];
  // A few at a time: browsers refuse thousands of requests at once.
  for (let at = 0; at < known.length; at += 6) {
    slips.push(
      ...(await Promise.all(
        known.slice(at, at + 6).map((entry) => slip(event, entry, codes[entry.id])),
      )),
    );
  }
  const reissue = () =>
    ask(
      "Issue new links?",
      "Issue them",
      () => new Editor(event, show).call("POST", "/claim-links"),
      h("p", "", "Links that were handed out but not yet opened stop working."),
    );
  const missing = waiting.length - known.length;
  const note = `A link is shown only in the tab that made it${missing ? `, so ${counted(missing, "is", "are")} missing here` : ""}.`;
  return [
    h(
      "div",
      "stack no-print",
      localWarning(publicLink("/")),
      h("div", "call", h("p", "", note), button("Issue new links", reissue)),
    ),
    h("ul", "claim-slips", slips),
  ];
}

/** @type {import("../shell/router.js").Page} */
export default async function printPage({ params: { id, sheet }, query, title }) {
  if (sheet !== "pairings" && sheet !== "claims") throw notFound();
  const [event, me] = await loadEvent(id);
  const [round] = roundPicker(event, query);
  const name = sheet === "claims" ? "Claim links" : `Pairings for round ${round}`;
  title(`${name} · ${event.name}`);
  if (sheet === "claims" && !me.organiser) return h("div", "page", organisersOnly(id));
  const content = await (sheet === "claims" ? claimSheet(event) : pairingSheet(event, round));
  const tools = [
    button("Print", () => print(), "primary"),
    linkButton(`/t/${id}/console`, "Back to the console"),
  ];
  return h("div", "page paper", heading(named(event.name), name, tools), content);
}
