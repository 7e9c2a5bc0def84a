/** @import {Attributes, Child, Children} from "./dom.js" */

import { fill, h, set } from "./dom.js";
import { complain, explain, wasAborted } from "./feedback.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {[value: string | number, label: Child][]} Choices */

let hints = 0;

/** @type {(label: Child, control: HTMLElement, hint?: string) => HTMLElement} */
export const field = (label, control, hint) => {
  const id = hint && `hint-${++hints}`;
  const labelled = h(
    "label",
    "",
    h("span", "label", label),
    set(control, { "aria-describedby": id }),
  );
  return h("div", "field", labelled, hint && h("small", { id }, hint));
};

/** @type {(name: string, attributes?: Attributes) => HTMLInputElement} */
export const input = (name, attributes) => h("input", { name, autocomplete: "off", ...attributes });

/** @type {(name: string, choices: Choices, chosen?: unknown) => HTMLSelectElement} */
export const select = (name, choices, chosen) =>
  h(
    "select",
    { name },
    choices.map(([value, label]) =>
      h("option", { value, selected: String(value) === String(chosen) }, label),
    ),
  );

/** @type {(name: string, label: Child, checked?: boolean) => HTMLElement} */
export const checkbox = (name, label, checked = false) =>
  h("label", "check", h("input", { type: "checkbox", name, checked }), h("span", "", label));

/**
 * Radio buttons, drawn as chips or as larger tiles.
 * @type {(legend: string, name: string, choices: Choices, chosen: unknown, look?: string) => HTMLElement}
 */
export const radios = (legend, name, choices, chosen, look = "chips") =>
  h(
    "fieldset",
    "",
    h("legend", "label", legend),
    h(
      "div",
      look,
      choices.map(([value, label]) =>
        h(
          "label",
          "option",
          h("input", { type: "radio", name, value, checked: value === chosen }),
          label,
        ),
      ),
    ),
  );

/** @param {HTMLFormElement} element */
export const valuesOf = (element) =>
  /** @type {Values} */ (Object.fromEntries(new FormData(element)));

/** Show a part of a form, or hide it and leave its fields out. @type {(part: HTMLFieldSetElement, shown: boolean) => void} */
export const reveal = (part, shown) => void (part.hidden = part.disabled = !shown);

/**
 * A form that is sent once at a time, and shows a refusal beside what was typed.
 * @param {Child} label of the button that sends it
 * @param {(values: Values, form: HTMLFormElement) => unknown} send
 * @param {Children} fields
 */
export function form(label, send, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", "button primary", label);
  const element = h("form", "stack", fields, problem, h("div", "row submit", submit));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(problem);
    once(submit, () => send(valuesOf(element), element)).catch((error) => {
      if (!wasAborted(error)) fill(problem, explain(error));
    });
  });
  return element;
}

/**
 * A button for something that takes time and may be refused.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Attributes | string} [attributes] or only its further classes
 */
export function button(label, act, attributes = "") {
  const extra = typeof attributes === "string" ? { class: attributes } : attributes;
  const element = h(
    "button",
    { type: "button", ...extra, class: `button ${extra.class ?? ""}` },
    label,
  );
  element.addEventListener("click", () => once(element, act).catch(complain));
  return element;
}

/**
 * Marked rather than `disabled`, which would drop the keyboard's focus.
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
async function once(control, act) {
  if (control.ariaBusy === "true" || control.ariaDisabled === "true") return;
  control.ariaBusy = "true";
  try {
    await act();
  } finally {
    control.ariaBusy = null;
  }
}
