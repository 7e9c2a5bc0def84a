// A match, to watch and nothing more.

import { boardFor } from "../boards/index.js";
import { gameOf } from "../shell/games.js";
import { hall } from "../shell/session.js";
import { headline } from "../table/outcome.js";
import { Pacer } from "../table/pacer.js";
import { PlayerInput } from "../table/player-input.js";
import { advance, openingScene } from "../table/scene.js";
import { TableView } from "../table/view.js";
import { fill, h } from "../ui/dom.js";
import { credit } from "./credit.js";

/** @type {(id: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function spectate(id, signal) {
  const [first, record] = await Promise.all([hall.match(id), hall.record(id)]);
  const game = gameOf(first);
  const board = boardFor(game);
  const input = new PlayerInput(
    board,
    () => true,
    signal,
    () => {},
  );
  const view = new TableView(board, input, { signal, onSkip: () => pacer.skip(), odds: null });
  const draw = (moved = false) => {
    const { state, scene, playing } = pacer;
    view.draw(state, scene, { playing, thrown: moved && scene.event?.type === "rolled" });
    if (state.result && !playing) fill(view.caption, headline(state));
  };
  const past = record.events
    .slice(0, first.seq)
    .reduce(
      (scene, event) => advance(board, scene, event),
      openingScene(board, first.seats.length),
    );
  const pacer = new Pacer(board, past, first, { onFrame: draw, onCaughtUp: draw });
  view.controls.element.remove();
  draw();

  (async () => {
    for await (const update of hall.follow(id, { after: first.seq, signal })) pacer.add(update);
  })().catch(() => fill(view.caption, "This match can no longer be followed."));
  const heading = h("h1", "", game.name);
  return h(
    "div",
    "page table embed",
    h("div", "toolbar", heading, credit(`/m/${id}`)),
    view.felt,
    h("div", "side", view.scores),
  );
}

/** @type {import("../shell/router.js").Page} */
export default ({ params: { id }, signal }) => spectate(id, signal);
