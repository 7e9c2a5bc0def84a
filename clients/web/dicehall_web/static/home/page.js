/** @import {State} from "../../sdk/types.mjs" */

import { games } from "../shell/games.js";
import { go } from "../shell/router.js";
import { account, ensureAccount, hall, keepFresh, seatOf, onAbort } from "../shell/session.js";
import { decline } from "../table/waiting.js";
import { cube } from "../ui/dice.js";
import { fill, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { matchItem, seatOffer } from "../ui/matches.js";
import { badge, card, linkButton, list } from "../ui/parts.js";
import { listed } from "../ui/words.js";
import { setupForm } from "./setup.js";

const SHOWN = { limit: 20 };

/** @type {(path: string, status?: string) => Promise<State[]>} */
const matches = async (path, status) => (await hall.get(path, { ...SHOWN, status })).matches;

/** @param {State} match */
function joinButton({ id }, label = "Join") {
  const join = async () => {
    await ensureAccount();
    await hall.join(id);
    await go(`/m/${id}`);
  };
  return button(label, join, { class: "primary small", "data-key": `join${id}` });
}

/** @param {() => unknown} refresh */
async function ownCards(refresh) {
  if (!account) return [];
  const [invitations, playing, waiting] = await Promise.all([
    matches("/v1/me/invitations"),
    matches("/v1/me/matches", "playing"),
    matches("/v1/me/matches", "waiting"),
  ]);
  const invited = invitations.map((match) => {
    const no = button("Decline", () => decline(match.id).then(refresh), {
      class: "small",
      "data-key": `no${match.id}`,
    });
    return seatOffer(match, joinButton(match, "Accept"), no);
  });
  const seated = [...playing, ...waiting].filter(
    (match) => match.seats[seatOf(match)]?.left === false,
  );
  const resumable = seated.map((match) => {
    const note =
      match.turn === seatOf(match)
        ? badge("Your turn", "gold")
        : match.turn === null && badge("Waiting");
    return matchItem(match, note, linkButton(`/m/${match.id}`, "Resume", "small"));
  });
  return [
    invited.length > 0 && card("Invitations", list(invited, "")),
    resumable.length > 0 && card("Your matches", list(resumable, "")),
  ];
}

async function lobbyCards() {
  const [open, playing] = await Promise.all([
    matches("/v1/lobby", "waiting"),
    matches("/v1/lobby", "playing"),
  ]);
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
    card("Now playing", list(watchable, "No public match is in play.")),
  ];
}

function hero() {
  const dice = [6, 1, 5].map((value) => h("span", "die", cube(value, true)));
  return h(
    "header",
    "hero felt",
    h(
      "div",
      "",
      h("h1", "", "Pull up a chair."),
      h(
        "p",
        "",
        `${listed(games.map(({ name }) => name))}, with dice you can verify. No account needed.`,
      ),
    ),
    h("div", { class: "tray", "aria-hidden": true }, dice),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function homePage({ query, signal, title }) {
  title("Play");
  const own = h("div", "stack own");
  const lobby = h("div", "stack lobby");
  const drawOwn = async () => fill(own, await ownCards(drawOwn));
  const drawLobby = async () => fill(lobby, await lobbyCards());
  onAbort(signal, hall.watch("lobby"));
  keepFresh(signal, ["notice"], drawOwn);
  keepFresh(signal, ["lobby"], drawLobby);
  const [setup] = await Promise.all([setupForm(query), drawOwn(), drawLobby()]);
  return h("div", "page home", hero(), own, setup, lobby);
}
