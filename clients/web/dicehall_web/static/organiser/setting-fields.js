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
import { roundDates, startField } from "./date-fields.js";
import { formatFields } from "./format-fields.js";
import { laterStages } from "./stage-fields.js";

/**
 * @typedef {object} Setting
 * @property {string} name as the API has it
 * @property {HTMLElement} element
 * @property {(values: Values) => unknown} read
 * @property {(values: Values) => unknown} [applies] given the rest of the form; always, if absent
 * @property {unknown} [otherwise] the value that it must go back to when it does not apply
 * @property {boolean} [ofFormat] whether it is one of a format's own settings
 * @property {boolean} [live] whether such a setting may change after the start
 */

/** @param {Values} values */
const online = (values) => values.online === "true";

/** @type {(things: {id: string, name: string}[]) => Choices} */
const choicesOf = (things) => things.map(({ id, name }) => [id, name]);

/** @param {Values} values */
const hasLaterStage = (values) => Object.keys(values).some((key) => key.startsWith("then."));

/** @param {Values} values */
const hasRounds = (values) => !traitsOf(values).continuous || hasLaterStage(values);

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
  /** @type {(name: string, label: string, checked?: boolean) => Setting} */
  const flag = (name, label, checked = now[name]) => ({
    name,
    element: checkbox(name, label, checked),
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
    "Later stages": [
      laterStages(now),
      {
        ...flag(
          "confirm_cuts",
          "Show me each cut before it is made",
          !now.then?.length || now.confirm_cuts,
        ),
        applies: hasLaterStage,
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
      startField(now),
      choice("advance", "Next round", [
        ["auto", "Starts by itself"],
        ["manual", "Waits for my word"],
      ]),
      {
        name: "round_seconds",
        element: field(
          "Round timer, in minutes",
          input("round_minutes", {
            type: "number",
            min: 1,
            max: 1440,
            step: "any",
            placeholder: "None",
            value: now.round_seconds && now.round_seconds / 60,
          }),
          "It is shown on the projector, and decides nothing.",
        ),
        read: ({ round_minutes }) =>
          round_minutes ? Math.round(Number(round_minutes) * 60) : null,
        applies: hasRounds,
      },
      {
        ...choice("reporting", "Results come from", [
          ["organisers", "The organisers"],
          ["players", "The players, who confirm"],
        ]),
        applies: (values) => !online(values),
        otherwise: "organisers",
      },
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
      { ...count("max_no_shows", "No-shows that withdraw", 1, 50, "No limit"), applies: hasRounds },
      {
        ...count("half_point_byes", "Half-point byes each", 0, 50),
        applies: (values) => traitsOf(values).half_point_byes,
      },
      { ...flag("rated", "Matches are rated"), applies: online, otherwise: false },
      { ...roundDates(now), applies: hasRounds },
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
