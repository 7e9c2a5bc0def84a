// The cut between two stages: seeing it, settling it, and replacing a qualifier afterwards.

/** @import {Schemas} from "../../sdk/types.mjs" */
/** @import {Choices, Values} from "../ui/forms.js" */
/** @import {Editor} from "./editor.js" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { hall } from "../shell/session.js";
import { points } from "../tournament/event.js";
import { reasonField } from "../tournament/result-form.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox, field, select } from "../ui/forms.js";
import { badge, grid, named } from "../ui/parts.js";
import { listed, titled } from "../ui/words.js";

/** @typedef {Schemas["Cut"]} Cut */
/** @typedef {Cut["qualifiers"][number]} Candidate */

/** @param {Candidate[]} candidates */
const idsOf = (candidates) => candidates.map(({ entry_id }) => entry_id);

/** @param {Cut} cut */
function cutTable({ qualifiers, reserves, tied, status }) {
  const rows = [...qualifiers, ...reserves].map((candidate, at) => {
    const { entry_id, name } = candidate;
    const through = at < qualifiers.length;
    const player = [
      named(name),
      " ",
      status !== "waiting" && through && badge("In the cut", "good"),
      tied.includes(entry_id) && badge("Tied", "gold"),
      candidate.status !== "active" && badge(titled(candidate.status), "bad"),
    ];
    const cell = status === "waiting" ? checkbox(entry_id, player, through) : player;
    return [candidate.rank, cell, points(candidate.points)];
  });
  return h("div", "long-list", grid("The cut", ["Rank", "Player", "#Points"], rows));
}

/** @param {Editor} editor */
export async function reviewCut({ event, refresh }) {
  const calls = hall.tournaments;
  const cut = await calls.cut(event.id);
  const title = `The top ${cut.take} go on`;
  if (cut.status !== "waiting")
    return dialog(title, h("p", "muted", "This is how it stands so far."), cutTable(cut));
  const candidates = [...cut.qualifiers, ...cut.reserves];
  const make = async (/** @type {Values} */ values) => {
    const chosen = idsOf(candidates).filter((id) => id in values);
    if (chosen.length !== cut.qualifiers.length) {
      const detail = `Tick ${cut.qualifiers.length}, not ${chosen.length}. The settings say how many go on.`;
      throw new DicehallError(0, { code: "invalid_request", detail });
    }
    // Read again, since a correction may have moved the line while this was open.
    const now = await calls.cut(event.id, cut.stage);
    if (now.tied.length || String(chosen) !== String(idsOf(now.qualifiers)))
      await calls.setCut(event.id, chosen, values.reason || undefined);
    await calls.advance(event.id, event.round);
    await refresh();
  };
  const level = candidates.filter(({ entry_id }) => cut.tied.includes(entry_id));
  const tie = `${listed(level.map(({ name }) => name))} are level across the line. Tick who goes on.`;
  ask(
    title,
    "Make the cut",
    make,
    h("p", level.length ? "notice" : "muted", level.length ? tie : "Those who are ticked go on."),
    cutTable(cut),
    reasonField(),
  );
}

/** @param {Editor} editor */
export async function replaceQualifier({ event, refresh }) {
  const { qualifiers, reserves } = await hall.tournaments.cut(event.id, event.stage);
  const title = "Replace a qualifier";
  if (!reserves.length) return dialog(title, h("p", "", "There is no reserve to bring in."));
  /** @type {(candidates: Candidate[]) => Choices} */
  const choices = (candidates) =>
    candidates.map(({ entry_id, name, status }) => [
      entry_id,
      status === "active" ? name : `${name} (${status})`,
    ]);
  const gone = qualifiers.find(({ status }) => status !== "active");
  ask(
    title,
    "Replace",
    ({ entry, by, reason }) =>
      hall.tournaments.replaceQualifier(event.id, entry, by, reason || undefined).then(refresh),
    h("p", "muted", "A qualifier can be replaced until they have played in this stage."),
    field("Qualifier", select("entry", choices(qualifiers), gone?.entry_id)),
    field("Reserve", select("by", choices(reserves))),
    reasonField(),
  );
}
