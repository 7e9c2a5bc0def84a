// Sets the player the positions in which they lost most, one after another.

/** @import {Schemas} from "../../sdk/types.mjs" */
/** @typedef {Schemas["PracticePosition"]} Position */
/** @typedef {Schemas["PracticePositions"]} Positions */

import { boardFor } from "../boards/index.js";
import { gameOf } from "../shell/games.js";
import { account, hall } from "../shell/session.js";
import { SOLVING_PATIENCE } from "../table/hint.js";
import { fill, h } from "../ui/dom.js";
import { announce, complain } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { card, empty, heading, linkButton } from "../ui/parts.js";
import { counted, moment, terms } from "../ui/words.js";
import { Choosing } from "./choosing.js";
import { reviewing } from "./reviewing.js";
import { everyChoice, headline, whatNext } from "./verdict.js";

const TITLE = "Practise your mistakes";

/** @type {import("../shell/router.js").Page} */
export default async function practicePage({ query, signal, title }) {
  title(TITLE);
  if (!account) {
    const play = linkButton("/", "Play a match", "primary");
    return h("div", "page", heading(TITLE), empty(["Nothing to practise yet. ", play]));
  }
  const match = query.get("match") || undefined;
  const which = match ? { match } : { game: query.get("game") || undefined };
  const stage = h("div");
  const left = h("span");
  /** Whether each answer of this visit was right, by its position. @type {Map<string, boolean>} */
  const answered = new Map();
  const keyOf = (/** @type {Position} */ position) => `${position.match}/${position.seq}`;
  let onBoard = new AbortController();
  let idle = false;
  let reviewed = false;

  /** With nothing to set while matches are being reviewed, it is `idle` until there are more. @returns {Promise<void>} */
  async function next() {
    idle = false;
    const complete = reviewed;
    const found = await hall.practice.positions(which);
    // One match's list has the answered positions too.
    const open = found.positions.filter((each) => !match || !answered.has(keyOf(each)));
    const count = match ? open.length : found.due;
    if (open.length) await pose(open[0]);
    else if (complete) fill(stage, ending(found, [...answered.values()], match));
    else if (reviewed) return next();
    else {
      fill(stage);
      idle = true;
    }
    fill(left, count ? `${counted(count, "position")} to go.` : "");
  }

  /** @param {Position} position */
  async function pose(position) {
    const [{ state }, record] = await Promise.all([
      hall.practice.position(position),
      hall.record(position.match),
    ]);
    const game = gameOf(state);
    const board = boardFor(game);
    const odds = board.drawing.showsOdds ? await hall.get(`/v1/games/${game.id}/odds`) : null;
    onBoard.abort();
    onBoard = new AbortController();
    const events = record.events.slice(0, state.seq);
    const until = AbortSignal.any([signal, onBoard.signal]);
    const remarks = h("div", "remarks");
    const choosing = new Choosing(board, { state, events, odds }, until, async (action) => {
      const options = { signal: until, patience: SOLVING_PATIENCE };
      const verdict = await hall.practice.answer(position, action, options);
      answered.set(keyOf(position), verdict.right);
      const best = verdict.choices[0].action;
      choosing.reveal(best, `Best: ${board.story.describeMove(best, state.table.dice)}.`);
      const onward = button("Next position", next, "primary");
      const review = linkButton(`/m/${position.match}/review`, "Review the match");
      const choices = everyChoice(board, state, verdict, action);
      const actions = h("div", "row", onward, review);
      fill(remarks, card(headline(verdict), h("p", "", whatNext(verdict)), actions, choices));
      announce(headline(verdict));
      onward.focus();
    });
    const { felt, scores, controls } = choosing.view;
    const rules = terms({ ...state, clock: null, rated: false });
    const about = rules ? `${game.name} · ${rules}` : game.name;
    const task = position.missed ? "You missed this one before." : "You lost ground here.";
    const bar = h("div", "toolbar", h("p", "", `${task} Choose again.`, h("span", "muted", about)));
    fill(stage, h("div", "table", bar, felt, h("div", "side", scores), remarks));
    if (!answered.size) return;
    controls.focus({ preventScroll: true });
    stage.scrollIntoView({ block: "start" });
  }

  const carryOn = () => idle && next().catch(complain);
  await next();
  const progress = reviewing(which, signal, carryOn);
  progress.finished.then((whole) => {
    reviewed = whole;
    if (whole) carryOn();
  });
  return h("div", "page practice", heading(TITLE, left), progress.element, stage);
}

/** @type {(found: Positions, answers: boolean[], match?: string) => HTMLElement} */
function ending({ later, learnt, next_due_at }, answers, match) {
  const right = answers.filter(Boolean).length;
  const sentences = [
    answers.length > 0 && `You got ${right} of ${answers.length} right.`,
    next_due_at &&
      `${counted(later, "position")} will come back, starting on ${moment(next_due_at)}.`,
    learnt > 0 && `You have learnt ${counted(learnt, "position")}.`,
  ].filter(Boolean);
  const none = match ? "You made no mistake in this match." : "No mistakes have been found yet.";
  return card(
    sentences.length ? "That is all for now" : "Nothing to practise",
    h("p", { role: "status" }, sentences.join(" ") || none),
    h(
      "div",
      "row",
      linkButton("/", "Play a match", "primary"),
      match && linkButton("/practice", "Practise from all matches"),
      linkButton("/stats", "Statistics"),
    ),
  );
}
