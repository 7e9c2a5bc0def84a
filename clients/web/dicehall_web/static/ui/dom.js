// Every node is built here. A string only ever becomes text, so nothing a user wrote is parsed.

import { withPrefix } from "./address.js";

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, any>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * Set attributes. `on…` takes a listener, `style` an object, and false or null removes one.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else if (name === "href" || name === "src") element.setAttribute(name, withPrefix(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] or only its classes
 * @param {Children} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  return set(element, typeof attributes === "string" ? { class: attributes || null } : attributes);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...nodes(children));
  return set(element, attributes);
}

/**
 * Replace an element's content. The focus and scroll of whatever has a `data-key` carry over.
 * @param {Element} parent
 * @param {Children} children
 */
export function fill(parent, ...children) {
  const keyed = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("[data-key]")]);
  const before = new Map(
    keyed().map((old) => [
      old.dataset.key,
      { focused: old === document.activeElement, left: old.scrollLeft, top: old.scrollTop },
    ]),
  );
  parent.replaceChildren(...nodes(children));
  for (const element of keyed()) {
    const was = before.get(element.dataset.key);
    if (was?.focused) element.focus({ preventScroll: true });
    if (was?.left || was?.top) element.scrollTo(was.left, was.top);
  }
}

/** @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
