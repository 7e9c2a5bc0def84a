// A live page may be redrawn while the mouse is down on a button. The browser then makes no click,
// since the button that was pressed has gone.

/** @param {MouseEvent} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button, a") : null);

/** Pass such a press on to the control that has taken the other's place, if it is just the same. */
export function keepPressesThroughRedraws() {
  /** @type {Element | null} */
  let pressed = null;
  addEventListener("mousedown", (event) => {
    const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey);
    pressed = plain && event.detail === 1 ? controlOf(event) : null;
  });
  addEventListener("mouseup", (event) => {
    const [before, now] = [pressed, controlOf(event)];
    pressed = null;
    if (before && !before.isConnected && now instanceof HTMLElement && now.isEqualNode(before))
      now.click();
  });
}
