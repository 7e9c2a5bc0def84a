// The buttons that move the whole event on.

/** @import {Tournament} from "../tournament/event.js" */
/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { isOver } from "../tournament/event.js";
import { hasCutToCome, stageTraits } from "../tournament/stages.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted, listed, moment } from "../ui/words.js";
import { replaceQualifier, reviewCut } from "./cut.js";
import { action } from "./editor.js";

const NAMES_SHOWN = 30;

/** @param {Editor} editor */
async function start({ event, call }) {
  const entries = await hall.tournaments.entries(event.id);
  const active = entries.filter(({ status }) => status === "active");
  const absent = active.filter(({ checked_in }) => event.check_in && !checked_in);
  const names = absent.slice(0, NAMES_SHOWN).map(({ name }) => name);
  if (absent.length > names.length) names.push(counted(absent.length - names.length, "other"));
  ask(
    "Start the tournament?",
    "Start",
    () => call("POST", "/start"),
    h("p", "", `It starts with ${counted(active.length - absent.length, "entry", "entries")}.`),
    absent.length > 0 && h("p", "notice", `Left out for not checking in: ${listed(names)}.`),
  );
}

/** @param {Tournament} event */
function news(event) {
  const { status, round, stage, paused, awaiting_cut, awaiting_advance, next_round_at } = event;
  if (status === "open") return "Add the entries, then start.";
  if (paused) return "Paused: no new match starts, and nobody is forfeited.";
  if (awaiting_cut) return `Stage ${stage} is complete.`;
  if (stageTraits(event).continuous) return "Whoever is free is paired at once.";
  const next = next_round_at ? ` The next begins ${moment(next_round_at)}.` : "";
  return `Round ${round} is ${awaiting_advance ? "complete" : "in play"}.${next}`;
}

/** @param {Editor} editor */
function runningControls(editor) {
  const { event, call } = editor;
  const { round, stage, paused, awaiting_cut, awaiting_advance, next_round_at } = event;
  const advance = () => call("POST", "/advance", { round });
  const advanceEarly = () =>
    ask(
      "Start the next round now?",
      "Start it",
      advance,
      h("p", "", `It is set for ${moment(next_round_at)}.`),
    );
  const undo = () =>
    editor.confirm(
      { title: `Undo round ${round}?`, label: "Undo the round", path: "/undo", body: { round } },
      h("p", "", "Its pairings are taken back. This works only while none of it is played."),
    );
  const cut = () => reviewCut(editor);
  /** @type {[label: string, offered: unknown, act: () => unknown, look?: string][]} */
  const controls = [
    ["Review the cut", awaiting_cut, cut, "primary"],
    [
      "Start the next round",
      !awaiting_cut && awaiting_advance && !next_round_at,
      advance,
      "primary",
    ],
    ["Start the next round early", next_round_at, advanceEarly],
    ["The cut so far", !awaiting_cut && hasCutToCome(event), cut],
    ["Replace a qualifier", stage > 1 && !awaiting_cut, () => replaceQualifier(editor)],
    ["Resume", paused, () => call("POST", "/resume"), "primary"],
    ["Pause", !paused, () => call("POST", "/pause")],
    ["Undo the round", !stageTraits(event).continuous, undo],
  ];
  return controls.map(
    ([label, offered, act, look]) => Boolean(offered) && action(label, "", act, look),
  );
}

/** @param {Editor} editor */
export function progressControls(editor) {
  const { event } = editor;
  if (isOver(event)) return null;
  const cancel = () =>
    editor.confirm(
      { title: "Cancel the tournament?", label: "Cancel it", path: "/cancel" },
      h("p", "", "Its matches stop. This cannot be undone."),
    );
  const buttons =
    event.status === "open"
      ? action("Start the tournament", "", () => start(editor), "primary")
      : runningControls(editor);
  return h(
    "div",
    "call",
    h("p", "", news(event)),
    h("div", "row", buttons, action("Cancel the tournament", "", cancel, "small danger")),
  );
}
