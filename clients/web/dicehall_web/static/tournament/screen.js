// For a projector: large type, no menus, and long lists that scroll by themselves.

/** @import {Tournament} from "./event.js" */

import { hall, onAbort } from "../shell/session.js";
import { fill, h, prefersStill } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { linkButton, named } from "../ui/parts.js";
import { publicLink, qrCode } from "../ui/share.js";
import { bracket } from "./bracket.js";
import { isOver, live, outline, statusBadge } from "./event.js";
import { champions } from "./page.js";
import { loadPairings, pairingCards } from "./pairings.js";
import { entriesTable, standingsView } from "./results.js";
import { stageTraits } from "./stages.js";
import { timeLeft } from "./timer.js";

const PAGE_TURN = 8000;

/** @type {(title: string, content: import("../ui/dom.js").Child) => HTMLElement} */
const panel = (title, content) =>
  h(
    "section",
    "panel",
    h("h2", "", title),
    h("div", { class: "reel", tabindex: 0, "data-key": `reel ${title}` }, content),
  );

/** @param {Tournament} event */
async function panels(event) {
  if (!event.started_at)
    return [panel("Entries", entriesTable(await hall.tournaments.entries(event.id)))];
  const { bracket: hasBracket, continuous } = stageTraits(event);
  const stage = isOver(event) ? undefined : event.stage;
  const ranking = hasBracket
    ? panel("Bracket", await bracket(event))
    : panel("Standings", await standingsView(event, { brief: true, stage }));
  if (isOver(event) || event.awaiting_cut) return [ranking];
  // Those who are looking for their table come first.
  const pairings = (await loadPairings(event)).toSorted(
    (a, b) => Number(!b.result) - Number(!a.result),
  );
  const tables = pairingCards(event, pairings, event.round);
  return [ranking, panel(continuous ? "In play" : `Round ${event.round}`, tables)];
}

/** @param {Element} reel */
function turnPage(reel) {
  const atEnd = reel.scrollTop + reel.clientHeight >= reel.scrollHeight - 2;
  reel.scrollTo({
    top: atEnd ? 0 : reel.scrollTop + reel.clientHeight * 0.85,
    behavior: prefersStill() ? "instant" : "smooth",
  });
}

/** @type {import("../shell/router.js").Page} */
export default async function screenPage({ params: { id }, signal, title }) {
  const top = h("div", "grow");
  const body = h("div", "panels");
  const winner = h("div");
  const clock = h("div");
  await live(id, signal, async (event) => {
    const [content, champion] = await Promise.all([panels(event), champions(event)]);
    title(event.name);
    fill(top, h("h1", "", named(event.name), " ", statusBadge(event)), h("p", "", outline(event)));
    fill(clock, timeLeft(event));
    fill(winner, champion);
    fill(body, content);
  });
  const timer = setInterval(() => body.querySelectorAll(".reel").forEach(turnPage), PAGE_TURN);
  onAbort(signal, () => clearInterval(timer));
  const enlarge =
    document.fullscreenEnabled &&
    button("Full screen", () => document.documentElement.requestFullscreen(), "small");
  const tools = h("div", "row screen-tools", enlarge, linkButton(`/t/${id}`, "Leave", "small"));
  return h(
    "div",
    "screen",
    h("header", "", top, clock, tools, await qrCode(publicLink(`/t/${id}`))),
    winner,
    body,
  );
}
