/** @import {Seat} from "../../sdk/types.mjs" */
/** @import {Scene} from "./scene.js" */

import { classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { named } from "../ui/parts.js";
import { number, seatNames } from "../ui/words.js";

/** @param {Seat} seat */
function token(seat) {
  if (seat.kind === "bot" || seat.bot) return icon("bot");
  if (seat.kind === "roster") return icon("tape");
  return seat.name ? [...seat.name][0].toUpperCase() : "?";
}

/** A name that keeps the number at its end when the rest is cut short. @param {string} name */
function clippable(name) {
  const [, stem, tail] = name.match(/^(.*?)( \d{1,2})?$/s) ?? [];
  return h("span", { class: "clippable", title: name }, named(stem), tail);
}

/** @type {(seat: Seat, yours: boolean, present?: boolean) => string} */
function standing(seat, yours, present) {
  if (seat.left) return "Left";
  if (seat.kind === "invite") return "Invited";
  if (yours) return "You";
  if (seat.kind !== "person") return { bot: "Computer", roster: "Recording" }[seat.kind] ?? "";
  const where = present === undefined ? "" : present ? "Here" : "Away";
  return [seat.bot && "Bot", where].filter(Boolean).join(" · ");
}

/**
 * The players around the felt, with their running totals.
 * @param {Seat[]} seats
 * @param {Scene} scene
 * @param {{you?: number, present?: boolean[]}} [live]
 */
export function plaques(seats, { turn, totals }, { you, present = [] } = {}) {
  const names = seatNames(seats);
  return seats.map((seat, at) => {
    const name = clippable(names[at]);
    const here = seat.kind === "person" && present[at];
    const usual = !seat.left && at !== you && (here || ["bot", "roster"].includes(seat.kind));
    return h(
      "li",
      { class: classes(`plaque seat-${at}`, seat.left && "gone"), "aria-current": at === turn },
      h("span", { class: classes("token", here && "here"), "aria-hidden": true }, token(seat)),
      h(
        "span",
        "who-sits",
        seat.account_id && seat.name !== null
          ? h("a", { href: `/players/${seat.account_id}`, "data-key": `seat${at}` }, name)
          : name,
        h("small", classes(usual && "usual"), standing(seat, at === you, present[at])),
      ),
      h("strong", "total", number(totals[at])),
    );
  });
}
