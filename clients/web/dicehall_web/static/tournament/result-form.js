// The form for a pairing's result, in which an organiser enters it or a player reports it.

/** @import {Child} from "../ui/dom.js" */
/** @import {Choices, Values} from "../ui/forms.js" */
/** @import {Pairing, PairingResult, Tournament} from "./event.js" */

import { hall } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, checkbox, field, form, input, reveal, select, valuesOf } from "../ui/forms.js";
import { named } from "../ui/parts.js";
import { listed, number } from "../ui/words.js";
import { stageOf, stageTraits } from "./stages.js";

/** @type {(required?: boolean) => HTMLElement} */
export const reasonField = (required = false) =>
  field(
    required ? "Reason" : "Reason (optional)",
    input("reason", { required, maxlength: 200 }),
    "It goes in the audit log, and players may see it.",
  );

/** Those who played and have the highest total; nobody while a total is missing. @type {(pairing: Pairing, scores: Omit<PairingResult, "winners">) => string[]} */
export function topScorers({ entries }, { totals, forfeits }) {
  const present = entries.filter((id) => !forfeits.includes(id));
  if (present.length === 1) return present;
  const best = Math.max(...present.map((id) => totals[id]));
  return present.filter((id) => totals[id] === best);
}

/** @type {(pairing: Pairing, id: string) => string} */
export const nameIn = ({ entries, names }, id) => names[entries.indexOf(id)];

/** @type {(pairing: Pairing, scores: PairingResult) => string} */
export function resultInWords(pairing, { winners, forfeits, totals }) {
  const lines = pairing.entries.flatMap((id) => {
    if (forfeits.includes(id)) return `${nameIn(pairing, id)} forfeits`;
    return id in totals ? `${nameIn(pairing, id)} ${number(totals[id])}` : [];
  });
  const first = listed(winners.map((id) => nameIn(pairing, id)));
  const outcome = first && `${first} ${winners.length > 1 ? "draw" : "wins"}.`;
  return [lines.length && `${lines.join("; ")}.`, outcome].filter(Boolean).join(" ");
}

/** @type {(pairing: Pairing, values: Values) => PairingResult} */
function readScores({ entries }, values) {
  const scored = entries.filter((id) => values[`total ${id}`]);
  const forfeits = entries.filter((id) => values[`forfeit ${id}`]);
  const drew = (/** @type {string} */ id) =>
    !forfeits.includes(id) && (entries.length === 2 || values[`drew ${id}`]);
  return {
    winners: entries.filter((id) => (values.winner === "draw" ? drew(id) : id === values.winner)),
    forfeits,
    totals: Object.fromEntries(scored.map((id) => [id, Number(values[`total ${id}`])])),
  };
}

/** Winners whom the totals do not explain were named, and stay named. @type {(pairing: Pairing, scores: PairingResult) => string} */
function namedWinner(pairing, { winners, ...scores }) {
  const derived = topScorers(pairing, scores);
  if (!winners.length || String(winners.toSorted()) === String(derived.toSorted())) return "";
  return winners.length > 1 ? "draw" : winners[0];
}

/**
 * @typedef {object} ResultQuestion
 * @property {string} title
 * @property {string} label of the button that sends it
 * @property {PairingResult | null} [start] what the form opens with
 * @property {Child} [above]
 * @property {Child} [below]
 * @property {(scores: PairingResult, values: Values) => Promise<string[]> | string[]} warnings to agree to before it is sent
 * @property {(scores: PairingResult, values: Values) => Promise<unknown>} send
 */

