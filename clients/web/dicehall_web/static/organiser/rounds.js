// The console's page of pairings: results, disputes, postponements and swaps.

/** @import {Pairing} from "../tournament/event.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Choices, Values} from "../ui/forms.js" */
/** @import {Editor} from "./editor.js" */

import { go } from "../shell/router.js";
import { hall } from "../shell/session.js";
import {
  chosenRound,
  loadPairings,
  placeOf,
  roundView,
  watchLink,
} from "../tournament/pairings.js";
import { enterResult, reasonField, reportLines } from "../tournament/result-form.js";
import { stageTraits } from "../tournament/stages.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { field, select } from "../ui/forms.js";
import { empty, linkButton } from "../ui/parts.js";
import { action, menu } from "./editor.js";

/** @param {{warnings?: string[]}} answer */
function showWarnings({ warnings = [] }) {
  if (warnings.length) toast(warnings.join(" "), { stays: true });
}

/** @type {(editor: Editor, chosen: Pairing) => Promise<void>} */
async function swap({ event, refresh }, chosen) {
  /** @type {(pairing: Pairing) => Choices} */
  const seats = (pairing) =>
    pairing.entries.map((id, at) => [
      id,
      `${pairing.names[at]} (${placeOf(event, pairing, event.round)})`,
    ]);
  const others = (await loadPairings(event)).filter(
    ({ id, round, result, bye }) =>
      id !== chosen.id && round === event.round && (!result || bye === "pairing"),
  );
  const send = async (/** @type {Values} */ { one, other, reason }) => {
    showWarnings(await hall.tournaments.swap(event.id, one, other, reason || undefined));
    await refresh();
  };
  ask(
    "Swap two entries",
    "Swap",
    send,
    h("p", "muted", "The two change places, if neither has begun to play."),
    field("Move", select("one", seats(chosen))),
    field("In place of", select("other", others.flatMap(seats))),
    reasonField(),
  );
}

/** @type {(editor: Editor, pairing: Pairing) => void} */
function more(editor, pairing) {
  const { event, refresh } = editor;
  const { id, result, postponed, round, stage, bye } = pairing;
  const calls = hall.tournaments;
  const { continuous, dealt } = stageTraits(event, stage);
  const inRounds = !continuous;
  const clear = () =>
    ask(
      "Clear the result?",
      "Clear it",
      ({ reason }) =>
        calls
          .clearResult(event.id, id, reason || undefined)
          .then(showWarnings)
          .then(refresh),
      h("p", "", "The pairing goes back to unplayed."),
      reasonField(),
    );
  const postpone = () =>
    ask(
      "Postpone this pairing?",
      "Postpone it",
      ({ reason }) => calls.postpone(event.id, id, reason || undefined).then(refresh),
      h("p", "", "It stays open, and holds up no round. The end of the stage waits for it."),
      reasonField(),
    );
  menu(placeOf(event, pairing), [
    ["Score pad", !event.online && !result, () => go(`/t/${event.id}/pad/${id}`)],
    [
      "Swap a player",
      inRounds && !dealt && !result && round === event.round,
      () => swap(editor, pairing),
    ],
    ["Postpone", inRounds && !result && !postponed, postpone],
    [
      "End the postponement",
      !result && postponed,
      () => calls.endPostponement(event.id, id).then(refresh),
    ],
    ["Clear the result", result && !bye, clear],
  ]);
}

/** @type {(editor: Editor, pairing: Pairing) => Child} */
function actions(editor, pairing) {
  const { event, refresh } = editor;
  const { id, result, stage, bye, status, disputed } = pairing;
  if (bye || status === "scheduled" || event.status === "cancelled") return watchLink(pairing);
  const label = result ? "Correct" : disputed ? "Decide" : "Enter result";
  const { continuous, dealt } = stageTraits(event, stage);
  const hasMore = continuous
    ? !result && !event.online
    : stage === event.stage && !(dealt && result);
  return [
    action(
      label,
      id,
      () => enterResult(event, pairing, refresh),
      result ? "small" : "small primary",
    ),
    hasMore && action("More", id, () => more(editor, pairing)),
    watchLink(pairing),
  ];
}

/** @param {Pairing} pairing */
function notes(pairing) {
  const { result, postponed } = pairing;
  const neverMet = "Both came, but never together. Enter a result, or leave it open for them.";
  return [reportLines(pairing), !result && postponed === "never_met" && h("p", "report", neverMet)];
}

/** @type {(editor: Editor, query: URLSearchParams) => Promise<Child>} */
export async function roundsSection(editor, query) {
  const { event } = editor;
  if (!event.started_at) return empty("The first round is paired at the start.");
  const sheet = `/t/${event.id}/print/pairings?round=${chosenRound(event, query)}`;
  return [
    await roundView(event, query, { actions: (pairing) => actions(editor, pairing), notes }),
    h("div", "row", linkButton(sheet, "Print pairings", "small")),
  ];
}
