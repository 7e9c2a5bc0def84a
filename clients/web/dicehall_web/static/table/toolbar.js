/** @import {State} from "../../sdk/types.mjs" */
/** @import {Board} from "../boards/board.js" */
/** @import {PlayerInput} from "./player-input.js" */

import { hall, seatOf } from "../shell/session.js";
import { ask, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { announce, toast } from "../ui/feedback.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { showRules } from "../ui/rules.js";
import { embedding, sharing } from "../ui/share.js";
import { terms } from "../ui/words.js";
import { hintsAllowed } from "./hint.js";
import { openSettings } from "./settings.js";

/**
 * The match's name and terms, and the buttons beside them.
 * @param {Board} board
 * @param {() => State} current
 * @param {PlayerInput} input
 * @param {() => void} openChat
 */
export function toolbar(board, current, input, openChat) {
  const { id, tournament, visibility, deal, secret } = current();
  /** @type {(name: import("../ui/icons.js").IconName, label: string, act: () => unknown) => HTMLElement} */
  const tool = (name, label, act) => button([icon(name), label], act, "small tool");
  const leave = () => hall.act(current(), { type: "resign" });
  const hint = tool("bulb", "Hint", async () => {
    const hadDice = input.turn?.state.table.dice.length;
    await input.advise();
    if (input.hint) announce(input.hint.text);
    else if (!hadDice) toast("A hint needs dice to look at: roll first, on your turn.");
  });
  const resign = tool("flag", "Resign", () =>
    ask("Resign this match?", "Resign", leave, h("p", "", "You cannot come back to it.")),
  );
  const share = tool("link", "Share", () =>
    dialog(
      "Share this table",
      sharing("Link to watch", `/m/${id}`),
      visibility === "public" && embedding(`/m/${id}`),
    ),
  );
  share.hidden = visibility === "private" || Boolean(deal && secret === null);
  const unread = h("span", "unread");
  const chat = tool("speech", "Chat", openChat);
  chat.classList.add("to-chat");
  chat.append(unread);
  const rules = tool("book", "Rules", () => showRules(board.game, current().options));
  const watching = h("span", "watching");
  const about = h(
    "p",
    "muted",
    terms(current()),
    tournament && h("a", { href: `/t/${tournament}` }, "Tournament"),
    watching,
  );
  const buttons = h(
    "div",
    "row",
    hint,
    rules,
    chat,
    share,
    tool("sliders", "Settings", () => openSettings(board)),
    resign,
  );
  return {
    element: h(
      "header",
      "toolbar",
      h("div", "titles", h("h1", "", board.game.name), about),
      buttons,
    ),
    hint,
    rules,
    draw() {
      const state = current();
      const you = seatOf(state);
      resign.hidden = state.status !== "playing" || you < 0 || state.seats[you].left;
      hint.hidden = resign.hidden || !hintsAllowed(board.game, state, you);
    },
    showUnread: (/** @type {number} */ count) =>
      fill(unread, count > 0 && [count, h("span", "visually-hidden", " unread")]),
    showSpectators: (/** @type {number} */ count) =>
      fill(watching, count > 0 && [icon("eye"), `${count} watching`]),
  };
}
