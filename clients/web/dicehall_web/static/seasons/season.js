// What the season pages share: the shapes, the words and the form of settings.

import { h } from "../ui/dom.js";
import { field, form, input, reveal, select } from "../ui/forms.js";
import { counted } from "../ui/words.js";

/** @typedef {{id: string, name: string, visibility: string, scoring: string, place_points: number[], attendance_points: number, best: number | null, organiser_id: string | null}} Season */
/** @typedef {{tournament: string, name: string, status: string, started_at: string | null, counts: boolean}} SeasonEvent */

/**
 * A season as one of its sections is given it.
 * @typedef {object} Shown
 * @property {Season} season
 * @property {SeasonEvent[]} events
 * @property {boolean} organiser
 * @property {string} path of the season in the API
 * @property {(method: string, path: string, body?: unknown) => Promise<any>} change followed by a fresh drawing
 */

/** @type {Record<string, string>} */
const SCORING = {
  place: "Points by place",
  score: "The points scored in each event",
  dice: "The dice totals of each event",
};

/** @type {import("../ui/forms.js").Choices} */
const VISIBILITY = [
  ["unlisted", "Anyone with the link"],
  ["public", "Everyone: it is listed"],
  ["private", "Only its players"],
];

/** @param {Season} season */
export const outline = ({ scoring, attendance_points, best }) =>
  [
    SCORING[scoring],
    attendance_points > 0 && `${counted(attendance_points, "point")} for playing`,
    best && `the best ${best === 1 ? "event counts" : `${best} events count`}`,
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {Season | null} season
 * @param {(settings: Record<string, unknown>) => unknown} save
 */
export function seasonForm(season, save) {
  const scoring = select("scoring", Object.entries(SCORING), season?.scoring);
  const placePoints = input("places", {
    required: true,
    pattern: String.raw`\s*\d+(\.\d+)?([,\s]+\d+(\.\d+)?)*\s*`,
    value: (season?.place_points ?? [10, 8, 6, 5, 4, 3, 2, 1]).join(", "),
  });
  const places = h(
    "fieldset",
    "contents",
    field("Points for each place", placePoints, "First place first, with commas between."),
  );
  const adapt = () => reveal(places, scoring.value === "place");
  scoring.addEventListener("change", adapt);
  adapt();
  const attendance = { type: "number", min: 0, step: "any", value: season?.attendance_points ?? 0 };
  return form(
    season ? "Save settings" : "Create the season",
    (values) =>
      save({
        name: values.name,
        visibility: values.visibility,
        scoring: values.scoring,
        place_points: values.places
          ?.trim()
          .split(/[,\s]+/)
          .map(Number),
        attendance_points: Number(values.attendance),
        best: Number(values.best) || null,
      }),
    field("Name", input("name", { required: true, maxlength: 100, value: season?.name })),
    h(
      "div",
      "fields roomy",
      field("Scoring", scoring),
      places,
      field("Points for playing", input("attendance", attendance)),
      field(
        "Events that count",
        input("best", { type: "number", min: 1, max: 60, value: season?.best }),
        "Each member's best. Leave it empty to count all.",
      ),
      field("Who can see it", select("visibility", VISIBILITY, season?.visibility)),
    ),
  );
}
