// The form for a tournament's settings, new or changed.

/** @import {Tournament} from "../tournament/event.js" */
/** @import {Values} from "../ui/forms.js" */
/** @import {Setting} from "./setting-fields.js" */

import { games } from "../shell/games.js";
import { formats } from "../tournament/formats.js";
import { h } from "../ui/dom.js";
import { form, reveal, valuesOf } from "../ui/forms.js";
import { settingFields } from "./setting-fields.js";

const DEFAULTS = {
  online: true,
  clock: { turn_seconds: 120 },
  grace_seconds: 600,
  visibility: "unlisted",
  late_entry: true,
  half_point_byes: 1,
  max_no_shows: 2,
};

const CHANGEABLE_IN_PLAY =
  `name description visibility admission max_entries tiebreaks clock advance
  grace_seconds late_entry half_point_byes then confirm_cuts reporting max_no_shows round_dates
  round_seconds`.split(/\s+/);

/**
 * @param {Tournament | null} event
 * @param {(settings: Record<string, unknown>) => unknown} save gets the settings that differ from the event's
 */
export function settingsForm(event, save) {
  /** @type {Record<string, any>} */
  const now = event ?? { ...DEFAULTS, game: games[0].id, format: formats[0].id };
  const open = (/** @type {Setting} */ { name, live }) =>
    !event || event.status === "open" || live || CHANGEABLE_IN_PLAY.includes(name);
  const sections = Object.entries(settingFields(now)).map(([title, settings]) => ({
    title,
    settings: settings
      .filter(open)
      .map((setting) => ({ ...setting, part: h("fieldset", "contents", setting.element) })),
  }));
  const all = sections.flatMap(({ settings }) => settings);
  const send = (/** @type {Values} */ values) => {
    // A new format would take its own default for a setting that is left out.
    const newFormat = "format" in values && values.format !== now.format;
    const wanted = all
      .filter(({ part, otherwise }) => !part.disabled || otherwise !== undefined)
      .map((setting) => ({
        ...setting,
        value: setting.part.disabled ? setting.otherwise : setting.read(values),
      }))
      .filter(
        ({ name, value, ofFormat }) =>
          !event || (ofFormat && newFormat) || JSON.stringify(value) !== JSON.stringify(now[name]),
      );
    return save(Object.fromEntries(wanted.map(({ name, value }) => [name, value])));
  };
  const element = form(
    event ? "Save settings" : "Create the tournament",
    send,
    sections.map(({ title, settings }) =>
      h(
        "section",
        "card stack",
        h("h2", "", title),
        h(
          "div",
          "fields roomy",
          settings.map(({ part }) => part),
        ),
      ),
    ),
  );
  const adapt = () => {
    const values = {
      game: now.game,
      format: now.format,
      online: String(now.online),
      ...valuesOf(element),
    };
    for (const { part, applies } of all) reveal(part, !applies || Boolean(applies(values)));
  };
  element.addEventListener("change", adapt);
  adapt();
  return element;
}
