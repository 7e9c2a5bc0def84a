/** @import {Children} from "./dom.js" */
/** @import {Values} from "./forms.js" */

import { h } from "./dom.js";
import { form } from "./forms.js";
import { icon } from "./icons.js";

/**
 * @param {string} title
 * @param {Children} content
 */
export function dialog(title, ...content) {
  const close = h("button", { class: "bare close", "aria-label": "Close" }, icon("close"));
  const element = h(
    "dialog",
    { "aria-label": title },
    h("div", "stack", h("h2", "", title), content),
    close,
  );
  close.addEventListener("click", () => element.close());
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Ask before acting. The dialog stays open, with the reason, if the server refuses.
 * @param {string} title
 * @param {string} label of the button that goes ahead
 * @param {(values: Values) => unknown} act
 * @param {Children} fields
 */
export function ask(title, label, act, ...fields) {
  const goAhead = async (/** @type {Values} */ values) => {
    await act(values);
    element.close();
  };
  const question = form(label, goAhead, ...fields);
  const back = h(
    "button",
    { type: "button", class: "button", onclick: () => element.close() },
    "Not now",
  );
  question.lastElementChild?.append(back);
  const element = dialog(title, question);
}
