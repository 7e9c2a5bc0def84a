// A bot as a program, for any game. It reads a state on each line, and answers with an action:
//   dicehall arena farkle "exec:node clients/examples/program.mjs" casual
import { createInterface } from "node:readline";

/** @typedef {{ action: { type: string }, points?: number }} Entry */

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{ legal: Entry[], table: { turn_points?: number } }} */
  const { legal, table } = JSON.parse(line);
  const ranked = legal.toSorted((a, b) => (b.points ?? 0) - (a.points ?? 0));
  const stop = ranked.find(({ action }) => action.type !== "roll");
  const roll = ranked.find(({ action }) => action.type === "roll");
  // Farkle has points at stake, and a sheet does not.
  const enough = table.turn_points === undefined ? 20 : 350 - table.turn_points;
  const choice = (stop?.points ?? 0) >= enough ? (stop ?? roll) : (roll ?? stop);
  console.log(JSON.stringify(choice?.action));
}
