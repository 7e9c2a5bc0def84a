import { classes, h, prefersStill } from "./dom.js";

// The cells of a three-by-three grid that carry a pip, by face. Face 0 is a die not yet thrown.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {(value: number, extra?: string) => HTMLElement} */
export const face = (value, extra) =>
  h(
    "span",
    { class: classes("face", extra), "data-face": value },
    PIPS[value].map((cell) =>
      h("i", { style: { "grid-area": `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}` } }),
    ),
  );

/**
 * Small dice that sit in a line of text.
 * @param {number[]} dice
 * @param {number[]} [held] positions to pick out
 */
export function diceRow(dice, held) {
  const kept = held?.length ? `, holding ${held.map((at) => dice[at]).join(" ")}` : "";
  return h(
    "span",
    { class: "dice-row", role: "img", "aria-label": dice.join(" ") + kept || "No dice" },
    dice.map((value, at) => face(value, held && (held.includes(at) ? "kept" : "loose"))),
  );
}

/**
 * A die that shows `value`. Thrown, it has all six sides, and rolls in to land on that one.
 * @param {number} value
 * @param {boolean} thrown
 */
export function cube(value, thrown) {
  const body = h("span", "cube", face(value));
  if (!thrown || prefersStill()) return body;
  const [a, b] = [1, 2, 3].filter((side) => side !== value && side !== 7 - value);
  const sides = [7 - value, a, 7 - a, b, 7 - b].map((side, at) => face(side, `side side-${at}`));
  body.append(...sides);
  const spin = () => (Math.random() < 0.5 ? -1 : 1) * (270 + Math.random() * 270);
  const [x, y, z] = [spin(), spin(), spin() / 4];
  /** @type {(left: number, lift: number) => string} */
  const pose = (left, lift) =>
    `translateY(${-lift}%) rotateX(${x * left}deg) rotateY(${y * left}deg) rotateZ(${z * left}deg)`;
  const poses = [pose(1, 70), pose(0.5, 0), pose(0.22, 22), pose(0.05, 0), pose(0, 0)];
  const timing = { duration: 340 + Math.random() * 90, easing: "ease-out" };
  body.animate({ transform: poses }, timing).onfinish = () =>
    sides.forEach((side) => side.remove());
  return body;
}
