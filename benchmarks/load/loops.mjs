// The two ways to offer load, and the tally that they keep.

/** @import { Table } from "./table.mjs" */

import { script } from "./script.mjs";

const BUCKET = Math.log(1.01);

/** Latencies in buckets 1% wide: bucket `n` holds those near 1.01 ** n microseconds. */
export class Tally {
  #counts = new Uint32Array(2400);
  #began = performance.now();
  finished = 0;

  /** @param {number} milliseconds */
  add(milliseconds) {
    this.#counts[Math.round(Math.log(Math.max(1, milliseconds * 1000)) / BUCKET)] += 1;
  }

  /** What has been counted since the last report. */
  report() {
    const now = performance.now();
    const buckets = [...this.#counts.entries()].filter(([, count]) => count > 0);
    const report = { seconds: (now - this.#began) / 1000, finished: this.finished, buckets };
    this.#counts.fill(0);
    [this.#began, this.finished] = [now, 0];
    return report;
  }
}

/**
 * Each lane makes its next move as soon as both seats have seen the last one.
 *
 * A lane whose match ends goes on to its next table. When one has none left, all stop, so that
 * every lane is busy for the whole window. With `replace`, it makes a new match instead.
 * @param {Table[][]} lanes
 * @param {{seconds?: number, replace?: boolean, limit?: (lane: number) => number}} until
 *   `limit` is the most moves that a lane is to make.
 */
export async function closedLoop(lanes, { seconds = Infinity, replace, limit = () => Infinity }) {
  const tally = new Tally();
  let stopAt = performance.now() + seconds * 1000;

  /** @type {(tables: Table[], lane: number) => Promise<void>} */
  const run = async (tables, lane) => {
    let left = limit(lane);
    for (let matches = 1; left > 0 && performance.now() < stopAt; matches++) {
      let table = tables.find((each) => !each.over);
      if (!table && replace) await (table = tables[0]).replace(script(lane + matches));
      if (!table) {
        stopAt = 0;
        return;
      }
      const playing = table;
      await new Promise((resolve) => {
        let sentAt = performance.now();
        playing.onMoved = () => {
          const now = performance.now();
          tally.add(now - sentAt);
          sentAt = now;
          if (--left > 0 && now < stopAt && !playing.over) playing.move();
          else resolve(null);
        };
        playing.move();
      });
      if (playing.over) tally.finished += 1;
    }
  };

  await Promise.all(lanes.map(run));
  return tally.report();
}

/**
 * Each table moves on a schedule, and a match that ends is replaced. Latency runs from the
 * scheduled time, so a move that had to wait for the one before it is charged for the wait.
 */
export class OpenLoop {
  tally = new Tally();
  #inHand = 0;
  #timer;

  /**
   * @param {Table[]} tables
   * @param {number} interval The seconds between one table's moves.
   */
  constructor(tables, interval) {
    const began = performance.now();
    const gap = (interval * 1000) / tables.length;
    const queues = tables.map((table, lane) => this.#serve(table, lane));
    let next = 0;
    this.#timer = setInterval(() => {
      for (const now = performance.now(); began + next * gap <= now; next++) {
        const lane = next % tables.length;
        this.#inHand += 1;
        if (queues[lane].push(began + next * gap) === 1 && !this.#replacing.has(tables[lane])) {
          tables[lane].move();
        }
      }
    }, 1);
  }

  /** @type {Set<Table>} */
  #replacing = new Set();

  /**
   * @param {Table} table
   * @param {number} lane
   * @returns {number[]} The times for which the table's unfinished moves were scheduled.
   */
  #serve(table, lane) {
    /** @type {number[]} */
    const due = [];
    let matches = 0;
    const goOn = () => due.length > 0 && table.move();
    table.onMoved = () => {
      this.tally.add(performance.now() - Number(due.shift()));
      this.#inHand -= 1;
      if (!table.over) return goOn();
      this.tally.finished += 1;
      this.#replacing.add(table);
      table.replace(script(lane + ++matches)).then(() => this.#replacing.delete(table) && goOn());
    };
    return due;
  }

  /** Schedule no more, and wait for the moves that are due. */
  async stop() {
    clearInterval(this.#timer);
    while (this.#inHand > 0 || this.#replacing.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    return this.tally.report();
  }
}
