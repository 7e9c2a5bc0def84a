/** @import {Analysis} from "./analysis.js" */

import { boardFor } from "../boards/index.js";
import { gameOf } from "../shell/games.js";
import { go } from "../shell/router.js";
import { hall, seatOf } from "../shell/session.js";
import { fairnessMark } from "../table/fairness.js";
import { SOLVING_PATIENCE } from "../table/hint.js";
import { headline, summary } from "../table/outcome.js";
import { namesIn } from "../table/view.js";
import { fill, h, set } from "../ui/dom.js";
import { explain, wasAborted } from "../ui/feedback.js";
import { card, empty, heading, linkButton } from "../ui/parts.js";
import { whileSolving } from "../ui/words.js";
import { chancesChart, luckAndSkill, mistakes, remark, stepBefore } from "./analysis.js";
import { replayer, scenesOf } from "./replay.js";

/** @type {import("../shell/router.js").Page} */
export default async function reviewPage({ params: { id }, query, signal, title }) {
  const [state, record] = await Promise.all([hall.match(id), hall.record(id)]);
  const game = gameOf(state);
  const board = boardFor(game);
  const scenes = scenesOf(board, state.seats.length, record.events);
  if (!state.result || !scenes.length) {
    await go(`/m/${id}`, { replace: true });
    return h("div");
  }
  title(`Review · ${game.name}`);
  const names = namesIn(state);
  const you = seatOf(state);
  const solved = h("progress", { "aria-label": "Analysis" });
  const waiting = h("p", "muted", "Going through the moves…");
  const overview = h("div", "columns");
  /** @param {import("../../sdk/dicehall.mjs").DicehallError} error */
  const onRetry = ({ problem: { progress } }) => {
    fill(waiting, whileSolving(progress));
    set(solved, { value: progress });
  };
  const coach = h("div", "stack coach");
  const mistakeList = h("div", "", card("Mistakes", waiting, solved));
  let step = Number(query.get("move")) || 0;
  let annotate = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let bookmark;

  const onStep = (/** @type {number} */ next) => {
    step = next;
    annotate();
    // Browsers throttle a page that rewrites its address as fast as a slider moves.
    clearTimeout(bookmark);
    bookmark = setTimeout(
      () =>
        signal.aborted ||
        history.replaceState(null, "", step ? `?move=${step}` : location.pathname),
      200,
    );
  };
  const seats = state.seats.map((seat) => ({ ...seat, left: false }));
  const replay = replayer({ board, scenes, seats, options: state.options, you, signal, onStep });
  replay.seek(Math.trunc(step));
  const jump = (/** @type {number} */ next) => {
    replay.seek(next);
    replay.felt.scrollIntoView({ block: "start" });
  };

  /** @param {Analysis} analysis */
  const analysed = (analysis) => {
    const chart = chancesChart(analysis, scenes, names, you, jump);
    fill(overview, chart?.element, luckAndSkill(analysis, names));
    fill(
      mistakeList,
      mistakes(board, analysis, names, you, (seq) => jump(stepBefore(scenes, seq))),
    );
    annotate = () => {
      fill(coach, remark(board, analysis, scenes, step, names));
      chart?.point(step);
    };
    annotate();
  };
  // Unusual house rules are solved on demand, which can take minutes. The replay need not wait.
  if (game.strategy) {
    hall
      .request("GET", `/v1/matches/${id}/analysis`, { patience: SOLVING_PATIENCE, signal, onRetry })
      .then(analysed, (error) => {
        if (!wasAborted(error)) fill(mistakeList, card("Mistakes", empty(explain(error))));
      });
  }

  return h(
    "div",
    "page review",
    heading(
      headline(state),
      `${game.name}. ${summary(state)}`,
      fairnessMark(record),
      game.strategy &&
        you >= 0 &&
        state.status === "finished" &&
        linkButton(`/practice?match=${id}`, "Practise your mistakes", "small"),
      linkButton(`/m/${id}`, "Back to the table", "small"),
    ),
    game.strategy && mistakeList,
    h(
      "div",
      "table",
      replay.felt,
      h("div", "side", replay.scores),
      game.strategy && h("div", "remarks", card("With these dice", coach)),
    ),
    game.strategy && overview,
  );
}
