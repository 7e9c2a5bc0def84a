// Sheets for paper: a round's pairings, and claim links to cut out.

/** @import {Entry, Tournament} from "../tournament/event.js" */

import { notFound } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { live } from "../tournament/event.js";
import { chosenRound, loadPairings, placeOf } from "../tournament/pairings.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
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
  const rows = pairings.map((pairing) => [
    h("strong", "", placeOf(event, pairing, round)),
    ...columns.flatMap((_, seat) => {
      const { bye, names, entries, result } = pairing;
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

/** @type {(editor: Editor, waiting: Entry[]) => Promise<import("../ui/dom.js").Child>} */
async function claimSheet({ event, call }, waiting) {
  const codes = knownCodes(event, waiting);
  if (!waiting.length) return empty("Every entry has been claimed.");
  const known = waiting.filter(({ id }) => codes.has(id));
  const slips = [];
  // A few at a time: browsers refuse thousands of requests at once.
  for (let at = 0; at < known.length; at += 6) {
    slips.push(
      ...(await Promise.all(
        known.slice(at, at + 6).map((entry) => slip(event, entry, codes.get(entry.id) ?? "")),
      )),
    );
  }
  const reissue = () =>
    ask(
      "Issue new links?",
      "Issue them",
      () => call("POST", "/claim-links"),
      h("p", "", "Links that were handed out but not yet opened stop working."),
    );
  const missing = waiting.length - known.length;
  const note = `A link is shown only in the tab that made it, until it is replaced${missing ? `, so ${counted(missing, "is", "are")} missing here` : ""}.`;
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
export default async function printPage({ params: { id, sheet }, query, signal, title }) {
  if (sheet !== "pairings" && sheet !== "claims") throw notFound();
  const page = h("div", "page paper");
  let drawnLinks = "";
  await live(id, signal, async (event, me, refresh) => {
    const round = chosenRound(event, query);
    const name = sheet === "claims" ? "Claim links" : `Pairings for round ${round}`;
    title(`${name} · ${event.name}`);
    const tools = [
      button("Print", () => refresh().then(() => print()), "primary"),
      linkButton(`/t/${id}/console`, "Back to the console"),
    ];
    const top = heading(named(event.name), name, tools);
    if (sheet === "pairings") return fill(page, top, await pairingSheet(event, round));
    if (!me.organiser) return fill(page, organisersOnly(id));
    const waiting = (await hall.tournaments.entries(id)).filter(
      ({ claimable, account_id }) => claimable && !account_id,
    );
    // Each QR code is a request, so the slips are drawn again only when they differ.
    const links = JSON.stringify([
      waiting.map(({ name }) => name),
      [...knownCodes(event, waiting)],
    ]);
    if (links === drawnLinks) return;
    fill(page, top, await claimSheet(new Editor(event, refresh), waiting));
    drawnLinks = links;
  });
  return page;
}
