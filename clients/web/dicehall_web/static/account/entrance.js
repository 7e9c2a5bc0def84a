// Shown at any address that the visitor may not see. Signing in leads on to that address.

import { show } from "../shell/router.js";
import { account, hall, server } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { card, heading, item, linkButton, list, named } from "../ui/parts.js";
import { entryCards } from "./sign-up.js";

async function ownEvents() {
  const events = await hall.all("/v1/me/tournaments", "tournaments");
  return card(
    "Your tournaments",
    h("p", "muted", "As a guest here, you can take part in these alone."),
    list(
      events.map(({ id, name }) =>
        item(named(name), "", linkButton(`/t/${id}`, "Open", "primary")),
      ),
      "None. Open the link that your organiser gave you.",
    ),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function entrancePage({ title }) {
  title("Welcome");
  return h(
    "div",
    "page",
    heading(named(server.name), server.welcome && named(server.welcome)),
    account ? await ownEvents() : h("p", "", "This hall is for its members. Sign in to go on."),
    h("div", "columns", entryCards(show)),
  );
}
