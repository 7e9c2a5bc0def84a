// What surrounds every page: the masthead, the menu and the connection banner.

/** @import {IconName} from "../ui/icons.js" */

import { bell } from "../notices/unread.js";
import { fill, h, set } from "../ui/dom.js";
import { spoken, toasts } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { named } from "../ui/parts.js";
import { account, server, session } from "./session.js";

/** @type {[href: string, label: string, icon: IconName, covers: RegExp][]} */
const MENU = [
  ["/", "Play", "play", /^\/($|m\/|d\/|deals)/],
  ["/tournaments", "Tournaments", "cup", /^\/(tournaments|t\/|claim)/],
  ["/roster", "Roster", "tape", /^\/roster/],
  ["/stats", "Stats", "chart", /^\/(stats|practice)/],
  ["/leaderboards", "Leaders", "podium", /^\/(leaderboards|players)/],
  ["/rules", "Rules", "book", /^\/rules/],
];

export const main = h("main", { id: "main", tabindex: -1 });

const links = MENU.map(([href, label, name]) => h("a", { href }, icon(name), label));
const who = h("a", { href: "/account", class: "who" });
const banner = h("div", { class: "banner", role: "alert" });

export function mountFrame() {
  const drawWho = () => fill(who, icon("person"), named(account?.name ?? "Sign in"));
  session.addEventListener("change", drawWho);
  drawWho();
  const logo = h("img", { src: "/static/icon.svg", alt: "", width: 32, height: 32 });
  fill(
    document.body,
    h(
      "header",
      "masthead",
      h(
        "button",
        { class: "button skip-link", onclick: () => main.focus() },
        "Skip to the content",
      ),
      h("a", { href: "/", class: "brand" }, logo, named(server.name)),
      h("nav", { class: "menu", "aria-label": "Main" }, links),
      bell,
      who,
    ),
    banner,
    main,
    toasts,
    spoken,
  );
}

/** @param {string} path */
export function markMenu(path) {
  links.forEach((link, at) =>
    set(link, { "aria-current": MENU[at][3].test(path) ? "page" : null }),
  );
}

/** @type {Set<string>} */
const troubles = new Set();

/**
 * Show the banner while the socket, or a move on its way, is in trouble.
 * @param {string} source
 * @param {boolean} troubled
 */
export function reportConnection(source, troubled) {
  if (troubled) troubles.add(source);
  else troubles.delete(source);
  // A drop that heals at once is not worth a flash of red.
  setTimeout(drawBanner, troubled ? 400 : 0);
}

function drawBanner() {
  const text = troubles.size
    ? "Connection lost. Reconnecting… Your moves so far are safe, but a clock keeps running."
    : "";
  if (banner.textContent !== text) banner.textContent = text;
}
