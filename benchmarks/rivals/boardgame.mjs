// node boardgame.mjs PORT [FOLDER]: in memory, or with a folder, on boardgame.io's file store.

import { createRequire } from "node:module";
import { BOXES, POSITIONS, mayRoll, mayScore, points, winners } from "./rules.mjs";

// The package has no entry points for Node's ES modules.
const require = createRequire(import.meta.url);
const { FlatFile, Origins, Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const PokerDice = {
  name: "poker-dice",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true, // otherwise every update carries the turn's earlier states too
  setup: () => ({ dice: [], rollsLeft: 3, sheets: [{}, {}], totals: [0, 0], turns: 0 }),
  moves: {
    roll({ G, random }, hold) {
      if (!mayRoll(hold, G.rollsLeft)) return INVALID_MOVE;
      const thrown = random.D6(5 - hold.length);
      G.dice = POSITIONS.map((at) => (hold.includes(at) ? G.dice[at] : thrown.pop()));
      G.rollsLeft -= 1;
    },
    score({ G, events, playerID }, box) {
      const sheet = G.sheets[playerID];
      if (!mayScore(box, box in sheet, G.rollsLeft)) return INVALID_MOVE;
      sheet[box] = points(G.dice, box);
      G.totals[playerID] += sheet[box];
      G.dice = [];
      G.rollsLeft = 3;
      G.turns += 1;
      events.endTurn();
    },
  },
  endIf: ({ G }) => (G.turns === 2 * BOXES.length ? { winners: winners(G.totals) } : undefined),
};

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;
const server = Server({ games: [PokerDice], origins: [Origins.LOCALHOST], db });
// `port` goes to `listen` as it is, which is the only way to name a host.
await server.run({ port: { host: "127.0.0.1", port: Number(port) } });
