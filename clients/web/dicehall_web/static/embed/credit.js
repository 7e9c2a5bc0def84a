import { server } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { named } from "../ui/parts.js";

/** The way from an embedded view to the same thing in the hall. @param {string} href */
export const credit = (href) =>
  h("a", { href, target: "_blank", class: "muted" }, "Open in ", named(server.name ?? "the hall"));
