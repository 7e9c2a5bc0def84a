// The load generator. It reads one JSON command a line, and answers each with a line.
// It needs only Node 20 itself. benchmarks/harness/generator.py is the other end.

/** @import { Table } from "./table.mjs" */

import { createInterface } from "node:readline";
import { BoardgameTable } from "./boardgame.mjs";
import { ColyseusTable } from "./colyseus.mjs";
import { Client, DicehallTable, EventsAloneTable } from "./dicehall.mjs";
import { OpenLoop, closedLoop } from "./loops.mjs";
import { resigned, script, seeded } from "./script.mjs";
import { hangUp } from "./wire.mjs";

const DRIVERS = {
  dicehall: DicehallTable,
  "dicehall-events": EventsAloneTable,
  boardgame: BoardgameTable,
  colyseus: ColyseusTable,
};
const OPENED_AT_ONCE = 32;

/** @type {Table[][]} */
let lanes = [];
/** @type {{table: DicehallTable, loop?: OpenLoop} | null} */
let featured = null;
/** @type {{client: Client, last: string}[]} */
let spectators = [];
/** @type {OpenLoop} */
let paced;

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => Promise<T>} open
 */
async function openMany(count, open) {
  /** @type {T[]} */
  const opened = [];
  let next = 0;
  const work = async () => {
    for (let index = next++; index < count; index = next++) opened[index] = await open(index);
  };
  await Promise.all(Array.from({ length: OPENED_AT_ONCE }, work));
  return opened;
}

/** @type {Record<string, (command: any) => unknown>} */
const COMMANDS = {
  /** @param {{driver: keyof DRIVERS, ports: number[], count: number, depth: number}} command */
  async seat({ driver, ports, count, depth }) {
    const tables = await openMany(count * depth, async (index) => {
      const table = new DRIVERS[driver]();
      const lane = Math.floor(index / depth);
      table.moves = script(index);
      // Every pair of nodes equally often, as from a balancer that knows nothing of matches.
      await table.open([lane, Math.floor(lane / ports.length)].map((n) => ports[n % ports.length]));
      return table;
    });
    lanes = Array.from({ length: count }, (_, n) => tables.slice(n * depth, (n + 1) * depth));
  },

  /** Play each lane's first match up to a point of its own, no further than `share` of it. */
  stagger({ share }) {
    const limit = (/** @type {number} */ lane) =>
      Math.floor((lanes[lane][0].moves.length * share * lane) / lanes.length);
    return closedLoop(lanes, { limit });
  },

  /** Staggers the ends of the matches without playing: each is resigned at a point of its own. */
  shorten() {
    const random = seeded(1);
    for (const [table] of lanes) table.moves = resigned(table.moves, random());
  },

  play: ({ seconds, replace }) => closedLoop(lanes, { seconds, replace }),

  /** Seat one more match, for spectators. Its moves are tallied apart. */
  async feature({ port }) {
    const table = new DicehallTable();
    table.moves = script(0);
    await table.open([port, port]);
    featured = { table };
    return { match: table.id, moves: table.moves.length };
  },

  pace({ interval, featuredInterval }) {
    paced = new OpenLoop(lanes.flat(), interval);
    if (featured) featured.loop = new OpenLoop([featured.table], featuredInterval);
  },

  report: () => paced.tally.report(),

  async stop() {
    const [others, watched] = await Promise.all([paced.stop(), featured?.loop?.stop()]);
    return { others, featured: watched, seq: featured?.table.seq };
  },

  async spectate({ port, match, count }) {
    spectators = await openMany(count, async () => {
      const spectator = {
        client: new Client(port, (update) => void (spectator.last = update.toString("latin1"))),
        last: "",
      };
      await spectator.client.ask({ type: "hello" });
      await spectator.client.ask({ type: "subscribe", match });
      return spectator;
    });
  },

  /** How many spectators have not yet seen the match at `seq`. */
  behind: ({ seq }) => spectators.filter(({ last }) => JSON.parse(last).state.seq < seq).length,

  clear() {
    for (const table of lanes.flat()) table.close();
    for (const { client } of spectators) client.close();
    featured?.table.close();
    [lanes, spectators, featured] = [[], [], null];
    hangUp();
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  console.log(JSON.stringify((await COMMANDS[command.do](command)) ?? null));
}
process.exit();
