// Luck against skill, the chart of winning chances, and the mistakes.

/** @import {Action, Schemas} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {Scene} from "../table/scene.js" */
/** @import {Child} from "../ui/dom.js" */

import { lineChart } from "../ui/chart.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { badge, card, empty, figure, named } from "../ui/parts.js";
import { counted, number, percent, signed, titled } from "../ui/words.js";

/** @typedef {Schemas["Judgement"]} Judgement */
/** @typedef {{seq: number, seat: number, dice: number[], made: Action, judgement: Judgement, mark: string}} Decision */

/**
 * @typedef {object} Analysis
 * @property {string} unit
 * @property {Record<string, number>[]} seats
 * @property {Decision[]} decisions
 * @property {{seq: number, luck: number}[]} rolls
 * @property {{seq: number, seats: number[]}[] | null} chances
 */

/** @type {Record<string, string>} */
const TONES = { fine: "good", inaccuracy: "", mistake: "gold", blunder: "bad" };

/** @type {(analysis: Analysis) => (size: number) => string} */
const measure =
  ({ unit }) =>
  (size) =>
    unit === "win_chance" ? percent(size, 1) : number(size, 1);

/** @type {(analysis: Analysis, names: string[]) => HTMLElement} */
export function luckAndSkill(analysis, names) {
  const show = measure(analysis);
  const widest = Math.max(
    1e-9,
    ...analysis.seats.flatMap(({ luck, error }) => [Math.abs(luck), error]),
  );
  /** @type {(label: string, value: number) => HTMLElement} */
  const bar = (label, value) => {
    const length = h("span", {
      class: value < 0 ? "down" : "up",
      style: { width: `${(50 * Math.abs(value)) / widest}%` },
    });
    return h(
      "div",
      "measure",
      h("span", "", label),
      h("div", "measure-bar", length),
      h("strong", "", value ? signed(value, show) : show(0)),
    );
  };
  const seats = analysis.seats.map(
    ({ luck, error, judged_accuracy, inaccuracies, mistakes, blunders }, seat) =>
      h(
        "div",
        `seat-review seat-${seat}`,
        h(
          "div",
          "row spread",
          h("h3", "", named(names[seat])),
          h("dl", "", figure("Accuracy", number(judged_accuracy))),
        ),
        bar("Luck", luck),
        bar("Errors", -error),
        h(
          "small",
          "",
          [
            counted(inaccuracies, "inaccuracy", "inaccuracies"),
            counted(mistakes, "mistake"),
            counted(blunders, "blunder"),
          ].join(" · "),
        ),
      ),
  );
  const unit = analysis.unit === "win_chance" ? "chances of winning" : "points";
  return card(
    "Luck against skill",
    seats,
    h(
      "small",
      "",
      `In ${unit}: what the dice gave beyond the average, and what was lost against the choices that bring the most ${unit}. Accuracy and the marks also take the score into account, as hints do.`,
    ),
  );
}

/** @type {(analysis: Analysis, scenes: Scene[], names: string[], you: number, onPick: (step: number) => void) => {element: HTMLElement, point: (step: number) => void} | null} */
export function chancesChart({ chances, decisions }, scenes, names, you, onPick) {
  if (!chances) return null;
  const side = Math.max(you, 0);
  const bySeq = new Map(chances.map(({ seq, seats }) => [seq, seats[side]]));
  let latest = 0.5;
  const values = scenes.map(({ event }) => (latest = bySeq.get(event?.seq ?? 0) ?? latest));
  const marks = decisions
    .filter(({ mark }) => mark === "mistake" || mark === "blunder")
    .map(({ seq, mark }) => ({ index: stepBefore(scenes, seq), tone: TONES[mark] }));
  const span = `from ${percent(values[0])} to ${percent(latest)}, with a low of ${percent(Math.min(...values))} and a high of ${percent(Math.max(...values))}`;
  const label = `${you < 0 ? `The winning chances of ${names[side]}` : "Your winning chances"} went ${span}.`;
  const { element, point } = lineChart({
    label,
    values,
    range: [0, 1],
    ticks: ["100%", "50%", "0%"],
    base: 0.5,
    marks,
    onPick,
  });
  const legend = h(
    "small",
    "",
    "Above the middle, ",
    you < 0 ? [named(names[side]), " is"] : "you are",
    " ahead. Dots are mistakes and blunders. Pick a point to replay it.",
  );
  element.classList.add(`side-${side}`);
  return { element: card("Winning chances", element, legend), point };
}

