// A bot that plays one match each of Poker Dice and Farkle against the server's casual bot:
//   node clients/examples/bot.mjs http://127.0.0.1:8000
import { Dicehall } from "../web/dicehall_web/sdk/dicehall.mjs";

/** @param {import("../web/dicehall_web/sdk/dicehall.mjs").State} state */
function choose({ legal, table }) {
  const best = legal.toSorted((a, b) => (b.points ?? 0) - (a.points ?? 0));
  const stop = best.find(({ action }) => action.type !== "roll");
  const roll = best.find(({ action }) => action.type === "roll");
  const enough = table.sheets ? 20 : 300 - (table.turn_points ?? 0);
  return ((stop?.points ?? 0) >= enough ? (stop ?? best[0]) : (roll ?? best[0])).action;
}

const hall = new Dicehall(process.argv[2] ?? "http://127.0.0.1:8000");
await hall.guest();
for (const game of ["poker_dice", "farkle"]) {
  const match = await hall.createMatch({ game, opponents: [{ kind: "bot", level: "casual" }] });
  const { seats } = await hall.play(match.id, choose);
  console.log(`${game}: ${seats[0].total} to ${seats[1].total}`);
}
