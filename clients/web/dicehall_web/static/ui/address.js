// The hall may run under a path, such as /dice/. Pages write their links as if it did not.

const root = new URL("../..", import.meta.url);

/** The hall's own address, with no slash at its end. */
export const HALL_URL = root.href.slice(0, -1);

/** The path that the hall is under; empty if it has its host to itself. */
export const PREFIX = root.pathname.slice(0, -1);

/** A link as the browser needs it. Only one that begins with a single slash changes. */
export const withPrefix = (/** @type {string} */ link) =>
  /^\/(?!\/)/.test(link) ? PREFIX + link : link;

/** A browser's path as the routes know it; empty if it is outside the hall. */
export const hallPath = (path = location.pathname) =>
  `${path}/`.startsWith(`${PREFIX}/`) ? path.slice(PREFIX.length) || "/" : "";

/** Whether this is a read-only view for another site. It knows nothing of who is signed in. */
export const isEmbedded = () => hallPath().startsWith("/embed/");
