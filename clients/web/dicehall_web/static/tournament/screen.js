// For a projector: large type, no menus, and long lists that scroll by themselves.

/** @import {Tournament} from "./event.js" */

import { onAbort } from "../shell/session.js";
import { fill, h, prefersStill } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { linkButton, named } from "../ui/parts.js";
import { publicLink, qrCode } from "../ui/share.js";
import { bracket } from "./bracket.js";
import { isOver, live, outline, statusBadge } from "./event.js";
import { traitsOf } from "./formats.js";
import { champions } from "./page.js";
import {
  entriesTable,
  loadEntries,
  loadPairings,
  loadStandings,
  pairingCards,
  standingsTable,
} from "./results.js";

const PAGE_TURN = 8000;

/** @type {(title: string, content: HTMLElement) => HTMLElement} */
const panel = (title, content) =>
  h(
    "section",
    "panel",
    h("h2", "", title),
    h("div", { class: "reel", tabindex: 0, "data-key": `reel ${title}` }, content),
  );

/** @param {Tournament} event */
async function panels(event) {
  if (!event.round) return [panel("Entries", entriesTable(await loadEntries(event)))];
  const ranking = traitsOf(event).bracket
    ? panel("Bracket", await bracket(event))
    : panel("Standings", standingsTable(await loadStandings(event), { brief: true }));
  return [
    ranking,
    !isOver(event) &&
      panel(`Round ${event.round}`, pairingCards(await loadPairings(event, event.round))),
  ];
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
  await live(id, signal, async (event) => {
    const [content, champion] = await Promise.all([panels(event), champions(event)]);
    title(event.name);
    fill(top, h("h1", "", named(event.name), " ", statusBadge(event)), h("p", "", outline(event)));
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
    h("header", "", top, tools, await qrCode(publicLink(`/t/${id}`))),
    winner,
    body,
  );
}
