// An invitation link. Its code is in the fragment, which browsers never send to a server.

import { go } from "../shell/router.js";
import { account, server } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { h } from "../ui/dom.js";
import { heading, linkButton, named } from "../ui/parts.js";
import { entryCards } from "./sign-up.js";

/** @type {import("../shell/router.js").Page} */
export default async function joinPage({ title }) {
  title("Join");
  if (account && !account.guest) {
    const lead = ["You are signed in as ", named(account.name), ", so the link is still unused."];
    const onward = linkButton("/", "Go to the hall", "primary");
    return h("div", "page narrow", heading("You are a member already", lead, onward));
  }
  if (location.hash) tabStorage.set("invitation", location.hash.slice(1));
  return h(
    "div",
    "page",
    heading(["Join ", named(server.name)], server.welcome && named(server.welcome)),
    h(
      "div",
      "columns",
      entryCards(() => go("/", { replace: true })),
    ),
  );
}
