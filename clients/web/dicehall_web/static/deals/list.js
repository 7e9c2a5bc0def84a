// Today's deals and your own, and the form for a new challenge.

/** @import {Deal} from "./deal.js" */

import { gameOf } from "../shell/games.js";
import { go } from "../shell/router.js";
import { account, ensureAccount, hall } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, field, form, input, select } from "../ui/forms.js";
import { lengthChoices, optionFields, readOptions } from "../ui/house-rules.js";
import { optionsOf } from "../ui/options.js";
import { card, heading, item, list, named, paged } from "../ui/parts.js";
import { gameName, number } from "../ui/words.js";
import { dailyDeals } from "./daily.js";
import { attemptAction, closing, dealName } from "./deal.js";

const [HOUR, DAY] = [3600, 86_400];

/** The daily deals say which games can be dealt, and with which options to begin. */
async function newChallenge() {
  const daily = await hall.deals.daily();
  const games = select(
    "game",
    daily.map(({ game }) => [game, gameName(game)]),
  );
  const rules = h("div");
  const drawRules = () => {
    const usual = daily[games.selectedIndex];
    const game = gameOf(usual);
    const summary = h("summary", "", "Change the rules");
    const fields = optionsOf(game).length > 0 && optionFields(game, usual.options);
    fill(rules, fields && h("details", "", summary, h("div", "stack", fields)));
  };
  games.addEventListener("change", drawRules);
  drawRules();
  const lengths = lengthChoices([HOUR, DAY, 7 * DAY, 30 * DAY]);
  const create = form(
    "Make the deal",
    async (values) => {
      await ensureAccount(values.name || undefined);
      const { id } = await hall.deals.create({
        game: values.game,
        options: readOptions(gameOf({ game: values.game }), values),
        closes_in_seconds: Number(values.open),
      });
      await go(`/d/${id}`);
    },
    !account && field("Your name", input("name", { maxlength: 40 }), "You can leave it out."),
    field("Game", games),
    rules,
    field("Open for", select("open", lengths, 7 * DAY), "You can close it sooner."),
  );
  dialog("Challenge a friend", create);
}

/** @param {Deal} deal */
function dealItem(deal) {
  const { id, mine } = deal;
  const result = mine?.total == null ? "" : ` · You scored ${number(mine.total)}`;
  const link = h("a", { href: `/d/${id}` }, named(dealName(deal)));
  return item(link, closing(deal) + result, attemptAction(deal, "small"));
}

const ownDeals = () =>
  paged(
    (cursor) => hall.deals.mine({ cursor }),
    "deals",
    (/** @type {Deal[]} */ deals) =>
      list(deals.map(dealItem), "Those that you make or play appear here."),
  );

/** @type {import("../shell/router.js").Page} */
export default async function dealsPage({ signal, title }) {
  title("Deals");
  const [daily, own] = await Promise.all([
    dailyDeals(signal, { linksOn: false }),
    account && ownDeals(),
  ]);
  const lead = "Each player gets the same dice, and plays them alone, once, at any time.";
  const top = heading("Deals", lead, button("Challenge a friend", newChallenge, "primary"));
  return h("div", "page", top, h("div", "columns", daily, own && card("Yours", own)));
}
