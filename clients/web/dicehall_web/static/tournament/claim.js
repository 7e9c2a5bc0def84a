// A claim link. Its code is in the fragment, which browsers never send to a server.

import { DicehallError } from "../../sdk/dicehall.mjs";
import { go } from "../shell/router.js";
import { account, ensureAccount, hall } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/forms.js";
import { card, heading, named } from "../ui/parts.js";
import { outline } from "./event.js";
import { loadFormats } from "./formats.js";

/** @type {import("../shell/router.js").Page} */
export default async function claimPage({ title }) {
  title("Claim your entry");
  const body = { code: location.hash.slice(1) };
  const found = await hall
    .request("POST", "/v1/claims/preview", { body, repeatable: true })
    .catch((error) => {
      if (!(error instanceof DicehallError) || error.transient) throw error;
    });
  if (!found) {
    const why =
      "It may be cut short, or a newer one may have replaced it. Ask the organiser for a new link.";
    return h("div", "page narrow", heading("This link does not work", why));
  }
  await loadFormats();
  const { tournament, entry } = found;
  const claim = async () => {
    await ensureAccount(undefined, body.code);
    await hall.request("POST", "/v1/claims", { body, repeatable: true });
    await go(`/t/${tournament.id}`, { replace: true });
  };
  const taken = entry.account_id && entry.account_id !== account?.id;
  return h(
    "div",
    "page narrow",
    heading(named(tournament.name), outline(tournament)),
    card(
      ["Are you ", named(entry.name), "?"],
      h("p", "", "This link is your place in the tournament. Keep it to yourself."),
      taken &&
        h("p", "notice", "It has been opened before. Going on moves the entry to this device."),
      form(["Play as ", named(entry.name)], claim),
    ),
  );
}
