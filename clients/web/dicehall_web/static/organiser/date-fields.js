// The settings that are times: the start, and the dates of the rounds.

/** @import {Setting} from "./setting-fields.js" */

import { h } from "../ui/dom.js";
import { button, field, input } from "../ui/forms.js";

/** A time as a `datetime-local` field wants it. @param {string | Date} time */
function localTime(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** A time that is left as it was keeps its seconds, which the field does not show. @type {(name: string, time?: string | null) => {control: HTMLInputElement, read: () => string | null}} */
function timeInput(name, time) {
  const shown = time && localTime(time);
  const control = input(name, { type: "datetime-local", value: shown });
  const read = () => (time && control.value === shown ? time : new Date(control.value).toJSON());
  return { control, read };
}

/** @type {(now: Record<string, any>) => Setting} */
export function startField(now) {
  const { control, read } = timeInput("starts_at", now.starts_at);
  const element = field("Starts at", control, "Leave it empty to start by hand.");
  return { name: "starts_at", element, read };
}

/** @type {(now: Record<string, any>) => Setting} */
export function roundDates(now) {
  /** @type {ReturnType<typeof timeInput>[]} */
  const dates = [];
  const fields = h("div", "fields roomy");
  const append = (/** @type {string} */ time) => {
    const date = timeInput(`round_dates.${dates.length}`, time);
    dates.push(date);
    fields.append(field(`Date of round ${dates.length}`, date.control));
  };
  const add = () => {
    const last = dates.at(-1)?.read();
    const next = new Date(last ?? Date.now());
    // By the calendar, so that the hour stays the same when the clocks change.
    if (last) next.setDate(next.getDate() + 7);
    append(next.toISOString());
  };
  now.round_dates?.forEach(append);
  const about = "A round waits for its date. Each new date is a week on; empty one to remove it.";
  return {
    name: "round_dates",
    element: h(
      "div",
      "whole stack",
      h("div", "", fields),
      h("div", "row", button("Add a round's date", add, "small"), h("small", "", about)),
    ),
    read: () => dates.flatMap(({ read }) => read() ?? []),
  };
}