/** @type {(event: Tournament, pairing: Pairing, question: ResultQuestion) => void} */
export function askForResult(event, pairing, { title, label, start, above, below, ...steps }) {
  const { entries, names } = pairing;
  const lines = entries.map((id, at) =>
    h(
      "div",
      "result-line",
      // No `inputmode`: a phone's numeric keys have no minus, and a total can be below zero.
      field(
        ["Total of ", named(names[at])],
        input(`total ${id}`, { type: "number", value: start?.totals[id] }),
      ),
      checkbox(
        `forfeit ${id}`,
        ["Forfeit", h("span", "visually-hidden", ` by ${names[at]}`)],
        start?.forfeits.includes(id),
      ),
    ),
  );
  /** @type {Choices} */
  const outcomes = [
    ["", "The highest total"],
    ...entries.map((id, at) => /** @type {[string, string]} */ ([id, names[at]])),
  ];
  if (!stageTraits(event, pairing.stage).needs_winner) outcomes.push(["draw", "A draw"]);
  const winner = select("winner", outcomes, start && namedWinner(pairing, start));
  const sharers = h("fieldset");
  /** @param {string[]} ticked */
  const askWhoDrew = (ticked) => {
    const boxes = entries.map((id, at) =>
      checkbox(`drew ${id}`, named(names[at]), ticked.includes(id)),
    );
    fill(sharers, h("legend", "label", "Who shares first place"), h("div", "row", boxes));
    reveal(sharers, winner.value === "draw" && entries.length > 2);
  };
  askWhoDrew(start?.winners ?? []);

  const doubts = h("div", { role: "alert", class: "stack" });
  /** @param {string[]} warnings @param {Child} [agreement] */
  const warn = (warnings, agreement) =>
    fill(
      doubts,
      warnings.map((text) => h("p", "notice", text)),
      agreement,
    );
  const send = async (/** @type {Values} */ values) => {
    const scores = readScores(pairing, values);
    if (values.winner === "draw" && scores.winners.length < 2)
      return warn(["A draw needs two or more players who share first place."]);
    const warnings = values.agreed ? [] : await steps.warnings(scores, values);
    if (warnings.length) return warn(warnings, checkbox("agreed", "I have read this. Go ahead."));
    await steps.send(scores, values);
    box.close();
  };
  const { games_per_round: games } = stageOf(event, pairing.stage);
  const question = form(
    label,
    send,
    above,
    games > 1 && h("p", "muted", `Give each total over all ${games} games.`),
    lines,
    entries.length > 1 && field("Winner", winner),
    sharers,
    below,
    doubts,
  );
  question.addEventListener("input", ({ target }) => {
    const changed = /** @type {HTMLInputElement} */ (target);
    if (!doubts.contains(changed)) warn([]);
    if (/^(total|forfeit|winner)/.test(changed.name))
      askWhoDrew(topScorers(pairing, readScores(pairing, valuesOf(question))));
  });
  question.lastElementChild?.append(button("Not now", () => box.close()));
  const box = dialog(title, question);
}

/** What each player has reported. @param {Pairing} pairing */
export const reportLines = (pairing) =>
  pairing.reports.map((/** @type {PairingResult & {entry_id: string}} */ said) =>
    h(
      "p",
      "report",
      named(nameIn(pairing, said.entry_id)),
      " reports: ",
      resultInWords(pairing, said),
    ),
  );

/**
 * The organiser's form, which first shows what the server would warn of.
 * @type {(event: Tournament, pairing: Pairing, done: () => unknown, start?: PairingResult) => void}
 */
export function enterResult(event, pairing, done, start) {
  const { id, result, table, matches, reports, disputed } = pairing;
  /** @type {(scores: PairingResult, values: Values, dryRun?: boolean) => Promise<Pairing>} */
  const put = (scores, { reason }, dryRun) =>
    hall.tournaments.setResult(
      event.id,
      id,
      { ...scores, reason: reason || undefined },
      { dryRun },
    );
  const stops = !result && matches.length > 0;
  askForResult(event, pairing, {
    title: `${result ? "Correct" : "Result of"} table ${table}`,
    label: "Save the result",
    start: start ?? result ?? (disputed ? null : reports[0]),
    above: [
      stops && h("p", "notice", "Entering a result stops the match that is in play."),
      result?.reason && h("p", "muted", `The reason given last time: “${result.reason}”`),
      reportLines(pairing),
    ],
    below: reasonField(Boolean(result)),
    warnings: async (scores, values) => (await put(scores, values, true)).warnings ?? [],
    send: (scores, values) => put(scores, values).then(done),
  });
}
