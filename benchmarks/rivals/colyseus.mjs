// node colyseus.mjs PORT

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BOXES, POSITIONS, mayRoll, mayScore, points, winners } from "./rules.mjs";

const AN_HOUR = 3_600_000;

const Sheet = schema({ boxes: t.map("uint8"), total: t.uint16().default(0) }, "Sheet");
const Table = schema(
  {
    dice: t.array("uint8"),
    rollsLeft: t.uint8().default(3),
    turns: t.uint8().default(0),
    sheets: t.array(Sheet),
    winners: t.array("uint8"),
  },
  "Table",
);

class PokerDice extends Room {
  maxClients = 2;
  seats = [];

  onCreate() {
    // Each move is pushed at once. A rate of null would start a 60 Hz clock in every room.
    this.patchRate = AN_HOUR;
    this.state = new Table();
    this.state.dice.push(0, 0, 0, 0, 0);
    this.state.sheets.push(new Sheet(), new Sheet());
    this.onMessage("roll", (client, hold) => this.move(client, () => this.roll(hold)));
    this.onMessage("score", (client, box) => this.move(client, () => this.score(box)));
  }

  onJoin(client) {
    this.seats.push(client.sessionId);
    this.broadcastPatch();
  }

  move(client, apply) {
    const { turns } = this.state;
    const playing = this.seats.length === 2 && turns < 2 * BOXES.length;
    if (playing && client.sessionId === this.seats[turns % 2] && apply()) this.broadcastPatch();
    else client.send("refused");
  }

  roll(hold) {
    const { state } = this;
    if (!mayRoll(hold, state.rollsLeft)) return false;
    for (const at of POSITIONS) {
      if (!hold.includes(at)) state.dice[at] = 1 + Math.floor(Math.random() * 6);
    }
    state.rollsLeft -= 1;
    return true;
  }

  score(box) {
    const { state } = this;
    const sheet = state.sheets[state.turns % 2];
    if (!mayScore(box, sheet.boxes.has(box), state.rollsLeft)) return false;
    const scored = points(state.dice, box);
    sheet.boxes.set(box, scored);
    sheet.total += scored;
    state.rollsLeft = 3;
    state.turns += 1;
    if (state.turns === 2 * BOXES.length) {
      state.winners.push(...winners(state.sheets.map(({ total }) => total)));
    }
    return true;
  }
}

// It pings as seldom as Dicehall does, not every three seconds.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("poker_dice", PokerDice);
await server.listen(Number(process.argv[2]), "127.0.0.1");
