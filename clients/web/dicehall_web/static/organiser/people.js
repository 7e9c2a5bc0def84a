// The console's page of organisers and invited players.

/** @import {Editor} from "./editor.js" */

import { account, findAccount, hall } from "../shell/session.js";
import { apiPath } from "../tournament/event.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, input } from "../ui/forms.js";
import { item, list, playerLink } from "../ui/parts.js";
import { action } from "./editor.js";

/** @typedef {{account_id: string, name: string}} Person */

/** @param {Editor} editor */
export async function peopleSection(editor) {
  const { event } = editor;
  /** @type {Person[]} */
  const organisers = event.organisers;
  /** @type {Person[]} */
  const invited = await hall.all(apiPath(event, "/invitations"), "accounts");
  const creator = organisers[0].account_id === account?.id;
  /** @type {(title: string, path: string) => HTMLElement} */
  const adder = (title, path) => {
    const add = async (/** @type {Record<string, string>} */ { name }) =>
      editor.call("PUT", `${path}/${(await findAccount(name)).id}`);
    return action(title, "", () =>
      ask(title, "Add", add, field("Their name on this server", input("name", { required: true }))),
    );
  };
  /** @type {(person: Person, path: string, removable: boolean) => HTMLElement} */
  const line = ({ account_id, name }, path, removable) =>
    item(
      playerLink(name ?? "Unnamed player", account_id),
      "",
      removable &&
        action("Remove", path + account_id, () => editor.call("DELETE", `${path}/${account_id}`)),
    );
  return [
    h(
      "div",
      "row spread",
      h("h2", "", "Organisers"),
      creator && adder("Add a co-organiser", "/organisers"),
    ),
    list(
      organisers.map((person, at) =>
        line(person, "/organisers", at > 0 && (creator || person.account_id === account?.id)),
      ),
      "",
    ),
    h("div", "row spread", h("h2", "", "Invited"), adder("Invite a player", "/invitations")),
    list(
      invited.map((person) => line(person, "/invitations", true)),
      "Nobody. An invited player may enter even when entry is closed to others.",
    ),
  ];
}
