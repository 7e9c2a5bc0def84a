// The table: follows a match, and hands its events to the pacer and its state to the player.

/** @import {State} from "../../sdk/types.mjs" */

import { keepSafeNotice } from "../account/keep-safe.js";
import { boardFor } from "../boards/index.js";
import { absenceNotice } from "../lobby/absence.js";
import { gameOf } from "../shell/games.js";
import { dismissCall } from "../shell/notices.js";
import { hall, onMessage, keepFresh, seatOf } from "../shell/session.js";
import { nudge, play } from "../shell/sound.js";
import { fill, h } from "../ui/dom.js";
import { announce, complain } from "../ui/feedback.js";
import { chatBox } from "./chat.js";
import { keepCommitment } from "./fairness.js";
import { PlayerInput } from "./player-input.js";
import { headline, outcome, summary, youWon } from "./outcome.js";
import { Pacer } from "./pacer.js";
import { advance, isBust, narrate, openingScene } from "./scene.js";
import { bindKeys, diceKeys } from "./settings.js";
import { toolbar } from "./toolbar.js";
import { namesIn, TableView } from "./view.js";
import { roomKey, waitingRoom } from "./waiting.js";

/** @type {import("../shell/router.js").Page} */
export default async function tablePage({ params: { id }, signal, title }) {
  const first = await hall.match(id);
  const game = gameOf(first);
  const board = boardFor(game);
  const [record, odds] = await Promise.all([
    hall.record(id),
    board.drawing.showsOdds && game.strategy ? hall.get(`/v1/games/${game.id}/odds`) : null,
  ]);
  keepCommitment(first);
  dismissCall(id);
  const events = record.events.slice(0, first.seq);

  const hasRolled = () =>
    events.some(({ type, seat }) => type === "rolled" && seat === seatOf(pacer.state));
  const draw = (thrown = false) =>
    view.draw(pacer.state, pacer.scene, { playing: pacer.playing, thrown });
  const input = new PlayerInput(board, hasRolled, signal, draw);
  const view = new TableView(board, input, { signal, onSkip: () => pacer.skip(), odds });
  const past = events.reduce(
    (scene, event) => {
      const next = advance(board, scene, event);
      view.log(first, next);
      return next;
    },
    openingScene(board, first.seats.length),
  );
  const pacer = new Pacer(board, past, first, { onFrame, onCaughtUp });

  const tools = toolbar(
    board,
    () => pacer.state,
    input,
    () => chat.open(),
  );
  const waiting = h("div", "waiting");
  const chat = chatBox(id, signal, tools.showUnread);
  const absence = absenceNotice(() => pacer.state, events, signal);
  const side = h("div", "side", waiting, view.scores);
  let watching = 0;
  let wasYours = false;
  let waitingFor = "";

  /** @param {boolean} moved */
  function onFrame(moved) {
    const { scene, state } = pacer;
    input.take(null);
    draw(moved && scene.event?.type === "rolled");
    if (!moved) return;
    view.log(state, scene);
    const said = narrate(board, scene, namesIn(state));
    if (said) announce(said);
    if (scene.over) {
      wasYours = false;
      title(game.name);
    }
    if (scene.event?.dice) play(isBust(scene.event) ? "bust" : "roll");
    else if (scene.event?.points) play("score");
  }

  function onCaughtUp() {
    const { scene, state } = pacer;
    const yours = state.turn !== null && state.turn === seatOf(state);
    input.take(yours ? state : null, scene.held);
    draw();
    tools.draw();
    absence.draw();
    chat.draw(state, watching);
    title(`${yours ? "● Your turn · " : ""}${game.name}`);
    if (yours && !wasYours && state.seats.length > 1) {
      announce("Your turn.");
      nudge();
    }
    wasYours = yours;
    view.scores.hidden = view.history.hidden = !events.some(({ type }) => type === "started");
    // Redrawn only when it must be, since someone may be typing their name into it.
    const room = roomKey(state);
    if (room !== waitingFor) fill(waiting, room && waitingRoom(state));
    waitingFor = room;
    if (state.result && view.play.parentElement) finish(state);
  }

  /** @param {State} state */
  function finish(state) {
    const panel = outcome(state, events, { live: !first.result, signal });
    view.play.replaceWith(panel);
    if (seatOf(state) >= 0) keepSafeNotice().then((notice) => notice && side.prepend(notice));
    if (first.result) return;
    if (!document.activeElement?.matches("input")) panel.focus();
    announce(`${headline(state)} ${summary(state)}`);
    if (youWon(state)) play("win");
    chat.refresh();
  }

  /** @param {Record<string, any>} presence */
  function showPresence({ present, spectators }) {
    view.present = present;
    view.drawSeats(pacer.state, pacer.scene);
    watching = spectators;
    tools.showSpectators(spectators);
    chat.draw(pacer.state, spectators);
  }

  async function follow() {
    for await (const update of hall.follow(id, { after: first.seq, signal })) {
      events.push(...update.events);
      pacer.add(update);
    }
  }

  onCaughtUp();
  follow().catch(complain);
  let pushes = 0;
  onMessage(signal, "presence", (message) => {
    if (message.match !== id) return;
    pushes++;
    showPresence(message);
  });
  keepFresh(signal, [], async () => {
    const before = pushes;
    const read = await hall.get(`/v1/matches/${id}/presence`);
    // A push that came meanwhile may be the newer of the two.
    if (pushes === before) showPresence(read);
  })();
  bindKeys(signal, {
    ...Object.fromEntries(
      Array.from({ length: diceKeys(board) }, (_, at) => [at + 1, () => input.toggle(at)]),
    ),
    ...view.controls.keys,
    s: () => pacer.skip(),
    h: () => tools.hint.hidden || tools.hint.click(),
    "?": () => tools.rules.click(),
    arrowdown() {
      const move = view.scores.querySelector("button");
      return move !== null && move.focus();
    },
  });
  const extras = h("div", "extras", chat.element);
  if (board.drawing.short) side.append(view.history);
  else extras.prepend(view.history);
  keepDiceInView(view, signal);
  const top = h("div", "above", tools.element, absence.element);
  return h("div", "page table", top, h("div", "game", view.felt, side), extras);
}

/**
 * On a narrow screen the felt sticks to the top once its seats have scrolled away.
 * @type {(view: TableView, signal: AbortSignal) => void}
 */
function keepDiceInView({ felt, seats }, signal) {
  const sizes = new ResizeObserver(() =>
    felt.style.setProperty("--seats-height", `${seats.offsetHeight}px`),
  );
  sizes.observe(seats);
  signal.addEventListener("abort", () => sizes.disconnect());
}
