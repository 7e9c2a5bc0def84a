// Shows the page for the address, without reloading.

import { DicehallError } from "../../sdk/dicehall.mjs";
import { hallPath, isEmbedded, withPrefix } from "../ui/address.js";
import { diceRow } from "../ui/dice.js";
import { fill, h } from "../ui/dom.js";
import { explain } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { linkButton } from "../ui/parts.js";
import { main, markMenu } from "./frame.js";
import { server } from "./session.js";

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params the parts of the address, still URL-encoded
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the player leaves the page
 * @property {(title: string) => void} title
 */

/** @typedef {(visit: Visit) => Promise<HTMLElement>} Page */

/** @typedef {[pattern: string, load: () => Promise<{default: Page}>]} Route */

/** @type {Route[]} */
let routes = [];
let leaving = new AbortController();

/** @param {string} path */
function find(path) {
  for (const [pattern, load] of routes) {
    const found = path.match(`^${pattern.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    if (found) return { load, params: { ...found.groups } };
  }
  return null;
}

export const notFound = () => new DicehallError(404, { code: "not_found", detail: "" });

/** @param {unknown} error */
export function failure(error) {
  const missing = error instanceof DicehallError && error.status === 404;
  const why = missing
    ? "The link may be incomplete, or lead to something private."
    : explain(error);
  document.title = `${missing ? "Not found" : "No luck"} · ${server.name}`;
  return h(
    "div",
    "page lost",
    diceRow([2, 3, 4, 6, 6, 2]),
    h("h1", "", missing ? "Nothing here" : "That did not work"),
    h("p", "muted", why),
    h(
      "div",
      "row",
      !missing && button("Try again", () => location.reload()),
      !isEmbedded() && linkButton("/", "Back to the hall", "primary"),
    ),
  );
}

/** Draw the current address afresh. */
export async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  for (const open of document.querySelectorAll("dialog")) open.close();
  main.ariaBusy = "true";
  let page;
  try {
    const route = find(hallPath());
    if (!route) throw notFound();
    // A module that fails to load stays failed until the page is reloaded, which `failure` offers.
    const { default: draw } = await route.load().catch((cause) => {
      throw new DicehallError(0, { code: "unreachable" }, { cause });
    });
    const title = (/** @type {string} */ text) => {
      if (!signal.aborted) document.title = `${text} · ${server.name}`;
    };
    page = await draw({
      params: route.params,
      query: new URLSearchParams(location.search),
      signal,
      title,
    });
  } catch (error) {
    page = signal.aborted ? null : failure(error);
  }
  if (signal.aborted) return;
  main.ariaBusy = null;
  markMenu(hallPath());
  fill(main, page);
  if (!isEmbedded() && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

/** @type {(address: string, options?: {replace?: boolean}) => Promise<void>} */
export async function go(address, { replace = false } = {}) {
  const { href } = new URL(withPrefix(address), location.href);
  history[replace || href === location.href ? "replaceState" : "pushState"](null, "", href);
  await show();
  scrollTo(0, 0);
}

/** The routes are handed in, since their pages import this module. @param {Route[]} all */
export function startRouter(all) {
  routes = all;
  addEventListener("popstate", show);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (
      !link ||
      elsewhere ||
      link.target ||
      link.origin !== location.origin ||
      !find(hallPath(link.pathname))
    )
      return;
    event.preventDefault();
    go(link.href);
  });
  return show();
}
