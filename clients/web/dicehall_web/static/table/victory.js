import { face } from "../ui/dice.js";
import { h, prefersStill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const DICE = 18;

/** A cup for the winner. At the moment of winning, dice burst from it. @param {boolean} justWon */
export function trophy(justWon) {
  const cup = h("div", { class: "trophy", "aria-hidden": true }, icon("cup"));
  if (!justWon || prefersStill()) return cup;
  for (let at = 0; at < DICE; at++) {
    const die = face(1 + (at % 6));
    const angle = (2 * Math.PI * at) / DICE;
    const reach = 18 + Math.random() * 26;
    const [x, y] = [Math.cos(angle) * reach, Math.sin(angle) * reach * 0.5];
    const flight = {
      translate: ["0 0", `${x * 0.8}cqw ${y * 0.8}cqw`, `${x}cqw ${y + 8}cqw`],
      rotate: ["0deg", `${x * 14}deg`],
      opacity: [1, 1, 0],
    };
    cup.append(die);
    die.animate(flight, { duration: 1500, easing: "ease-out" }).onfinish = () => die.remove();
  }
  return cup;
}
