// Pairings: choosing a round, and a card for each table.

/** @import {Child} from "../ui/dom.js" */
/** @import {Pairing, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { classes, h } from "../ui/dom.js";
import { badge, empty, linkButton, named, paged } from "../ui/parts.js";
import { moment, number, titled } from "../ui/words.js";
import { apiPath, points } from "./event.js";
import { traitsOf } from "./formats.js";
import { pickerLink, stageName, stagesSoFar, stageTraits } from "./stages.js";

/** @typedef {{mine?: string, actions?: (pairing: Pairing) => Child, notes?: (pairing: Pairing) => Child}} CardOptions */

/**
 * A round's pairings. The current round comes with all else that is in play: a bracket's next
 * pairings begin early, and those that are postponed stay open.
 * @type {(event: Tournament, round?: number) => Promise<Pairing[]>}
 */
export async function loadPairings(event, round = event.round) {
  if (!round) return [];
  const current = round === event.round;
  const { continuous } = stageTraits(event);
  const [own, playing] = await Promise.all([
    current && continuous ? [] : hall.tournaments.pairings(event.id, { round }),
    current ? hall.tournaments.pairings(event.id, { status: "playing" }) : [],
  ]);
  return [...own, ...playing.filter((pairing) => continuous || pairing.round !== round)];
}

/** Where a pairing is played, with its round unless that is the one on show. @type {(event: Tournament, pairing: Pairing, shown?: number) => string} */
export function placeOf(event, { stage, round, table, group, bye }, shown) {
  const elsewhen = round !== shown && !stageTraits(event, stage).continuous;
  return [elsewhen && `Round ${round}`, group && `Group ${group}`, bye ? "Bye" : `Table ${table}`]
    .filter(Boolean)
    .join(" · ");
}

/** Whoever plays alone is at a deal, whose own page leads to the attempts. @param {Pairing} pairing */
export function watchLink({ entries, matches, result }) {
  if (entries.length === 1) return [];
  if (matches.length > 1)
    return matches.map((id, game) => linkButton(`/m/${id}`, `Game ${game + 1}`, "small"));
  return matches.map((id) => linkButton(`/m/${id}`, result ? "View" : "Watch", "small"));
}

/** @param {Pairing} pairing */
function stateBadge({ result, status, disputed, reports, postponed }) {
  if (result) return null;
  if (disputed) return badge("Disputed", "bad");
  if (reports.length) return badge("Reported", "gold");
  if (postponed) return badge(postponed === "never_met" ? "Never met" : "Postponed", "gold");
  return status === "playing" ? badge("In play", "good") : badge(titled(status));
}

/** @type {(pairing: Pairing, seat: number) => HTMLElement} */
function sideLine({ entries, names, result, matches, match_wins, bye, points: given }, seat) {
  const id = entries[seat];
  const total = result?.totals?.[id];
  const score = result ? given[id] : matches.length > 1 ? match_wins[id] : null;
  return h(
    "div",
    classes("side-line", (bye || entries.length > 1) && result?.winners.includes(id) && "won"),
    h("span", "grow", named(names[seat])),
    h("small", "", result?.forfeits.includes(id) ? "forfeit" : total != null && number(total)),
    h("strong", "", score != null && points(score)),
  );
}

/** @type {(event: Tournament, pairings: Pairing[], round: number, options?: CardOptions) => HTMLElement} */
export function pairingCards(event, pairings, round, { mine = "", actions, notes } = {}) {
  if (!pairings.length)
    return empty(
      stageTraits(event).continuous ? "None just now." : "This round is not paired yet.",
    );
  const cards = pairings.map((pairing) =>
    h(
      "li",
      classes("pairing", pairing.entries.includes(mine) && "mine"),
      h(
        "div",
        "row spread",
        h("span", "label", placeOf(event, pairing, round)),
        stateBadge(pairing),
      ),
      pairing.entries.map((_, seat) => sideLine(pairing, seat)),
      notes?.(pairing),
      h("div", "row", actions?.(pairing)),
    ),
  );
  return h("ul", "pairings", cards);
}

/** The last round that may have pairings. @param {Tournament} event */
function lastRound(event) {
  const { schedules_ahead, bracket } = stageTraits(event);
  return (schedules_ahead || bracket) && event.round ? event.rounds : event.round;
}

/** @type {(event: Tournament, query: URLSearchParams) => number} */
export const chosenRound = (event, query) =>
  Math.min(Math.max(Math.trunc(Number(query.get("round"))), 0) || event.round, lastRound(event));

/** A stage without rounds offers its finished matches instead. @type {(event: Tournament, round: number, finished: number) => HTMLElement} */
function roundPicker(event, round, finished) {
  const stages = stagesSoFar(event);
  const rows = stages.map((stage, at) => {
    const { number, first_round } = stage;
    const [first, last] = [
      first_round ?? 1,
      (stages[at + 1]?.first_round ?? lastRound(event) + 1) - 1,
    ];
    const { continuous } = traitsOf(stage);
    const links = continuous
      ? [
          number === event.stage && pickerLink("?", "In play", !finished),
          pickerLink(`?finished=${number}`, "Finished", finished === number),
        ]
      : Array.from({ length: last - first + 1 }, (_, step) => first + step).map((each) =>
          pickerLink(`?round=${each}`, each, !finished && each === round),
        );
    const label = stages.length > 1 ? stageName(stage) : !continuous && "Round";
    return h("div", "rounds", label && h("span", "label", label), links);
  });
  return h("nav", { class: "stack", "aria-label": "Rounds" }, rows);
}

/** @type {(event: Tournament, round: number) => Promise<Child>} */
async function dealLink(event, round) {
  if (!stagesSoFar(event).some((stage) => traitsOf(stage).dealt)) return null;
  const deal = (await hall.deals.ofTournament(event.id)).find((each) => each.round === round);
  const note =
    deal?.status === "open"
      ? "Nobody can watch until everyone has played."
      : "Its attempts can be compared turn by turn.";
  return deal && h("p", "", h("a", { href: `/d/${deal.id}` }, "This round's deal"), `. ${note}`);
}

/** The round in the address, under links to the others. @type {(event: Tournament, query: URLSearchParams, options?: CardOptions) => Promise<Child>} */
export async function roundView(event, query, options) {
  const round = chosenRound(event, query);
  const stage = stagesSoFar(event).find(({ number }) => number === Number(query.get("finished")));
  const picker = roundPicker(event, round, stage?.number ?? 0);
  const draw = (/** @type {Pairing[]} */ pairings) => pairingCards(event, pairings, round, options);
  if (stage) {
    const load = (/** @type {string | undefined} */ cursor) =>
      hall.get(apiPath(event, "/pairings"), { stage: stage.number, status: "decided", cursor });
    return [picker, await paged(load, "pairings", draw)];
  }
  const date = event.round_dates[round - 1];
  return [
    picker,
    date && h("p", "muted", `Round ${round} is set for ${moment(date)}.`),
    await dealLink(event, round),
    draw(await loadPairings(event, round)),
  ];
}
