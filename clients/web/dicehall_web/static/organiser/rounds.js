// Running the event: its rounds and their results.

/** @import {Pairing} from "../tournament/event.js" */
/** @import {Choices, Values} from "../ui/forms.js" */
/** @import {Editor} from "./editor.js" */

import { isOver } from "../tournament/event.js";
import { traitsOf } from "../tournament/formats.js";
import { loadPairings, pairingCards, roundPicker, watchLink } from "../tournament/results.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, select } from "../ui/forms.js";
import { empty, linkButton, named } from "../ui/parts.js";
import { counted } from "../ui/words.js";
import { action, reasonField } from "./editor.js";

/** The buttons that move the whole event on. @param {Editor} editor */
export function progressControls(editor) {
  const { status, round, paused, awaiting_advance, entry_count } = editor.event;
  if (isOver(editor.event)) return null;
  const post =
    (/** @type {string} */ path, body = {}) =>
    () =>
      editor.call("POST", path, body);
  const start = () =>
    ask(
      "Start the tournament?",
      "Start",
      post("/start"),
      h("p", "", `The first round is paired from ${counted(entry_count, "entry", "entries")}.`),
    );
  const undo = () =>
    editor.confirm(
      { title: `Undo round ${round}?`, label: "Undo the round", path: "/undo", body: { round } },
      h("p", "", "Its pairings are taken back. This works only while none of it is played."),
    );
  const cancel = () =>
    editor.confirm(
      { title: "Cancel the tournament?", label: "Cancel it", path: "/cancel" },
      h("p", "", "Its matches stop. This cannot be undone."),
    );
  let news = awaiting_advance ? `Round ${round} is complete.` : `Round ${round} is in play.`;
  if (paused) news = "Paused: no new match starts, and nobody is forfeited.";
  const buttons =
    status === "open"
      ? [action("Start the tournament", "", start, "primary")]
      : [
          awaiting_advance &&
            action("Start the next round", "", post("/advance", { round }), "primary"),
          paused
            ? action("Resume", "", post("/resume"), "primary")
            : action("Pause", "", post("/pause")),
          action("Undo the round", "", undo),
        ];
  return h(
    "div",
    "call",
    h("p", "", status === "open" ? "Add the entries, then start." : news),
    h("div", "row", buttons, action("Cancel the tournament", "", cancel, "small danger")),
  );
}

/** @type {(pairing: Pairing, values: Values) => object} */
function readResult({ entries }, values) {
  const scored = entries.filter((id) => values[`total ${id}`]);
  const forfeits = entries.filter((id) => values[`forfeit ${id}`]);
  const winners =
    values.winner === "draw" ? entries.filter((id) => !forfeits.includes(id)) : [values.winner];
  return {
    winners: values.winner ? winners : undefined,
    forfeits,
    totals: Object.fromEntries(scored.map((id) => [id, Number(values[`total ${id}`])])),
    reason: values.reason || undefined,
  };
}

/** @type {(editor: Editor, pairing: Pairing) => void} */
function enterResult(editor, pairing) {
  const { entries, names, result, table } = pairing;
  const lines = entries.map((id, at) =>
    h(
      "div",
      "result-line",
      field(
        ["Total of ", named(names[at])],
        input(`total ${id}`, {
          type: "number",
          min: 0,
          inputmode: "numeric",
          value: result?.totals?.[id],
        }),
      ),
      checkbox(
        `forfeit ${id}`,
        ["Forfeit", h("span", "visually-hidden", ` by ${names[at]}`)],
        result?.forfeits.includes(id),
      ),
    ),
  );
  /** @type {Choices} */
  const outcomes = [
    ["", "The highest total"],
    ...entries.map((id, at) => /** @type {[string, string]} */ ([id, names[at]])),
  ];
  if (!traitsOf(editor.event).needs_winner) outcomes.push(["draw", "A draw"]);
  ask(
    `${result ? "Correct" : "Result of"} table ${table}`,
    "Save the result",
    (values) => editor.call("PUT", `/pairings/${pairing.id}/result`, readResult(pairing, values)),
    !result &&
      pairing.matches.length > 0 &&
      h("p", "notice", "Entering a result stops the match that is in play."),
    lines,
    field("Winner", select("winner", outcomes)),
    reasonField(Boolean(result)),
  );
}

/** @type {(editor: Editor, query: URLSearchParams) => Promise<import("../ui/dom.js").Child>} */
export async function roundsSection(editor, query) {
  const { event } = editor;
  if (!event.round) return empty("The first round is paired at the start.");
  const [round, picker] = roundPicker(event, query);
  const actions = (/** @type {Pairing} */ pairing) => {
    const open = !pairing.bye && pairing.status !== "scheduled" && event.status !== "cancelled";
    const enter = () => enterResult(editor, pairing);
    return [
      open &&
        (pairing.result
          ? action("Correct", pairing.id, enter)
          : action("Enter result", pairing.id, enter, "small primary")),
      watchLink(pairing),
    ];
  };
  const print = linkButton(
    `/t/${event.id}/print/pairings?round=${round}`,
    "Print pairings",
    "small",
  );
  return [
    h("div", "row spread", picker, print),
    pairingCards(await loadPairings(event, round), { actions }),
  ];
}
