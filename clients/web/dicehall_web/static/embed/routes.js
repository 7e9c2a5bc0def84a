/**
 * The read-only views, which are all that a frame on another site can show.
 * @type {import("../shell/router.js").Route[]}
 */
export const EMBED_ROUTES = [
  ["/embed/m/{id}", () => import("./match.js")],
  ["/embed/t/{id}", () => import("./standings.js")],
  ["/embed/players/{id}", () => import("./player.js")],
];
