import { findGame, games } from "../shell/games.js";
import { go, notFound } from "../shell/router.js";
import { account, findAccount, hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { form, input } from "../ui/forms.js";
import { badge, empty, grid, heading, paged, playerLink, tabs } from "../ui/parts.js";
import { number } from "../ui/words.js";

/** @param {Record<string, any>[]} leaders */
function leaderTable(leaders) {
  if (!leaders.length)
    return empty("Nobody is ranked yet. Rated matches between registered players fill this board.");
  const rows = leaders.map(({ rank, name, account_id, rating, games: played, provisional }) => [
    h("span", `rank rank-${rank}`, rank),
    [playerLink(name, account_id), " ", provisional && badge("Provisional")],
    h("strong", "", number(rating)),
    number(played),
  ]);
  const mine = leaders.findIndex(({ account_id }) => account_id === account?.id);
  return grid("Leaders", ["Rank", "Player", "#Rating", "#Games"], rows, mine);
}

/** @type {import("../shell/router.js").Page} */
export default async function leaderboardsPage({ params: { game = games[0].id }, query, title }) {
  if (!findGame(game)) throw notFound();
  title("Leaderboards");
  const bots = query.has("bots");
  const leaders = await paged(
    (cursor) => hall.get(`/v1/leaderboards/${game}`, { bots, cursor }),
    "leaders",
    leaderTable,
  );
  /** @type {(id: string, ofBots: boolean) => string} */
  const address = (id, ofBots) => `/leaderboards/${id}${ofBots ? "?bots" : ""}`;
  const find = form(
    "Find",
    async ({ name }) => go(`/players/${(await findAccount(name)).id}`),
    input("name", { required: true, "aria-label": "Player's name", placeholder: "Player's name" }),
  );
  find.className = "inline-form";
  return h(
    "div",
    "page narrow",
    heading("Leaderboards", null, find),
    tabs(
      "Games",
      games.map(({ id, name }) => [address(id, bots), name]),
      address(game, bots),
    ),
    tabs(
      "Players",
      [
        [address(game, false), "People"],
        [address(game, true), "Bots"],
      ],
      address(game, bots),
    ),
    h("div", "card", leaders),
  );
}
