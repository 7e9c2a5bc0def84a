// The table: follows a match, and hands its events to the pacer and its state to the player.

/** @import {State} from "../../sdk/types.mjs" */

import { dismissCall } from "../shell/notices.js";
import { hall, hear, keepFresh, seatOf } from "../shell/session.js";
import { nudge, play } from "../shell/sound.js";
import { fill, h } from "../ui/dom.js";
import { announce, complain, toast } from "../ui/feedback.js";
import { named } from "../ui/parts.js";
import { gameName } from "../ui/words.js";
import { chatBox } from "./chat.js";
import { keepCommitment } from "./fairness.js";
import { Hand } from "./hand.js";
import { outcome, summary, verdict } from "./outcome.js";
import { Pacer } from "./pacer.js";
import { advance, narrate, openingScene } from "./scene.js";
import { bindKeys } from "./settings.js";
import { toolbar } from "./toolbar.js";
import { namesIn, TableView } from "./view.js";
import { waitingRoom } from "./waiting.js";

/** @type {import("../shell/router.js").Page} */
export default async function tablePage({ params: { id }, signal, title }) {
  const first = await hall.match(id);
  const [record, odds] = await Promise.all([
    hall.record(id),
    first.game === "farkle" ? hall.get("/v1/games/farkle/odds") : null,
  ]);
  keepCommitment(first);
  dismissCall(id);
  const events = record.events.slice(0, first.seq);

  const hasRolled = () =>
    events.some(({ type, seat }) => type === "rolled" && seat === seatOf(pacer.state));
  const draw = (thrown = false) =>
    view.draw(pacer.state, pacer.scene, { playing: pacer.playing, thrown });
  const hand = new Hand(hasRolled, signal, draw);
  const view = new TableView(first, hand, {
    signal,
    onSkip: () => pacer.skip(),
    risks: odds?.risks ?? [],
  });
  const past = events.reduce(
    (scene, event) => {
      const next = advance(scene, event);
      view.log(first, next);
      return next;
    },
    openingScene(first.game, first.seats.length),
  );
  const pacer = new Pacer(past, first, { frame, rest });

  const tools = toolbar(() => pacer.state, hand);
  const waiting = h("div", "waiting");
  const chat = chatBox(id, signal, ({ name, text }) => {
    if (chat.element.getBoundingClientRect().top > innerHeight - 80)
      toast(h("span", "", named(name), ": ", named(text)));
  });
  let wasYours = false;
  let waitingFor = "";

  /** @param {boolean} moved */
  function frame(moved) {
    const { scene, state } = pacer;
    hand.take(null);
    draw(moved && scene.event?.type === "rolled");
    if (!moved) return;
    view.log(state, scene);
    const said = narrate(scene, namesIn(state));
    if (said) announce(said);
    if (scene.over) {
      wasYours = false;
      title(gameName(state.game));
    }
    if (scene.event?.dice) play(scene.event.farkle ? "farkle" : "roll");
    else if (scene.event?.points) play("score");
  }

  function rest() {
    const { scene, state } = pacer;
    const yours = state.turn !== null && state.turn === seatOf(state);
    hand.take(yours ? state : null, scene.held);
    draw();
    tools.draw();
    title(`${yours ? "● Your turn · " : ""}${gameName(state.game)}`);
    if (yours && !wasYours && state.seats.length > 1) {
      announce("Your turn.");
      nudge();
    }
    wasYours = yours;
    view.board.hidden = view.history.hidden = !events.some(({ type }) => type === "started");
    // Redrawn only when it must be, since someone may be typing their name into it.
    const room =
      state.status === "waiting"
        ? `${seatOf(state)} ${state.seats.some(({ kind }) => kind === "open")}`
        : "";
    if (room !== waitingFor) fill(waiting, room && waitingRoom(state));
    waitingFor = room;
    if (state.result && view.play.parentElement) finish(state);
  }

  /** @param {State} state */
  function finish(state) {
    const panel = outcome(state, !view.board.hidden, signal);
    view.play.replaceWith(panel);
    if (first.result) return;
    if (!document.activeElement?.matches("input")) panel.focus();
    announce(`${verdict(state)} ${summary(state)}`);
    if (String(state.result?.winners) === String(seatOf(state))) play("win");
    chat.refresh();
  }

  /** @param {Record<string, any>} presence */
  function showPresence({ present, spectators }) {
    view.present = present;
    view.drawSeats(pacer.state, pacer.scene);
    tools.showSpectators(spectators);
  }

  async function follow() {
    for await (const update of hall.follow(id, { after: first.seq, signal })) {
      events.push(...update.events);
      pacer.add(update);
    }
  }

  rest();
  follow().catch(complain);
  hear(signal, "presence", (message) => message.match === id && showPresence(message));
  keepFresh(signal, [], async () => showPresence(await hall.get(`/v1/matches/${id}/presence`)))();
  bindKeys(signal, {
    ...Object.fromEntries(view.tray.dice.map((_, at) => [at + 1, () => hand.toggle(at)])),
    r: () => hand.move(hand.offers.roll?.action),
    b: () => hand.move(hand.offers.bank?.action),
    a: () => hand.keepAll(),
    s: () => pacer.skip(),
    h: () => tools.hint.hidden || tools.hint.click(),
    arrowdown: () => hand.offers.boxes.length > 0 && view.board.querySelector("button")?.focus(),
  });
  const side = h("div", "side", waiting, view.board);
  const extras = h("div", "extras", chat.element);
  // Farkle's board is short, and leaves room beneath it.
  if (first.game === "farkle") side.append(view.history);
  else extras.prepend(view.history);
  return h("div", `page table ${first.game}`, tools.element, view.felt, side, extras);
}
