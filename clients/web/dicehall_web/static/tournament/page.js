/** @import {Me, Tournament} from "./event.js" */

import { reportButton } from "../moderation/report.js";
import { notFound } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { nudge } from "../shell/sound.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { heading, linkButton, named, tabs } from "../ui/parts.js";
import { rulesNote } from "../ui/rules.js";
import { embedding, sharing } from "../ui/share.js";
import { listed, moment, terms, titled } from "../ui/words.js";
import { bracket } from "./bracket.js";
import { entrantPanel } from "./entrant.js";
import { isOver, live, outline, seasonLink, statusBadge } from "./event.js";
import { formatOf, traitsOf } from "./formats.js";
import { goToArenaMatch } from "./next-match.js";
import { roundView, watchLink } from "./pairings.js";
import { crosstable, entriesTable, standingsView } from "./results.js";
import { stageOf, stagePicker, stagesSoFar, stageTraits } from "./stages.js";
import { timeLeft } from "./timer.js";

/** @param {Tournament} event */
const bracketStages = (event) => stagesSoFar(event).filter((stage) => traitsOf(stage).bracket);

/** @type {Record<string, (event: Tournament, mine: string | undefined, query: URLSearchParams) => Promise<import("../ui/dom.js").Child>>} */
const SECTIONS = {
  async bracket(event, mine, query) {
    const stages = bracketStages(event);
    const [stage, picker] = stagePicker(event, query, stages);
    return [stages.length > 1 && picker, await bracket(event, mine, stage)];
  },
  async standings(event, mine, query) {
    const [stage, picker] = stagePicker(event, query, stagesSoFar(event), true);
    const current = stageOf(event, stage);
    // Without rounds, the scoring decides how to play, so it is stated.
    const scoring = traitsOf(current).continuous && h("p", "muted", formatOf(current)?.summary);
    return [picker, await standingsView(event, { mine, stage }), scoring];
  },
  pairings: (event, mine, query) => roundView(event, query, { mine, actions: watchLink }),
  async crosstable(event, mine, query) {
    const [stage, picker] = stagePicker(event, query, stagesSoFar(event));
    return [picker, await crosstable(event, mine, stage)];
  },
  entries: async (event, mine) => entriesTable(await hall.tournaments.entries(event.id), mine),
};

/** @param {Tournament} event */
const sectionsOf = (event) =>
  event.started_at
    ? Object.keys(SECTIONS).filter((name) => name !== "bracket" || bracketStages(event).length)
    : ["entries"];

/** @param {Tournament} event */
const firstSection = (event) =>
  sectionsOf(event).find((name) => name !== "bracket" || stageTraits(event).bracket) ?? "entries";

/** @param {Tournament} event */
export async function champions(event) {
  if (event.status !== "finished") return null;
  const names = (await hall.tournaments.standings(event.id))
    .filter(({ rank }) => rank === 1)
    .map(({ name }) => name);
  const line = `${listed(names)} ${names.length > 1 ? "share first place" : "wins the tournament"}`;
  return names.length > 0 && h("div", "call ready champion", icon("cup"), h("h2", "", line));
}

/** @type {(event: Tournament, me: Me, season: HTMLElement | null) => HTMLElement} */
function top(event, { organiser }, season) {
  const { id } = event;
  const clock = event.online ? event.clock : null;
  const facts = [outline(event), terms({ game: event.game, options: event.options, clock })]
    .filter(Boolean)
    .join(" · ");
  const share = () =>
    dialog("Share this tournament", [
      sharing("Link to the tournament", `/t/${id}`),
      event.visibility !== "private" && embedding(`/t/${id}`),
    ]);
  return heading(
    [named(event.name), " ", statusBadge(event)],
    facts,
    timeLeft(event),
    season,
    button("Share", share, { class: "small", "data-key": "share" }),
    linkButton(`/t/${id}/screen`, "Projector", "small"),
    !organiser && reportButton({ kind: "event", subject: id }),
    organiser && linkButton(`/t/${id}/console`, "Organiser's console", "small primary"),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function tournamentPage({ params: { id, section }, query, signal, title }) {
  if (section && !Object.hasOwn(SECTIONS, section)) throw notFound();
  const page = h("div", "page");
  /** @type {string | null} */
  let calledTo = null;
  const season = await seasonLink(id);
  await live(id, signal, async (event, me, refresh) => {
    const sections = sectionsOf(event);
    const shown = sections.includes(section) ? section : firstSection(event);
    const [content, winner, own] = await Promise.all([
      SECTIONS[shown](event, me.entry?.id, query),
      champions(event),
      entrantPanel(event, me, refresh),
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
      top(event, me, season),
      event.description && h("p", "description", event.description),
      event.note && h("p", "notice", event.note),
      event.status === "cancelled" && h("p", "notice", "This tournament has been cancelled."),
      event.next_round_at &&
        h("p", "muted", `The next round begins ${moment(event.next_round_at)}.`),
      winner,
      own,
      !isOver(event) && rulesNote({ game: event.game, options: event.options }),
      tabs("Tournament", links, `/t/${id}/${shown}`),
      h("div", "card stack", content),
    );
    if (me.match && !signal.aborted) goToArenaMatch(event, me.match);
  });
  return page;
}
