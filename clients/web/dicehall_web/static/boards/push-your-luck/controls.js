/** @import {Game} from "../../../sdk/types.mjs" */
/** @import {Controls, Turn} from "../board.js" */

import { listedHolds } from "../../table/offers.js";
import { counted, number, spelled } from "../../ui/words.js";
import { bustWord } from "./story.js";

/** How many dice a roll with the present hold throws. @type {(game: Game, turn: Turn) => number} */
export const nextThrow = (game, { state, held }) =>
  state.table.dice.length - held.length || game.dice;

/** The turn's points with the dice that are picked. @param {Turn} turn */
const stakeOf = ({ state, offers }) => (state.table.turn_points ?? 0) + (offers.roll?.points ?? 0);

/** On a last turn, how far behind the leader a bank would leave the player. Null on any other. @param {Turn} turn */
function deficit(turn) {
  const { seats, table, turn: mover } = turn.state;
  const rivals = seats.filter(({ left }, seat) => seat !== mover && !left);
  if (!table.last_round || !rivals.length) return null;
  return Math.max(...rivals.map(({ total }) => total)) - seats[mover ?? 0].total - stakeOf(turn);
}

/** What to do with the dice, leaving the score aside. @type {(game: Game, turn: Turn) => string} */
function nextStep(game, { state: { table, turn }, offers, held }) {
  if (!table.dice.length)
    return table.last_round ? "This is your last turn." : "Your turn to roll.";
  if (!held.length) return "Pick the scoring dice to keep.";
  if (!offers.roll) return "Every die that you keep must score.";
  if (held.length === table.dice.length)
    return `Hot dice! You ${offers.bank ? "may" : "must"} roll all ${spelled(game.dice)} again.`;
  const bank = table.on_board?.[turn ?? 0] ? "a bank" : "your first bank";
  return offers.bank
    ? "Roll on, or bank."
    : `Roll on: ${bank} needs ${number(table.least_bank ?? 0)}.`;
}

/** @type {(game: Game) => Controls} */
export const controls = (game) => ({
  buttons(turn) {
    const { roll, bank } = turn?.offers ?? {};
    const thrown = roll && turn?.state.table.dice.length && nextThrow(game, turn);
    const banked = bank && turn && stakeOf(turn);
    const loses = turn && (deficit(turn) ?? 0) > 0;
    return [
      { key: "a", label: "Keep all", hold: turn && listedHolds(turn.state)[0] },
      {
        key: "r",
        label: thrown ? `Roll ${counted(thrown, "die", "dice")}` : "Roll",
        look: "big primary",
        action: roll?.action,
      },
      {
        key: "b",
        label: banked ? `Bank ${number(banked)}` : "Bank",
        look: loses ? "big" : "big ivory",
        action: bank?.action,
      },
    ];
  },

  prompt(turn) {
    const behind = deficit(turn) ?? -1;
    if (turn.offers.bank && behind >= 0) {
      return behind
        ? `Roll on: a bank now leaves you ${number(behind)} behind.`
        : "Roll on: a bank now only draws level.";
    }
    const penalty = turn.state.table.penalty_at_stake;
    const stakes =
      behind > 0
        ? `You need more than ${number(behind)} to lead.`
        : penalty && `One more ${bustWord(game)} costs ${number(penalty)}.`;
    return [nextStep(game, turn), stakes].filter(Boolean).join(" ");
  },

  keys: [
    ["A", "Keep all that scores"],
    ["B", "Bank"],
  ],
});
