import { go } from "../shell/router.js";
import { ensureAccount, hall } from "../shell/session.js";
import { loadFormats } from "../tournament/formats.js";
import { h } from "../ui/dom.js";
import { heading } from "../ui/parts.js";
import { settingsForm } from "./settings.js";

/** @type {import("../shell/router.js").Page} */
export default async function newTournamentPage({ title }) {
  title("New tournament");
  await loadFormats();
  const create = settingsForm(null, async (body) => {
    await ensureAccount();
    const { id } = await hall.request("POST", "/v1/tournaments", { body, repeatable: true });
    await go(`/t/${id}/console`);
  });
  const lead = "Only the name is needed. Everything can be changed until it starts.";
  return h("div", "page narrow", heading("New tournament", lead), create);
}
