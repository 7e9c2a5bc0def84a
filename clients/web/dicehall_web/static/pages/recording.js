/** @import {MatchEvent} from "../../sdk/types.mjs" */

import { boardFor } from "../boards/index.js";
import { replayer, scenesOf } from "../review/replay.js";
import { rosterGame } from "../shell/games.js";
import { ensureAccount, hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { heading, linkButton } from "../ui/parts.js";
import { resetButton } from "./roster.js";

/** @type {import("../shell/router.js").Page} */
export default async function recordingPage({ params, signal, title }) {
  await ensureAccount();
  const entry = await hall.get(`/v1/me/roster/${params.slot}`);
  const name = `Recording ${entry.slot + 1}`;
  title(name);
  /** @type {{rolls: object[], category: string, points: number}[]} */
  const turns = entry.turns;
  const moves = turns.flatMap(({ rolls, category, points }) => [
    ...rolls.map((roll) => ({ type: "rolled", seat: 0, ...roll })),
    { type: "scored", seat: 0, category, points },
  ]);
  const events = [{ type: "started", first_seat: 0 }, ...moves].map((move, seq) => ({
    seq,
    at: "",
    ...move,
  }));
  const seats = [{ kind: "roster", name, total: entry.total, left: false }];
  const board = boardFor(rosterGame());
  const replay = replayer({
    board,
    scenes: scenesOf(board, 1, /** @type {MatchEvent[]} */ (events)),
    seats,
    options: {},
    signal,
  });
  replay.seek(0);
  const lead = `${entry.source === "own" ? "Your own game" : "A starter game"}, worth ${entry.total} points.`;
  return h(
    "div",
    "page",
    heading(name, lead, resetButton(entry), linkButton("/roster", "All recordings", "small")),
    h("div", "table", replay.felt, h("div", "side", replay.scores)),
  );
}
