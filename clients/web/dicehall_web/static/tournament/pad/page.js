// A score pad for one table with real dice. It is kept in this browser, and fills in the result.

/** @import {Game, Options} from "../../../sdk/types.mjs" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Pairing} from "../event.js" */

import { gameOf } from "../../shell/games.js";
import { go, notFound } from "../../shell/router.js";
import { hall } from "../../shell/session.js";
import { browserStorage } from "../../shell/storage.js";
import { ask } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { button } from "../../ui/forms.js";
import { figure, heading, linkButton, named } from "../../ui/parts.js";
import { number } from "../../ui/words.js";
import { loadEvent } from "../event.js";
import { mayReport, report } from "../reporting.js";
import { enterResult } from "../result-form.js";
import { stageOf } from "../stages.js";
import { pushYourLuckPad } from "./push-your-luck.js";
import { sheetPad } from "./sheet.js";

/** `first` is the seat that begins. @typedef {{game: Game, options: Options, names: string[], first: number}} PadContext */

/**
 * The pad of one kind of game. `Marks` is what has been written for one game, as plain JSON.
 * @template Marks
 * @typedef {object} Pad
 * @property {(seats: number) => Marks} blank
 * @property {(marks: Marks, context: PadContext) => number[]} totals by seat
 * @property {(marks: Marks, context: PadContext, save: (marks: Marks) => void) => Child} draw
 */

/** @type {Record<string, Pad<any>>} */
const PADS = { push_your_luck: pushYourLuckPad, sheet: sheetPad };

const PADS_KEPT = 20;

/** A swap changes who sits at a table, and that starts a new pad. @param {Pairing} pairing */
function storedGames({ id, entries }) {
  const key = [id, ...entries].join();
  /** @type {() => [string, unknown[]][]} */
  const all = () => browserStorage.get("pads") ?? [];
  return {
    read: () => new Map(all()).get(key),
    /** @param {unknown[]} games */
    write(games) {
      const others = all().filter(([other]) => other !== key);
      browserStorage.set("pads", [[key, games], ...others].slice(0, PADS_KEPT));
    },
  };
}

/** Those who won the most games. @type {(entries: string[], games: number[][]) => string[]} */
function seriesWinners(entries, games) {
  const wins = entries.map(
    (_, seat) => games.filter((totals) => totals[seat] === Math.max(...totals)).length,
  );
  return entries.filter((_, seat) => wins[seat] === Math.max(...wins));
}

/** @type {import("../../shell/router.js").Page} */
export default async function padPage({ params: { id, pairing: pairingId }, signal, title }) {
  const load = () => Promise.all([loadEvent(id), hall.tournaments.pairing(id, pairingId)]);
  const [[event, me], pairing] = await load();
  const game = gameOf({ game: event.game });
  const pad = PADS[game.kind];
  if (!pad || pairing.bye) throw notFound();
  title(`Score pad · ${event.name}`);
  const { entries, names } = pairing;
  const { best_of = 1, games_per_round = 1 } = stageOf(event, pairing.stage);
  const stored = storedGames(pairing);
  const games = () => stored.read() ?? [pad.blank(names.length)];
  /** @type {(at: number) => PadContext} */
  const context = (at) => ({ game, options: event.options, names, first: at % names.length });
  const totalsByGame = () => games().map((marks, at) => pad.totals(marks, context(at)));
  const totals = () =>
    entries.map((_, seat) => totalsByGame().reduce((sum, each) => sum + each[seat], 0));

  const sums = h("dl", { class: "figures pad-totals", "aria-label": "Totals" });
  const sheet = h("div", "card stack pad");
  const showTotals = () =>
    fill(
      sums,
      totals().map((total, seat) => figure(names[seat], number(total))),
    );
  const show = (at = games().length - 1) => {
    const save = (/** @type {unknown} */ marks) => {
      stored.write(games().with(at, marks));
      showTotals();
    };
    const another = () => {
      if (games().length === at + 1) stored.write([...games(), pad.blank(names.length)]);
      show(at + 1);
    };
    const most = Math.max(best_of, games_per_round);
    const steps = h(
      "div",
      "row spread",
      h("h2", "", `Game ${at + 1}`),
      at > 0 && button("Previous game", () => show(at - 1), "small"),
      (at + 1 < most || best_of > 1) && button("Next game", another, "small"),
    );
    fill(sheet, most > 1 && steps, pad.draw(games()[at], context(at), save));
    showTotals();
  };
  const onAnotherTab = (/** @type {StorageEvent} */ { key }) => key?.endsWith(".pads") && show();
  addEventListener("storage", onAnotherTab, { signal });
  show();

  const reporter = mayReport(event, me, pairing);
  const fillIn = async () => {
    const [[now], table] = await load();
    const scores = {
      totals: Object.fromEntries(totals().map((total, seat) => [entries[seat], total])),
      winners: best_of > 1 ? seriesWinners(entries, totalsByGame()) : [],
      forfeits: [],
    };
    if (reporter) report(now, table, () => go(`/t/${id}`), scores);
    else enterResult(now, table, () => go(`/t/${id}/console`), scores);
  };
  const clear = () =>
    ask("Clear the pad?", "Clear it", () => (stored.write([pad.blank(names.length)]), show()));
  return h(
    "div",
    "page narrow",
    heading("Score pad", [named(event.name), ` · round ${pairing.round}, table ${pairing.table}`]),
    sums,
    sheet,
    h(
      "div",
      "row",
      (reporter || me.organiser) &&
        button(reporter ? "Fill in the report" : "Fill in the result", fillIn, "primary"),
      button("Clear the pad", clear),
      linkButton(`/t/${id}`, "Back to the tournament"),
    ),
  );
}
