// The console's quieter sections: people, files and the audit log.

/** @import {Desk} from "./desk.js" */

import { account, findAccount, hall } from "../shell/session.js";
import { apiPath } from "../tournament/event.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, input } from "../ui/forms.js";
import { item, list, paged, playerLink } from "../ui/parts.js";
import { download, downloadJson } from "../ui/share.js";
import { moment, titled } from "../ui/words.js";
import { action } from "./desk.js";

/** @typedef {{account_id: string, name: string}} Person */

/** @param {Desk} desk */
export async function peopleSection(desk) {
  const { event } = desk;
  /** @type {Person[]} */
  const organisers = event.organisers;
  /** @type {Person[]} */
  const invited = await hall.all(apiPath(event, "/invitations"), "accounts");
  const creator = organisers[0].account_id === account?.id;
  /** @type {(title: string, path: string) => HTMLElement} */
  const adder = (title, path) => {
    const add = async (/** @type {Record<string, string>} */ { name }) =>
      desk.call("PUT", `${path}/${(await findAccount(name)).id}`);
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
        action("Remove", path + account_id, () => desk.call("DELETE", `${path}/${account_id}`)),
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

/** @param {Desk} desk */
export async function filesSection({ event }) {
  const files = ["standings", "pairings", "crosstable", "entries"].map((what) => {
    const path = apiPath(event, `/${what}`);
    const name = `${event.name} ${what}`;
    const csv = (/** @type {string} */ delimiter) => async () =>
      download(await hall.get(path, { format: "csv", delimiter }), `${name}.csv`);
    const json = async () => downloadJson({ [what]: await hall.all(path, what) }, `${name}.json`);
    return item(
      titled(what),
      "",
      action("CSV", what, csv("comma")),
      action("CSV with semicolons", what, csv("semicolon")),
      action("JSON", what, json),
    );
  });
  return [
    list(files, ""),
    h("small", "", "Where Excel writes decimals with a comma, take the file with semicolons."),
  ];
}

/** @param {Desk} desk */
export function logSection({ event }) {
  /** @param {Record<string, any>[]} lines */
  const draw = (lines) =>
    list(
      lines.map(({ at, text, reason, account_name }) =>
        item(text, [moment(at), account_name, reason && `“${reason}”`].filter(Boolean).join(" · ")),
      ),
      "Nothing has happened yet.",
    );
  return paged((cursor) => hall.get(apiPath(event, "/audit"), { cursor }), "audit", draw);
}
