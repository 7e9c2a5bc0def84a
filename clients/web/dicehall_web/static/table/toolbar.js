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
import { sharing } from "../ui/share.js";
import { terms } from "../ui/words.js";
import { hintsAllowed } from "./hint.js";
import { openSettings } from "./settings.js";

/**
 * The match's name and terms, and the buttons beside them.
 * @param {Board} board
 * @param {() => State} current
 * @param {PlayerInput} input
 */
export function toolbar(board, current, input) {
  const { id, tournament } = current();
  /** @type {(name: import("../ui/icons.js").IconName, label: string, act: () => unknown) => HTMLElement} */
  const tool = (name, label, act) =>
    button([icon(name), h("span", "tool-label", label)], act, {
      class: "small tool",
      title: label,
    });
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
    dialog("Share this table", sharing("Link to watch", `/m/${id}`)),
  );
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
    share,
    tool("sliders", "Settings", () => openSettings(board)),
    resign,
  );
  return {
    element: h("header", "toolbar", h("div", "", h("h1", "", board.game.name), about), buttons),
    hint,
    rules,
    draw() {
      const state = current();
      const you = seatOf(state);
      resign.hidden = state.status !== "playing" || you < 0 || state.seats[you].left;
      hint.hidden = resign.hidden || !hintsAllowed(board.game, state, you);
    },
    showSpectators: (/** @type {number} */ count) =>
      fill(watching, count > 0 && [icon("eye"), `${count} watching`]),
  };
}
