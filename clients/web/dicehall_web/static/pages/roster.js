import { rosterGame } from "../shell/games.js";
import { go, show } from "../shell/router.js";
import { ensureAccount, hall } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { classes, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { badge, heading, linkButton } from "../ui/parts.js";

/** @typedef {{slot: number, total: number, source: string}} Slot */

/** @param {Slot} entry */
export function resetButton({ slot, source }) {
  const reset = () =>
    hall.request("DELETE", `/v1/me/roster/${slot}`, { repeatable: true }).then(show);
  const warning = h(
    "p",
    "",
    "The starter game comes back in its place. Your match itself stays in your history.",
  );
  const confirm = () => ask(`Reset recording ${slot + 1}?`, "Reset", reset, warning);
  return (
    source === "own" &&
    button("Reset", confirm, { class: "small", "aria-label": `Reset recording ${slot + 1}` })
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function rosterPage({ title }) {
  title("Your roster");
  await ensureAccount();
  /** @type {{slots: Slot[]}} */
  const { slots } = await hall.get("/v1/me/roster");
  const own = slots.filter(({ source }) => source === "own").length;
  const cards = slots.map((entry) => {
    const { slot, total, source } = entry;
    const replay = linkButton(`/roster/${slot}`, "Replay", "small");
    replay.ariaLabel = `Replay recording ${slot + 1}`;
    return h(
      "li",
      classes("card recording", source),
      h("h2", "", `Recording ${slot + 1}`),
      h(
        "div",
        "row spread",
        h("strong", "", total),
        source === "own" ? badge("Yours", "gold") : badge("Starter"),
      ),
      h("div", "row", replay, resetButton(entry)),
    );
  });
  const lead = `The computer replays one of these games, dice and all. Finish with over 150, and your game takes its slot. ${own} of ${slots.length} ${own === 1 ? "is" : "are"} yours.`;
  const challenge = button(
    "Play the roster",
    async () => {
      const { id } = await hall.createMatch({
        game: rosterGame().id,
        opponents: [{ kind: "roster" }],
      });
      await go(`/m/${id}`);
    },
    "primary",
  );
  return h("div", "page", heading("Your roster", lead, challenge), h("ul", "recordings", cards));
}
