// Today's deals, as one card.

/** @import {Schemas} from "../../sdk/types.mjs" */

import { hall, keepFresh } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { badge, card, item, list, named } from "../ui/parts.js";
import { counted, gameName, number, seatName } from "../ui/words.js";
import { attemptAction, playDeal, poll } from "./deal.js";

const LEADERS_SHOWN = 3;

/** @param {Schemas["DailyDeal"]} deal */
function standing({ leaders, mine, expert_total }) {
  const top = leaders
    .slice(0, LEADERS_SHOWN)
    .map(({ rank, name, total }, at) => [
      at > 0 && " · ",
      `${rank}. `,
      named(seatName({ kind: "person", name })),
      ` ${number(total)}`,
    ]);
  const scores = [
    mine?.total != null && `You ${number(mine.total)}`,
    expert_total !== null && `The expert ${number(expert_total)}`,
  ].filter(Boolean);
  return [
    top.length ? top : "No result yet today.",
    scores.length > 0 && [h("br"), scores.join(" · ")],
  ];
}

/** @param {Schemas["DailyDeal"]} deal */
function dailyItem(deal) {
  const { id, game, streak, mine } = deal;
  const link = h("a", { href: `/d/${id}`, "data-key": `deal${id}` }, gameName(game));
  const play = { class: "small", "data-key": `play${id}` };
  return item(
    [link, " ", Boolean(streak) && badge(`Streak: ${counted(streak ?? 0, "day")}`, "gold")],
    standing(deal),
    mine ? attemptAction(deal, "small") : button("Take it on", () => playDeal(deal), play),
  );
}

/** @type {(signal: AbortSignal, options?: {linksOn?: boolean}) => Promise<HTMLElement>} */
export async function dailyDeals(signal, { linksOn = true } = {}) {
  const rows = h("div");
  const draw = async () =>
    fill(rows, list((await hall.deals.daily()).map(dailyItem), "No game here can be dealt."));
  poll(signal, keepFresh(signal, [], draw));
  await draw();
  return card(
    "The daily deal",
    h("p", "muted", "Everyone gets the same dice today, and one try."),
    rows,
    linksOn && h("p", "", h("a", { href: "/deals" }, "Challenge a friend on the same dice")),
  );
}
