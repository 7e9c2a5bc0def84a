/**
 * Every address, first match first. The server lists the same addresses in api/web.py.
 * @type {import("./shell/router.js").Route[]}
 */
export const ROUTES = [
  ["/", () => import("./home/page.js")],
  ["/m/{id}", () => import("./table/page.js")],
  ["/m/{id}/review", () => import("./review/page.js")],
  ["/roster", () => import("./pages/roster.js")],
  ["/roster/{slot}", () => import("./pages/recording.js")],
  ["/stats", () => import("./pages/stats.js")],
  ["/account", () => import("./pages/account.js")],
  ["/players/{id}", () => import("./pages/profile.js")],
  ["/leaderboards", () => import("./pages/leaderboards.js")],
  ["/leaderboards/{game}", () => import("./pages/leaderboards.js")],
  ["/rules", () => import("./pages/rules.js")],
  ["/rules/{game}", () => import("./pages/rules.js")],
  ["/tournaments", () => import("./tournament/list.js")],
  ["/tournaments/new", () => import("./organiser/new.js")],
  ["/t/{id}", () => import("./tournament/page.js")],
  ["/t/{id}/screen", () => import("./tournament/screen.js")],
  ["/t/{id}/console", () => import("./organiser/page.js")],
  ["/t/{id}/console/{section}", () => import("./organiser/page.js")],
  ["/t/{id}/print/{sheet}", () => import("./organiser/print.js")],
  ["/t/{id}/pad/{pairing}", () => import("./tournament/pad/page.js")],
  ["/t/{id}/{section}", () => import("./tournament/page.js")],
  ["/seasons", () => import("./seasons/list.js")],
  ["/s/{id}", () => import("./seasons/page.js")],
  ["/s/{id}/{section}", () => import("./seasons/page.js")],
  ["/claim", () => import("./tournament/claim.js")],
];
