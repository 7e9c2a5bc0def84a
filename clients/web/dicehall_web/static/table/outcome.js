// How a match ended, and what to do next.

/** @import {MatchEvent, State} from "../../sdk/types.mjs" */
/** @import {Child} from "../ui/dom.js" */

import { rematchOffer } from "../lobby/rematch.js";
import { hall, seatOf } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { linkButton } from "../ui/parts.js";
import { listed, number, seatNames } from "../ui/words.js";
import { ratingNews, rosterNews } from "./aftermath.js";
import { fairnessMark } from "./fairness.js";
import { trophy } from "./victory.js";

/** @type {Record<string, string>} */
const REASONS = {
  resigned: "By resignation.",
  timed_out: "On time.",
  expired: "A player did not come, or it stood idle for too long.",
  cancelled: "It was cancelled.",
  ruling: "By the organiser's ruling.",
};

/** @param {State} state */
export function headline(state) {
  const { seats, result, status } = state;
  const winners = result?.winners ?? [];
  if (status === "abandoned") return "Match abandoned";
  if (seats.length === 1) return `${number(seats[0].total)} points`;
  if (!winners.length) return "No winner";
  if (winners.length > 1) {
    return seats.length > 2
      ? `${listed(winners.map((at) => seatNames(seats)[at]))} draw`
      : "A draw";
  }
  return winners[0] === seatOf(state) ? "You win!" : `${seatNames(seats)[winners[0]]} wins`;
}

/** @param {State} state */
export function summary({ seats, result, deal }) {
  if (deal && result?.reason === "expired") return "It was not finished in time.";
  const scores =
    result?.reason === "completed" && seats.length > 1 ? seats.map(({ total }) => total) : [];
  const line = scores.length
    ? `${scores
        .sort((a, b) => b - a)
        .map((total) => number(total))
        .join(scores.length > 2 ? ", " : " to ")}.`
    : "";
  return `${line} ${REASONS[result?.reason ?? ""] ?? ""}`.trim();
}

/** Whether the player has won outright. @param {State} state */
export const youWon = (state) => String(state.result?.winners) === String(seatOf(state));

/** A line that is filled when its words have been fetched. @param {Promise<Child>} words */
function lineOf(words) {
  const line = h("p", { role: "status" });
  words.then((text) => fill(line, text), complain);
  return line;
}

/**
 * @param {State} state
 * @param {MatchEvent[]} events
 * @param {{live: boolean, signal: AbortSignal}} page `live`: it saw the match end
 */
export function outcome(state, events, { live, signal }) {
  const { id, tournament, deal } = state;
  const started = events.some(({ type }) => type === "started");
  const rematch = started && !tournament && !deal ? rematchOffer(state, signal) : null;
  const mark = h("div");
  if (started) hall.record(id).then((record) => fill(mark, fairnessMark(record)), complain);
  return h(
    "div",
    { class: "outcome", tabindex: -1 },
    youWon(state) && trophy(live),
    h("h2", "", headline(state)),
    h("p", "", summary(state)),
    lineOf(ratingNews(state, signal)),
    lineOf(rosterNews(state, events)),
    rematch?.note,
    h(
      "div",
      "row",
      tournament
        ? linkButton(`/t/${tournament}`, "Back to the tournament", "primary")
        : deal
          ? linkButton(`/d/${deal}`, "Back to the deal", "primary")
          : rematch?.buttons,
      started
        ? linkButton(`/m/${id}/review`, "Review the match")
        : linkButton("/", "Back to the hall"),
    ),
    mark,
  );
}
