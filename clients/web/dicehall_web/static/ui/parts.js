// The pieces that pages are put together from.

/** @import {Child, Children} from "./dom.js" */

import { fill, h } from "./dom.js";
import { button } from "./forms.js";

/** @type {(title: Child, ...content: Children) => HTMLElement} */
export const card = (title, ...content) => h("section", "card stack", h("h2", "", title), content);

/** @type {(title: Child, lead?: Child, ...actions: Children) => HTMLElement} */
export const heading = (title, lead, ...actions) =>
  h(
    "header",
    "heading",
    h("div", "", h("h1", "", title), lead ? h("p", "muted", lead) : null),
    actions.length > 0 && h("div", "row", actions),
  );

/** @type {(href: string, label: Child, look?: string) => HTMLAnchorElement} */
export const linkButton = (href, label, look = "") =>
  h("a", { href, class: `button ${look}`, "data-key": href }, label);

/** @type {(text: Child, tone?: string) => HTMLElement} */
export const badge = (text, tone = "") => h("span", `badge ${tone}`, text);

/** @type {(text: Child) => HTMLElement} */
export const empty = (text) => h("p", "empty", text);

/** A user's own text, kept from reordering what stands around it. @param {string} text */
export const named = (text) => h("bdi", "", text);

/** @type {(name: string, id?: string | null) => HTMLElement} */
export const playerLink = (name, id) =>
  id ? h("a", { href: `/players/${id}` }, named(name)) : named(name);

/** @type {(label: string, value: Child) => HTMLElement} */
export const figure = (label, value) => h("div", "figure", h("dt", "", label), h("dd", "", value));

/** @type {(title: Child, detail: Child, ...actions: Children) => HTMLElement} */
export const item = (title, detail, ...actions) =>
  h(
    "li",
    "",
    h("div", "grow", h("strong", "", title), h("small", "", detail)),
    h("div", "row", actions),
  );

/** @type {(items: Children, none: string) => HTMLElement} */
export const list = (items, none) => (items.length ? h("ul", "list", items) : empty(none));

/** @type {(label: string, links: [href: string, text: string][], current: string) => HTMLElement} */
export const tabs = (label, links, current) =>
  h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([href, text]) =>
      h(
        "a",
        { href, "aria-current": href === current ? "page" : null, "data-key": `tab${href}` },
        text,
      ),
    ),
  );

/** Wide content scrolls by itself, by keyboard too. @type {(label: string, content: Child) => HTMLElement} */
export const scroller = (label, content) =>
  h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": label, "data-key": label },
    content,
  );

/**
 * A table. A column whose title starts with "#" holds numbers.
 * @param {string} label
 * @param {string[]} columns
 * @param {Children[]} rows
 * @param {number} [mine] the row to pick out
 */
export function grid(label, columns, rows, mine) {
  const look = columns.map((title) => (title.startsWith("#") ? "numeric" : null));
  const titles = columns.map((title, at) =>
    h("th", { scope: "col", class: look[at] }, title.replace(/^#/, "")),
  );
  const body = rows.map((cells, row) =>
    h(
      "tr",
      row === mine ? "mine" : "",
      cells.map((cell, at) => h("td", look[at] ?? "", cell)),
    ),
  );
  return scroller(
    label,
    h("table", "grid", h("thead", "", h("tr", "", titles)), h("tbody", "", body)),
  );
}

/**
 * A list that loads further pages on request.
 * @template T
 * @param {(cursor?: string) => Promise<{next: string | null} & Record<string, any>>} load
 * @param {string} key the list's name in the answer
 * @param {(items: T[]) => Child} draw
 */
export async function paged(load, key, draw) {
  const element = h("div", "stack");
  /** @type {T[]} */
  const items = [];
  const more = async (/** @type {string | undefined} */ cursor) => {
    const { next, [key]: page } = await load(cursor);
    items.push(...page);
    fill(
      element,
      draw(items),
      next && button("Show more", () => more(next), { "data-key": "more" }),
    );
  };
  await more(undefined);
  return element;
}
