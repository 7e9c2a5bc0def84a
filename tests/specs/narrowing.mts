// Compiles only if the generated types narrow by their tags. Each expected error must occur.

import type { components } from "./dicehall.mjs";

type Schemas = components["schemas"];

export function readState(state: Schemas["State"]): number {
  // @ts-expect-error only some games have it
  state.table.turn_points;
  if (state.game === "farkle") {
    // @ts-expect-error Farkle has no sheets
    state.table.sheets;
    const ending: string = state.options.ending;
    const pairs: number = state.options.points.three_pairs ?? 0;
    return state.options.target - state.table.turn_points + ending.length + pairs;
  }
  if (state.game === "poker_dice") {
    // @ts-expect-error Poker Dice has no bonuses
    state.table.bonuses;
    return state.table.rolls_left;
  }
  if (state.game === "yatzy") return state.table.bonuses.length;
  if (state.game === "poker_dice_bonus") return Number(state.table.joker);
  // A game that is newer than this program.
  return state.seq + state.table.dice.length + state.legal.length;
}

export function readOptions(of: Schemas["Tournament"] | Schemas["Record"]): number | undefined {
  return of.game === "farkle" ? of.options.target : undefined;
}

export function readEvent(event: Schemas["Event"]): number {
  switch (event.type) {
    case "rolled":
      return event.dice.length;
    case "banked":
      // @ts-expect-error a bank fills no box
      event.category.length;
      return event.points;
    case "created":
      return event.game === "farkle" ? (event.options.target ?? 0) : 0;
    default:
      return event.seq;
  }
}
