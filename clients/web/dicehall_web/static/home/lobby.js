// What there is to play: the day's deals, public tables, and bot accounts to challenge.

/** @import {Account, State} from "../../sdk/types.mjs" */

import { dailyDeals } from "../deals/daily.js";
import { go } from "../shell/router.js";
import { account, hall, keepFresh, onAbort, seatOf } from "../shell/session.js";
import { mayTakeSeat } from "../table/waiting.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { matchItem, seatOffer } from "../ui/matches.js";
import { badge, card, item, linkButton, list, playerLink } from "../ui/parts.js";

const SHOWN = { limit: 20 };
const BOTS_READ_EVERY = 15_000;

/** @param {State} match */
export function joinButton(match, label = "Join") {
  const join = async () => {
    if (!(await mayTakeSeat(match))) return;
    await hall.join(match.id);
    await go(`/m/${match.id}`);
  };
  return button(label, join, { class: "primary small", "data-key": `join${match.id}` });
}

/** @type {(status: string) => Promise<State[]>} */
const matches = async (status) => (await hall.get("/v1/lobby", { ...SHOWN, status })).matches;

async function tableCards() {
  const [open, playing] = await Promise.all([matches("waiting"), matches("playing")]);
  const tables = open.map((match) =>
    seatOffer(match, seatOf(match) < 0 ? joinButton(match) : badge("Yours")),
  );
  const watchable = playing.map((match) =>
    matchItem(match, linkButton(`/m/${match.id}`, "Watch", "small")),
  );
  return [
    card(
      "Open tables",
      list(tables, "Nobody is waiting. Set a table that anyone may join, and it appears here."),
    ),
    card(
      "Now playing",
      list(watchable, "No public match is in play."),
      h("a", { href: "/results", "data-key": "results" }, "Recent results"),
    ),
  ];
}

/** @param {Account} bot */
const botLine = ({ id, name }) =>
  item(
    playerLink(name, id),
    "A player's own program. It may decline.",
    linkButton(`/?${new URLSearchParams({ invite: name })}`, "Challenge", "small"),
  );

/** @param {AbortSignal} signal */
export async function lobby(signal) {
  const [tables, bots] = [h("div", "stack"), h("div", "stack")];
  const drawTables = async () => fill(tables, await tableCards());
  const drawBots = async () => {
    const others = (await hall.onlineBots()).filter(({ id }) => id !== account?.id);
    bots.hidden = !others.length;
    fill(bots, card("Bots online", list(others.map(botLine), "")));
  };
  onAbort(signal, hall.watch("lobby"));
  keepFresh(signal, ["lobby"], drawTables);
  const refreshBots = keepFresh(signal, [], drawBots);
  const timer = setInterval(() => document.hidden || refreshBots(), BOTS_READ_EVERY);
  onAbort(signal, () => clearInterval(timer));
  const [deals] = await Promise.all([dailyDeals(signal), drawTables(), drawBots()]);
  return h("div", "stack lobby", deals, tables, bots);
}
