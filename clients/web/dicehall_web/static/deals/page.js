// One deal: the way in, its table, and what can be checked and compared once it has closed.

/** @import {Schemas} from "../../sdk/types.mjs" */
/** @import {Deal} from "./deal.js" */

import { show } from "../shell/router.js";
import { account, hall, keepFresh } from "../shell/session.js";
import { fairnessMark } from "../table/fairness.js";
import { ask, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, field, form, input } from "../ui/forms.js";
import {
  card,
  empty,
  figure,
  grid,
  heading,
  linkButton,
  named,
  paged,
  playerLink,
} from "../ui/parts.js";
import { rulesNote } from "../ui/rules.js";
import { sharing } from "../ui/share.js";
import { counted, number, seatName, terms } from "../ui/words.js";
import { attemptAction, closing, dealName, playDeal, poll } from "./deal.js";

/** @typedef {Schemas["DealResult"]} Row */

/** @param {Deal} deal */
function close({ id }) {
  ask(
    "Close this deal?",
    "Close it",
    () => hall.deals.close(id).then(show),
    h("p", "", "Nobody can play it afterwards, and an unfinished attempt is abandoned."),
  );
}

/** @param {Deal} deal */
function top(deal) {
  const { id, status, creator_id, tournament } = deal;
  const facts = [terms({ ...deal, clock: null }), closing(deal)].filter(Boolean).join(" · ");
  const invite = () => dialog("Invite a friend", sharing("Link to the deal", `/d/${id}`));
  const open = status === "open";
  return heading(
    named(dealName(deal)),
    facts,
    tournament ? linkButton(`/t/${tournament}`, "The tournament") : linkButton("/deals", "Deals"),
    open && !tournament && button("Invite a friend", invite),
    open && creator_id === account?.id && button("Close the deal", () => close(deal)),
  );
}

/** @param {Deal} deal */
function wayIn(deal) {
  const { status, mine, tournament } = deal;
  if (status !== "open" || mine || tournament) return null;
  return card(
    "Your one try",
    h("p", "", "You get the same dice as everyone else, at the same turn and roll, and no hints."),
    rulesNote(deal),
    form(
      "Play this deal",
      ({ name }) => playDeal(deal, name || undefined),
      !account && field("Your name", input("name", { maxlength: 40 }), "You can leave it out."),
    ),
  );
}

/** @param {Deal} deal */
function figures({ attempts, mine, expert_total, streak }) {
  return h(
    "dl",
    "figures",
    mine?.total != null && [figure("Your total", number(mine.total)), figure("Place", mine.rank)],
    expert_total !== null && figure("The expert", number(expert_total)),
    Boolean(streak) && figure("Streak", counted(streak ?? 0, "day")),
    figure("Players", number(attempts)),
  );
}

/** @type {(deal: Deal, rows: Row[]) => HTMLElement} */
function table({ id, status, mine, expert_match }, rows) {
  if (!rows.length) return empty("Nobody has finished it.");
  const own = rows.findIndex(({ account_id }) => account_id && account_id === account?.id);
  const base = mine?.match ?? (rows[own] ?? rows[0]).match;
  const rival = rows.find(({ match }) => match !== base)?.match ?? expert_match;
  const comparison = (/** @type {string} */ match) => {
    const second = match === base ? (expert_match ?? rival) : match;
    return second
      ? h("a", { href: `/d/${id}/compare?first=${base}&second=${second}` }, "Compare")
      : h("a", { href: `/m/${match}/review` }, "Review");
  };
  const closed = status === "closed";
  const cells = rows.map(({ rank, name, account_id, total, completed, match }) => [
    h("span", `rank rank-${rank}`, rank),
    [
      playerLink(seatName({ kind: "person", name }), account_id),
      !completed && h("small", "", "Did not finish"),
    ],
    number(total),
    ...(closed ? [comparison(match)] : []),
  ]);
  return grid("Results", ["Place", "Player", "#Total", ...(closed ? ["Turns"] : [])], cells, own);
}

/** @param {Deal} deal */
async function secrecy({ status, commitment, secret, mine }) {
  const open = status === "open";
  const words = open
    ? "The dice are a secret until the deal closes. Then every attempt can be checked and compared."
    : "The deal has closed, so every attempt can be checked against its secret.";
  return card(
    "The dice",
    h("p", "", words),
    h(
      "dl",
      "stack hashes",
      figure("Commitment", h("code", "", commitment)),
      secret && figure("Secret", h("code", "", secret)),
    ),
    !open && mine && h("div", "row", fairnessMark(await hall.record(mine.match))),
  );
}

/** @param {Schemas["OwnAttempt"]} attempt */
const reviewLink = ({ match, status }) =>
  status !== "playing" && linkButton(`/m/${match}/review`, "Review your attempt");

/** @type {import("../shell/router.js").Page} */
export default async function dealPage({ params: { id }, signal, title }) {
  const first = await hall.deals.get(id);
  title(dealName(first));
  const results = h("div", "stack");
  let drawn = "";
  const draw = async (/** @type {Deal} */ deal) => {
    const firstPage = await hall.deals.results(id);
    // Left alone unless it has changed, since further pages may have been opened.
    const latest = JSON.stringify([deal, firstPage]);
    if (latest === drawn) return;
    drawn = latest;
    const rows = await paged(
      async (cursor) => (cursor ? hall.deals.results(id, { cursor }) : firstPage),
      "results",
      (/** @type {Row[]} */ all) => table(deal, all),
    );
    const own = deal.mine && [attemptAction(deal), reviewLink(deal.mine)];
    fill(results, figures(deal), h("div", "row", own), rows);
  };
  const refresh = async () => {
    const deal = await hall.deals.get(id);
    if (!signal.aborted) await (deal.status === first.status ? draw(deal) : show());
  };
  if (first.status === "open") poll(signal, keepFresh(signal, [], refresh));
  const [dice] = await Promise.all([secrecy(first), draw(first)]);
  return h("div", "page narrow", top(first), wayIn(first), card("The table", results), dice);
}
