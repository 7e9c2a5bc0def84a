// A move can be answered between the two clicks of a double click. The second would then throw
// away dice that the player has not seen, or press whatever has taken the button's place.

const DOUBLE_TAP = 400;
const FINGER = 30;

/**
 * Make a double click, a double tap or a held key count once on the buttons inside an element.
 * Dice are left alone, since a second press there only undoes the first.
 * @param {HTMLElement} element
 */
export function pressOnce(element) {
  let touching = false;
  /** @type {MouseEvent | undefined} */
  let last;

  // Not every browser counts taps in `detail`.
  const tappedAgain = (/** @type {MouseEvent} */ { timeStamp, x, y }) =>
    touching &&
    last !== undefined &&
    timeStamp - last.timeStamp < DOUBLE_TAP &&
    Math.hypot(x - last.x, y - last.y) < FINGER;

  /** @param {Event} event */
  const ignore = (event) => {
    if (!(event.target instanceof Element && event.target.closest(".button, .box"))) return;
    event.preventDefault();
    event.stopPropagation();
  };

  element.addEventListener(
    "pointerdown",
    ({ pointerType }) => (touching = pointerType !== "mouse"),
  );
  element.addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && ignore(key));
  element.addEventListener(
    "click",
    (click) => {
      if (click.detail > 1 || (click.detail && tappedAgain(click))) ignore(click);
      last = click;
    },
    { capture: true },
  );
}
