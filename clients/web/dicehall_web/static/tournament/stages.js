// A tournament's stages. The first has its settings at the top level, and the others under `then`.

/** @import {Tournament} from "./event.js" */

import { h } from "../ui/dom.js";
import { formatName, traitsOf } from "./formats.js";

/** @typedef {{number: number, format: string, first_round: number | null, rounds: number | null} & Record<string, any>} Stage */

/** A stage's settings and its progress; by default those of the current one. @type {(event: Tournament, number?: number) => Stage} */
export const stageOf = (event, number = event.stage) => ({
  ...(number > 1 ? event.then[number - 2] : event),
  ...event.stages[number - 1],
});

/** @type {(event: Tournament, number?: number) => ReturnType<typeof traitsOf>} */
export const stageTraits = (event, number) => traitsOf(stageOf(event, number));

/** The stages that have begun. @type {(event: Tournament) => Stage[]} */
export const stagesSoFar = (event) =>
  Array.from({ length: event.stage }, (_, at) => stageOf(event, at + 1));

/** @param {Tournament} event */
export const hasCutToCome = ({ status, stage, stages }) =>
  status === "running" && stage < stages.length;

/** @param {Pick<Stage, "number" | "format">} stage */
export const stageName = (stage) => `Stage ${stage.number}: ${formatName(stage)}`;

/** Whether a running event can take one more entry, if an organiser adds it. @param {Tournament} event */
export const takesEntries = (event) => event.status === "open" || event.takes_entries;

/** @type {(href: string, label: string | number, current: boolean) => HTMLElement} */
export const pickerLink = (href, label, current) =>
  h("a", { href, "aria-current": current, "data-key": href }, label);

/**
 * The stage in the address, and links to the others. No stage means the whole event.
 * @param {Tournament} event
 * @param {URLSearchParams} query
 * @param {Stage[]} stages those to choose from
 * @param {boolean} [overall] whether the whole event is a choice, and the default
 * @returns {[number | undefined, HTMLElement | false]}
 */
export function stagePicker(event, query, stages, overall = false) {
  const asked = stages.find(({ number }) => number === Number(query.get("stage")));
  const chosen = (asked ?? (overall ? undefined : stages.at(-1)))?.number;
  const links = [
    overall && pickerLink("?", "Overall", !chosen),
    stages.map((each) =>
      pickerLink(`?stage=${each.number}`, stageName(each), each.number === chosen),
    ),
  ];
  return [chosen, event.stage > 1 && h("nav", { class: "rounds", "aria-label": "Stages" }, links)];
}
