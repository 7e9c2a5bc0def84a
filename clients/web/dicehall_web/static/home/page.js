import { keepSafeNotice } from "../account/keep-safe.js";
import { games } from "../shell/games.js";
import { server } from "../shell/session.js";
import { cube } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { listed } from "../ui/words.js";
import { lobby } from "./lobby.js";
import { setupForm } from "./setup.js";
import { yourMatches } from "./your-matches.js";

function usualWelcome() {
  const offer = `${listed(games.map(({ name }) => name))}, with dice you can verify.`;
  return server.guests === false ? offer : `${offer} No account needed.`;
}

function hero() {
  const dice = [6, 1, 5].map((value) => h("span", "die", cube(value, true)));
  return h(
    "header",
    "hero felt",
    h("div", "", h("h1", "", "Pull up a chair."), h("p", "", server.welcome ?? usualWelcome())),
    h("div", { class: "tray", "aria-hidden": true }, dice),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function homePage({ query, signal, title }) {
  title("Play");
  const [keepSafe, setup, yours, tables] = await Promise.all([
    keepSafeNotice(),
    setupForm(query),
    yourMatches(signal),
    lobby(signal),
  ]);
  const own = h("div", "own", keepSafe, yours);
  // Whoever has followed a link to the set-up wants that first.
  const [look, parts] = query.size ? ["set-up-first", [setup, own]] : ["", [own, setup]];
  return h("div", `page home ${look}`, hero(), parts, tables);
}
