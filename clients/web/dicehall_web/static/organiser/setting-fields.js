// A tournament's settings as form fields: how each is asked for, read, and when it applies.

/** @import {Choices, Values} from "../ui/forms.js" */

import { games } from "../shell/games.js";
import { formats, tiebreaks, traitsOf } from "../tournament/formats.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, select } from "../ui/forms.js";
import {
  clockField,
  lengthChoices,
  optionFields,
  readClock,
  readOptions,
} from "../ui/house-rules.js";
import { formatFields } from "./format-fields.js";

/**
 * @typedef {object} Setting
 * @property {string} name as the API has it
 * @property {HTMLElement} element
 * @property {(values: Values) => unknown} read
 * @property {(values: Values) => unknown} [applies] given the rest of the form; always, if absent
 * @property {boolean} [ofFormat] whether it is one of a format's own settings
 * @property {boolean} [live] whether such a setting may change after the start
 */

/** @param {Values} values */
const online = (values) => values.online === "true";

/** @type {(things: {id: string, name: string}[]) => Choices} */
const choicesOf = (things) => things.map(({ id, name }) => [id, name]);

/** A time as a `datetime-local` field wants it. @param {string} time */
const localTime = (time) =>
  new Date(Date.parse(time) - new Date(time).getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16);

/** @type {(now: Record<string, any>) => Record<string, Setting[]>} */
export function settingFields(now) {
  /** @type {(name: string, label: string, choices: Choices, parse?: (value: string) => unknown) => Setting} */
  const choice = (name, label, choices, parse = String) => ({
    name,
    element: field(label, select(name, choices, now[name])),
    read: (values) => parse(values[name]),
  });
  /** @type {(name: string, label: string, min: number, max: number, blank?: string) => Setting} */
  const count = (name, label, min, max, blank) => ({
    name,
    element: field(
      label,
      input(name, {
        type: "number",
        min,
        max,
        value: now[name],
        placeholder: blank,
        required: !blank,
      }),
    ),
    read: (values) => (values[name] ? Number(values[name]) : null),
  });
  /** @type {(name: string, label: string) => Setting} */
  const flag = (name, label) => ({
    name,
    element: checkbox(name, label, now[name]),
    read: (values) => name in values,
  });
  const ranks = tiebreaks.map((_, at) => `tiebreak${at}`);
  const tiebreakFields = ranks.map((name, at) =>
    field(
      `Tie-break ${at + 1}`,
      select(
        name,
        [["", now.id || at ? "None" : "The format's usual"], ...choicesOf(tiebreaks)],
        now.tiebreaks?.[at],
      ),
    ),
  );
  const startsAt = now.starts_at && localTime(now.starts_at);

  return {
    "The event": [
      {
        name: "name",
        element: h(
          "div",
          "whole",
          field("Name", input("name", { required: true, maxlength: 100, value: now.name })),
        ),
        read: ({ name }) => name,
      },
      choice("game", "Game", choicesOf(games)),
      choice("format", "Format", choicesOf(formats)),
      choice(
        "online",
        "Played",
        [
          ["true", "Online"],
          ["false", "With real dice"],
        ],
        JSON.parse,
      ),
      ...formatFields(now),
      ...games.map((game) => ({
        name: "options",
        element: h("div", "whole", optionFields(game, now.options)),
        read: (/** @type {Values} */ values) => readOptions(game, values),
        applies: (/** @type {Values} */ values) => values.game === game.id,
      })),
      {
        name: "description",
        element: h(
          "div",
          "whole",
          field(
            "Description",
            h("textarea", { name: "description", maxlength: 2000, rows: 2 }, now.description),
          ),
        ),
        read: ({ description }) => description,
      },
    ],
    Entry: [
      choice("visibility", "Who can see it", [
        ["unlisted", "Anyone with the link"],
        ["public", "Everyone: it is listed"],
        ["private", "Only those in it"],
      ]),
      choice("admission", "Who can enter", [
        ["open", "Anyone who sees it"],
        ["invitation", "Only the invited"],
      ]),
      count("max_entries", "Most entries", 2, 4096, "No cap"),
      choice("seeding", "Seeding", [
        ["manual", "As listed"],
        ["rating", "By rating"],
        ["lot", "By lot"],
      ]),
      flag("check_in", "Players must check in"),
      {
        ...flag("late_entry", "Players may enter late"),
        applies: (values) => traitsOf(values).late_entries,
      },
    ],
    Running: [
      {
        name: "starts_at",
        element: field(
          "Starts at",
          input("starts_at", { type: "datetime-local", value: startsAt }),
          "Leave it empty to start by hand.",
        ),
        read: ({ starts_at }) =>
          starts_at === startsAt
            ? now.starts_at
            : starts_at
              ? new Date(starts_at).toISOString()
              : null,
      },
      choice("advance", "Next round", [
        ["auto", "Starts by itself"],
        ["manual", "Waits for my word"],
      ]),
      {
        name: "clock",
        element: clockField(now.clock?.turn_seconds),
        read: readClock,
        applies: online,
      },
      {
        ...choice(
          "grace_seconds",
          "No-shows forfeit after",
          lengthChoices([120, 300, 600, 1800, 3600, 86_400, 604_800], now.grace_seconds),
          Number,
        ),
        applies: online,
      },
      {
        ...count("half_point_byes", "Half-point byes each", 0, 50),
        applies: (values) => traitsOf(values).half_point_byes,
      },
    ],
    "Tie-breaks": [
      {
        name: "tiebreaks",
        element: h("div", "contents", tiebreakFields),
        read: (values) => {
          const chosen = ranks.map((name) => values[name]).filter(Boolean);
          return chosen.length || now.id ? chosen : undefined;
        },
      },
    ],
  };
}
