/** @import {Attributes, Child, Children} from "./dom.js" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { fill, h, set } from "./dom.js";
import { complain, explain, wasAborted } from "./feedback.js";
import { faultsOf, standingAlone } from "./refusals.js";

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
 * The control that a part of a request came from: it has the part's name, or lists it in `data-for`.
 * @param {HTMLFormElement} element
 * @param {string[]} path
 */
function controlFor(element, path) {
  const controls = /** @type {HTMLInputElement[]} */ ([...element.elements]).filter(
    (control) => !control.closest("[hidden]"),
  );
  for (const part of [path.join("."), ...path.toReversed()]) {
    const found = controls.filter(
      ({ name, dataset }) => part && (name === part || dataset.for?.split(" ").includes(part)),
    );
    if (found.length === 1 || found[0]?.type === "radio") return found[0];
  }
  return null;
}

/**
 * Put a refusal beside the field that it is about, or leave it above the form's button.
 * @param {HTMLFormElement} element
 * @param {HTMLElement} problem
 * @param {unknown} error
 */
function showRefusal(element, problem, error) {
  const code = error instanceof DicehallError && error.code;
  const [first, ...others] =
    code === "invalid_request"
      ? faultsOf(/** @type {Error} */ (error).message)
      : [{ path: code === "name_taken" ? ["name"] : [], text: explain(error), whole: true }];
  const control = controlFor(element, first.path);
  const group = control?.closest(".field, fieldset");
  if (control) {
    if (!element.matches(".inline-form, .inline-form *")) group?.append(problem);
    set(control, { "aria-invalid": true, "aria-errormessage": problem.id });
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  }
  fill(
    problem,
    [group ? first.text : standingAlone(first), ...others.map(standingAlone)].join(" "),
  );
}

/**
 * A form that is sent once at a time, and shows a refusal beside what was typed.
 * @param {Child} label of the button that sends it
 * @param {(values: Values, form: HTMLFormElement) => unknown} send
 * @param {Children} fields
 */
export function form(label, send, ...fields) {
  const problem = h("p", { class: "problem", role: "alert", id: `problem-${++hints}` });
  const submit = h("button", "button primary", label);
  const buttons = h("div", "row submit", submit);
  const element = h("form", "stack", fields, problem, buttons);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(problem);
    buttons.before(problem);
    for (const marked of element.querySelectorAll("[aria-errormessage]"))
      set(/** @type {HTMLElement} */ (marked), { "aria-invalid": null, "aria-errormessage": null });
    once(submit, () => send(valuesOf(element), element)).catch((error) => {
      if (!wasAborted(error)) showRefusal(element, problem, error);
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
