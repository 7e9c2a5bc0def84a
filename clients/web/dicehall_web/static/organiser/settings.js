// The form for a tournament's settings, new or changed.

/** @import {Tournament} from "../tournament/event.js" */
/** @import {Values} from "../ui/forms.js" */
/** @import {Game} from "../ui/house-rules.js" */
/** @import {Setting} from "./setting-fields.js" */

import { h } from "../ui/dom.js";
import { form, reveal, valuesOf } from "../ui/forms.js";
import { settingFields } from "./setting-fields.js";

const DEFAULTS = {
  game: "poker_dice",
  format: "swiss",
  online: true,
  best_of: 1,
  clock: { turn_seconds: 120 },
  grace_seconds: 600,
  visibility: "unlisted",
  late_entry: true,
  half_point_byes: 1,
  table_size: 4,
};

const CHANGEABLE_IN_PLAY =
  "name description visibility admission max_entries rounds tiebreaks clock advance grace_seconds late_entry half_point_byes".split(
    " ",
  );

/**
 * @param {Game[]} games
 * @param {Tournament | null} event
 * @param {(settings: Record<string, unknown>) => unknown} save gets the settings that differ from the event's
 */
export function settingsForm(games, event, save) {
  /** @type {Record<string, any>} */
  const now = event ?? DEFAULTS;
  const open = (/** @type {Setting} */ { name }) =>
    !event || event.status === "open" || CHANGEABLE_IN_PLAY.includes(name);
  const sections = Object.entries(settingFields(games, now)).map(([title, settings]) => ({
    title,
    settings: settings
      .filter(open)
      .map((setting) => ({ ...setting, part: h("fieldset", "contents", setting.element) })),
  }));
  const all = sections.flatMap(({ settings }) => settings);
  const send = (/** @type {Values} */ values) => {
    const wanted = all
      .filter(({ part }) => !part.disabled)
      .map(({ name, read }) => /** @type {const} */ ([name, read(values)]));
    return save(
      Object.fromEntries(
        wanted.filter(
          ([name, value]) => !event || JSON.stringify(value) !== JSON.stringify(now[name]),
        ),
      ),
    );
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
    for (const { part, applies } of all) reveal(part, applies?.(values) ?? true);
  };
  element.addEventListener("change", adapt);
  adapt();
  return element;
}
