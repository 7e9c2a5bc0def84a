/** @import {Board} from "../boards/board.js" */

import { play } from "../shell/sound.js";
import { browserStorage, preferences } from "../shell/storage.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, radios, valuesOf } from "../ui/forms.js";
import { grid } from "../ui/parts.js";
import { titled } from "../ui/words.js";
import { PACES } from "./pacer.js";

/** How many dice have a digit key. @param {Board} board */
export const diceKeys = ({ game }) => Math.min(game.dice, 9);

/** @param {Board} board */
const shortcutsOf = (board) => [
  [`1 to ${diceKeys(board)}`, "Hold or release a die"],
  ["R", "Roll"],
  ...board.controls.keys,
  ...(board.game.strategy ? [["H", "Hint"]] : []),
  ["?", "The rules, and what scores"],
  ["S", "Skip the other side's moves"],
];

/** @param {Board} board */
export function openSettings(board) {
  const before = preferences();
  const save = () => {
    const { sound, shortcuts, pace } = valuesOf(choices);
    browserStorage.set("preferences", {
      sound: Boolean(sound),
      shortcuts: Boolean(shortcuts),
      pace,
    });
    play("hold");
  };
  const choices = h(
    "form",
    { class: "stack", onchange: save },
    radios(
      "Pace of the moves",
      "pace",
      Object.keys(PACES).map((pace) => [pace, titled(pace)]),
      before.pace,
    ),
    checkbox("sound", "Sound", before.sound),
    checkbox("shortcuts", "Keyboard shortcuts", before.shortcuts),
  );
  const keys = shortcutsOf(board).map(([key, does]) => [h("kbd", "", key), does]);
  dialog("Table settings", choices, grid("Keyboard shortcuts", ["Key", "Does"], keys));
}

/**
 * @param {AbortSignal} signal
 * @param {Record<string, () => unknown>} keys each returns false to leave the key to the browser
 */
export function bindKeys(signal, keys) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (typing || chord || event.repeat || event.defaultPrevented || !preferences().shortcuts)
      return;
    const act = keys[event.key.toLowerCase()];
    if (act && act() !== false) event.preventDefault();
  };
  addEventListener("keydown", press, { signal });
}
