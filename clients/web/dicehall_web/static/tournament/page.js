/** @import {Me, Tournament} from "./event.js" */

import { notFound } from "../shell/router.js";
import { nudge } from "../shell/sound.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { heading, linkButton, named, tabs } from "../ui/parts.js";
import { sharing } from "../ui/share.js";
import { listed, terms, titled } from "../ui/words.js";
import { bracket } from "./bracket.js";
import { entrantPanel } from "./entrant.js";
import { live, outline, statusBadge } from "./event.js";
import { traitsOf } from "./formats.js";
import {
  crosstable,
  entriesTable,
  loadEntries,
  loadPairings,
  loadStandings,
  pairingCards,
  roundPicker,
  standingsTable,
  watchLink,
} from "./results.js";

/** @type {Record<string, (event: Tournament, mine: string | undefined, query: URLSearchParams) => Promise<import("../ui/dom.js").Child>>} */
const SECTIONS = {
  bracket,
  standings: async (event, mine) => standingsTable(await loadStandings(event), { mine }),
  pairings: async (event, mine, query) => {
    const [round, picker] = roundPicker(event, query);
    return [picker, pairingCards(await loadPairings(event, round), { mine, actions: watchLink })];
  },
  crosstable,
  entries: async (event, mine) => entriesTable(await loadEntries(event), mine),
};

/** @param {Tournament} event */
const sectionsOf = (event) =>
  event.round
    ? Object.keys(SECTIONS).filter((name) => name !== "bracket" || traitsOf(event).bracket)
    : ["entries"];

/** @param {Tournament} event */
export async function champions(event) {
  if (event.status !== "finished") return null;
  const names = (await loadStandings(event))
    .filter(({ rank }) => rank === 1)
    .map(({ name }) => name);
  const line = `${listed(names)} ${names.length > 1 ? "share first place" : "wins the tournament"}`;
  return names.length > 0 && h("div", "call ready champion", icon("cup"), h("h2", "", line));
}

/** @type {(event: Tournament, me: Me) => HTMLElement} */
function top(event, { organiser }) {
  const { id } = event;
  const clock = event.online ? event.clock : null;
  const facts = [outline(event), terms({ game: event.game, options: event.options, clock })]
    .filter(Boolean)
    .join(" · ");
  const share = () =>
    dialog("Share this tournament", sharing("Link to the tournament", `/t/${id}`));
  return heading(
    [named(event.name), " ", statusBadge(event)],
    facts,
    button("Share", share, { class: "small", "data-key": "share" }),
    linkButton(`/t/${id}/screen`, "Projector", "small"),
    organiser && linkButton(`/t/${id}/console`, "Organiser's console", "small primary"),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function tournamentPage({ params: { id, section }, query, signal, title }) {
  if (section && !Object.hasOwn(SECTIONS, section)) throw notFound();
  const page = h("div", "page");
  /** @type {string | null} */
  let calledTo = null;
  await live(id, signal, async (event, me, refresh) => {
    const sections = sectionsOf(event);
    const shown = sections.includes(section) ? section : sections[0];
    const [content, winner] = await Promise.all([
      SECTIONS[shown](event, me.entry?.id, query),
      champions(event),
    ]);
    const links = sections.map(
      (name) => /** @type {[string, string]} */ ([`/t/${id}/${name}`, titled(name)]),
    );
    title(`${me.match ? "● Your match is ready · " : ""}${event.name}`);
    if (me.match && me.match !== calledTo) {
      announce("Your match is ready.");
      nudge();
    }
    calledTo = me.match;
    fill(
      page,
      top(event, me),
      event.description && h("p", "description", event.description),
      event.note && h("p", "notice", event.note),
      winner,
      entrantPanel(event, me, refresh),
      tabs("Tournament", links, `/t/${id}/${shown}`),
      h("div", "card stack", content),
    );
  });
  return page;
}
