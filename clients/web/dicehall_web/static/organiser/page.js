// The organiser's console.

/** @import {Child} from "../ui/dom.js" */

import { webhooksSection } from "../notices/webhooks.js";
import { notFound, show } from "../shell/router.js";
import { account } from "../shell/session.js";
import { live, outline, seasonLink, statusBadge } from "../tournament/event.js";
import { timeLeft } from "../tournament/timer.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { heading, linkButton, named, tabs } from "../ui/parts.js";
import { titled } from "../ui/words.js";
import { Editor } from "./editor.js";
import { entriesSection } from "./entries.js";
import { filesSection } from "./files.js";
import { logSection } from "./log.js";
import { peopleSection } from "./people.js";
import { progressControls } from "./progress.js";
import { roundsSection } from "./rounds.js";
import { settingsForm } from "./settings.js";

/** @type {Record<string, (editor: Editor, query: URLSearchParams) => Promise<Child>>} */
const SECTIONS = {
  entries: entriesSection,
  rounds: roundsSection,
  settings: async (editor) =>
    settingsForm(editor.event, async (changes) => {
      await editor.call("PATCH", "", changes);
      toast("Saved.");
      await show();
    }),
  people: peopleSection,
  files: filesSection,
  webhooks: ({ event }) =>
    webhooksSection({ tournament: event.id }, "Rounds, results and the winners are posted here."),
  log: logSection,
};

/** @param {string} id */
export const organisersOnly = (id) =>
  heading(
    "For the organisers",
    "Sign in as one of this tournament's organisers to run it.",
    linkButton(`/t/${id}`, "See the tournament"),
  );

/** @type {import("../shell/router.js").Page} */
export default async function consolePage({ params: { id, section }, query, signal, title }) {
  if (section && !Object.hasOwn(SECTIONS, section)) throw notFound();
  const top = h("div", "stack");
  const body = h("div", section === "settings" ? "" : "card stack");
  const links = Object.keys(SECTIONS).map(
    (name) => /** @type {[string, string]} */ ([`/t/${id}/console/${name}`, titled(name)]),
  );
  const season = await seasonLink(id);
  await live(id, signal, async (event, me, refresh) => {
    title(`Console · ${event.name}`);
    body.hidden = !me.organiser;
    if (!me.organiser) return fill(top, organisersOnly(id));
    const editor = new Editor(event, refresh);
    const shown = section ?? (event.started_at ? "rounds" : "entries");
    // News from the event must not wipe out settings that are being typed.
    if (!["settings", "webhooks"].includes(shown) || !body.hasChildNodes())
      fill(body, await SECTIONS[shown](editor, query));
    const views = [
      timeLeft(event),
      season,
      linkButton(`/t/${id}`, "Players' page", "small"),
      linkButton(`/t/${id}/screen`, "Projector", "small"),
    ];
    const risk = [
      "As a guest, you can run this only from this browser. ",
      h("a", { href: "/account" }, "Create an account"),
      " to be safe.",
    ];
    fill(
      top,
      heading([named(event.name), " ", statusBadge(event)], outline(event), views),
      account?.guest && event.status === "open" && h("p", "notice", risk),
      event.note && h("p", "notice", event.note),
      progressControls(editor),
      tabs("Console", links, `/t/${id}/console/${shown}`),
    );
  });
  return h("div", "page", top, body);
}