/** The step that shows the dice on which a move was chosen. @type {(scenes: Scene[], seq: number) => number} */
export const stepBefore = (scenes, seq) => scenes.findIndex(({ event }) => event?.seq === seq) - 1;

/** What a decision lost, in the unit of its own judgement. @param {Judgement} judgement */
function costOf({ objective, exact, loss }) {
  const amount =
    objective === "win"
      ? `${percent(loss, 1)} in winning chances`
      : objective === "turns"
        ? `${number(loss, 2)} turns`
        : `${number(loss, 1)} points`;
  return `cost ${amount}${exact ? "" : ", at an estimate"}`;
}

/** @type {(board: Board, decision: Decision, name: string) => HTMLElement} */
function comparison({ story }, { dice, made, judgement, mark }, name) {
  /** @type {(label: string, action: Action) => HTMLElement} */
  const choice = (label, action) =>
    h(
      "span",
      "choice",
      h("small", "", label),
      diceRow(dice, action.hold),
      titled(story.describeMove(action, dice)),
    );
  const cost = mark !== "fine" && h("span", "muted", costOf(judgement));
  return h(
    "span",
    "comparison",
    h("span", "row", badge(titled(mark), TONES[mark]), h("strong", "", named(name)), cost),
    choice("Played", made),
    judgement.loss > 1e-9 && choice("Best", judgement.best),
  );
}

/**
 * What the coach says of the dice at one step: how lucky they were, and what was done with them.
 * @type {(board: Board, analysis: Analysis, scenes: Scene[], step: number, names: string[]) => Child}
 */
export function remark(board, analysis, scenes, step, names) {
  const roll = analysis.rolls.find(({ seq }) => seq === scenes[step].event?.seq);
  const decision = analysis.decisions.find(({ seq }) => seq === scenes[step + 1]?.event?.seq);
  return [
    decision
      ? comparison(board, decision, names[decision.seat])
      : h("p", "muted", "There is nothing to decide here."),
    roll && h("p", "", "Luck of the roll: ", h("strong", "", signed(roll.luck, measure(analysis)))),
  ];
}

/**
 * The player's own mistakes, with each other seat's folded away beneath them.
 * @type {(board: Board, analysis: Analysis, names: string[], you: number, onPick: (seq: number) => void) => HTMLElement}
 */
export function mistakes(board, analysis, names, you, onPick) {
  // Losses may be in different units, which the marks make comparable.
  const gravity = (/** @type {Decision} */ { mark }) => Object.keys(TONES).indexOf(mark);
  const marked = analysis.decisions
    .filter(({ mark }) => mark !== "fine")
    .sort((a, b) => gravity(b) - gravity(a) || b.judgement.loss - a.judgement.loss);
  /** @param {Decision} decision */
  const entry = (decision) =>
    h(
      "button",
      { class: `mistake seat-${decision.seat}`, onclick: () => onPick(decision.seq) },
      comparison(board, decision, names[decision.seat]),
    );
  const bySeat = names.map((_, at) => marked.filter(({ seat }) => seat === at).map(entry));
  /** @param {HTMLElement[]} entries */
  const listOf = (entries) =>
    entries.length ? h("div", "mistakes", entries) : empty("Not one. Every choice was sound.");
  const others = bySeat.map(
    (entries, seat) =>
      seat !== you &&
      h(
        "details",
        { open: bySeat.length < 3 && (you >= 0 || seat === 0) },
        h("summary", "", named(names[seat]), ` (${entries.length})`),
        listOf(entries),
      ),
  );
  return you < 0
    ? card("Mistakes, costliest first", others)
    : card(
        "Your mistakes, costliest first",
        listOf(bySeat[you]),
        names.length > 1 && h("details", "", h("summary", "", "The other side's mistakes"), others),
      );
}
