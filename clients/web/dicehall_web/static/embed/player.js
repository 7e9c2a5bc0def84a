// Whatever one player is playing in public. The last match stays in view until there is another.

import { DicehallError } from "../../sdk/dicehall.mjs";
import { hall, onAbort } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { named } from "../ui/parts.js";
import { credit } from "./credit.js";
import { spectate } from "./match.js";

const ASK_EVERY = 3000;

/** @type {import("../shell/router.js").Page} */
export default async function playerView({ params: { id }, signal }) {
  const { name } = await hall.get(`/v1/accounts/${id}`);
  const idle = h("h1", "", named(name), " is not playing in public just now.");
  const view = h("div", "", h("div", "page embed", idle, credit(`/players/${id}`)));
  let shown = "";
  let watching = new AbortController();
  let timer = 0;

  async function look() {
    try {
      const { match } = await hall.get(`/v1/accounts/${id}/playing`);
      if (match && match !== shown) {
        watching.abort();
        watching = new AbortController();
        fill(view, await spectate(match, watching.signal));
        shown = match;
      }
    } catch (error) {
      if (!(error instanceof DicehallError)) throw error;
    }
    if (!signal.aborted) timer = window.setTimeout(look, ASK_EVERY);
  }

  onAbort(signal, () => {
    clearTimeout(timer);
    watching.abort();
  });
  await look();
  return view;
}
