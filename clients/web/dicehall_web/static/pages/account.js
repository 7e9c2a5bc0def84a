/** @import {Account} from "../../sdk/types.mjs" */

import { knownPassword, newPassword } from "../account/fields.js";
import { entryCards } from "../account/sign-up.js";
import { go, show } from "../shell/router.js";
import { account, hall, server, setAccount, standing } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, form, input } from "../ui/forms.js";
import { badge, card, heading, item, linkButton, list, named, playerLink } from "../ui/parts.js";
import { downloadJson } from "../ui/share.js";
import { tokensCard } from "./tokens.js";

/** @param {Account | null} next */
function changed(next) {
  setAccount(next);
  return show();
}

/** @param {Account} me */
function nameCard(me) {
  /** @param {object} body */
  const update = async (body) => {
    await changed(await hall.request("PATCH", "/v1/me", { body }));
    toast("Saved.");
  };
  const warning = h(
    "p",
    "",
    "The account is shown as a bot, and ranked with the bots. This cannot be undone.",
  );
  const declare = () =>
    ask("Is this account a bot?", "Yes, it is a bot", () => update({ bot: true }), warning);
  const rename = form(
    "Change name",
    ({ name }) => update({ name }),
    field("Shown as", input("name", { required: true, maxlength: 40, value: me.name })),
  );
  if (!me.bot) rename.lastElementChild?.append(button("Declare it a bot", declare));
  return card("Name", rename);
}

function passwordCard() {
  /** @type {(body: object, element: HTMLFormElement) => Promise<void>} */
  const change = async (body, element) => {
    await hall.request("PUT", "/v1/me/password", { body });
    element.reset();
    toast("Your password is changed, and your other devices are signed out.");
  };
  return card(
    "Password",
    form(
      "Change password",
      change,
      knownPassword("Current password", "old_password"),
      newPassword("New password"),
    ),
  );
}

async function blocksCard() {
  const blocked = await hall.all("/v1/me/blocks", "accounts");
  const items = blocked.map(({ id, name }) =>
    item(
      playerLink(name, id),
      "",
      button("Unblock", () => hall.request("DELETE", `/v1/me/blocks/${id}`).then(show), "small"),
    ),
  );
  return card(
    "Blocked players",
    list(
      items,
      "Nobody. Blocking someone, from their profile, hides their chat and refuses their invitations.",
    ),
  );
}

const DELETION = [
  "Your unfinished matches are resigned, and you are withdrawn from your tournaments.",
  "A tournament that cannot go on without you as its organiser is cancelled.",
  "Your name, chat, roster, saved rules and tokens go for good.",
  "Opponents keep their matches against you, without your name.",
  "You leave the leaderboards. Your ratings stay as numbers with no name, since others' were worked out from them.",
];

/** @param {Account} me */
function dataCard(me) {
  const erase = async (/** @type {object} */ body) => {
    await hall.request("POST", "/v1/me/deletion", { body });
    setAccount(null);
    await go("/");
    toast("Your account is deleted.");
  };
  const warning = h(
    "ul",
    "",
    DELETION.map((effect) => h("li", "", effect)),
  );
  return card(
    "Your data",
    h("p", "muted", "Everything that this server holds about you, as one JSON file."),
    h(
      "div",
      "row",
      button("Download my data", async () =>
        downloadJson(await hall.get("/v1/me/export"), "dicehall-account.json"),
      ),
      button(
        "Delete account",
        () =>
          ask(
            "Delete this account?",
            "Delete for good",
            erase,
            warning,
            !me.guest && knownPassword("Password"),
          ),
        "danger",
      ),
    ),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function accountPage({ title }) {
  title("Account");
  const me = account;
  if (!me)
    return h(
      "div",
      "page",
      heading("Account", server.guests ? "You need none to play." : "You need one to play here."),
      h("div", "columns", entryCards(show)),
    );
  const signOut = () => hall.request("DELETE", "/v1/logins/current").then(() => changed(null));
  const [tokens, blocks] = await Promise.all([tokensCard(), blocksCard()]);
  return h(
    "div",
    "page",
    heading(
      [named(me.name), " ", me.bot && badge("Bot")],
      me.guest
        ? "You are a guest, known only to this browser. Some browsers forget after a week away."
        : "Your account.",
      standing.moderator && linkButton("/moderation", "Moderation", "primary"),
      !standing.confined && linkButton(`/players/${me.id}`, "Public profile"),
      !me.guest && button("Sign out", signOut),
    ),
    h(
      "div",
      "columns",
      me.guest && entryCards(show),
      nameCard(me),
      me.guest ? null : passwordCard(),
      tokens,
      blocks,
      dataCard(me),
    ),
  );
}
