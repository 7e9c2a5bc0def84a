// Poker Dice for both rivals: the checks and the scoring, with no framework in it.

export const BOXES = [
  ...["ones", "twos", "threes", "fours", "fives", "sixes"],
  ...["three_kind", "four_kind", "full_house", "small_straight", "large_straight"],
  ...["five_kind", "chance"],
];
export const POSITIONS = [0, 1, 2, 3, 4];

/**
 * @param {unknown} hold
 * @param {number} rollsLeft
 */
export function mayRoll(hold, rollsLeft) {
  return (
    rollsLeft > 0 &&
    Array.isArray(hold) &&
    hold.length < (rollsLeft === 3 ? 1 : 5) &&
    hold.every(
      (position, index) => POSITIONS.includes(position) && hold.indexOf(position) === index,
    )
  );
}

/**
 * @param {string} box
 * @param {boolean} filled
 * @param {number} rollsLeft
 */
export function mayScore(box, filled, rollsLeft) {
  return rollsLeft < 3 && BOXES.includes(box) && !filled;
}

/**
 * @param {Iterable<number>} dice
 * @param {string} box
 */
export function points(dice, box) {
  const counts = [0, 0, 0, 0, 0, 0];
  let sum = 0;
  for (const die of dice) {
    counts[die - 1] += 1;
    sum += die;
  }
  const face = BOXES.indexOf(box) + 1;
  if (face <= 6) return face * counts[face - 1];
  const alike = Math.max(...counts);
  const faces = counts.map((count) => (count ? "x" : "-")).join("");
  switch (box) {
    case "three_kind":
      return alike >= 3 ? sum : 0;
    case "four_kind":
      return alike >= 4 ? sum : 0;
    case "full_house":
      return alike === 3 && counts.includes(2) ? 25 : 0;
    case "small_straight":
      return faces.includes("xxxx") ? 30 : 0;
    case "large_straight":
      return faces.includes("xxxxx") ? 40 : 0;
    case "five_kind":
      return alike === 5 ? 50 : 0;
    default:
      return sum;
  }
}

/** @param {number[]} totals */
export function winners(totals) {
  return [0, 1].filter((seat) => totals[seat] >= totals[1 - seat]);
}
