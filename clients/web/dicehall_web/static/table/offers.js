// Reads `legal` for the controls: which dice may be picked, and what the pick allows.

/** @import {Legal, State} from "../../sdk/types.mjs" */

/**
 * @typedef {object} Offers
 * @property {number[]} usable positions that may be held
 * @property {Legal} [roll] rolling with the dice that are held now
 * @property {Legal} [bank] banking with them
 * @property {Legal[]} boxes
 */

/** @type {(state: State, held: number[]) => Offers} */
export function offersFor({ legal, table }, held) {
  const hold = held.toSorted((a, b) => a - b);
  const exactly = (/** @type {string} */ type) =>
    legal.find(({ action }) => action.type === type && String(action.hold ?? []) === String(hold));
  const boxes = legal.filter(({ action }) => action.type === "score");
  const positions = [...table.dice.keys()];
  if (legal.some((entry) => entry.any_hold)) {
    const roll = hold.length < positions.length ? { action: { type: "roll", hold } } : undefined;
    return { usable: positions, roll, boxes };
  }
  const usable = positions.filter((at) => legal.some(({ action }) => action.hold?.includes(at)));
  return { usable, roll: exactly("roll"), bank: exactly("bank"), boxes };
}

/** The listed holds, the one worth most first. @param {State} state */
export const listedHolds = ({ legal }) =>
  legal
    .filter(({ action }) => action.type === "roll" && action.hold?.length)
    .sort((a, b) => (b.points ?? 0) - (a.points ?? 0))
    .map(({ action }) => action.hold ?? []);
