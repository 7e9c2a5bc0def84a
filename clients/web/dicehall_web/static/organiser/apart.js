// Groups of entries that are not to meet, such as a family or a club.

/** @import {Entry} from "../tournament/event.js" */
/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, checkbox, form } from "../ui/forms.js";
import { item, list, named } from "../ui/parts.js";
import { listed } from "../ui/words.js";

/** @type {(editor: Editor, entries: Entry[]) => Promise<void>} */
export async function keepApart({ event }, entries) {
  const names = new Map(entries.map(({ id, name }) => [id, name]));
  const load = () => hall.tournaments.apart(event.id);
  const current = h("div", { class: "stack", role: "status" });

  /** Each change starts from the stored groups, which a co-organiser may have changed. @param {(groups: string[][]) => string[][]} change */
  const save = async (change) =>
    show(await hall.tournaments.keepApart(event.id, change((await load()).groups)));

  /** @param {{groups: string[][], warnings: string[]}} apart */
  function show({ groups, warnings }) {
    const lines = groups.map((group) => {
      const remove = () => save((all) => all.filter((each) => String(each) !== String(group)));
      const members = listed(group.flatMap((id) => names.get(id) ?? []));
      return item(members, "", button("Remove", remove, "small"));
    });
    fill(
      current,
      list(lines, "Nobody is kept apart."),
      warnings.map((text) => h("p", "notice", text)),
    );
  }

  const add = form(
    "Keep these apart",
    (values, element) => save((all) => [...all, Object.keys(values)]).then(() => element.reset()),
    h("p", "muted", "Tick two or more who are not to meet. It applies to rounds yet to be paired."),
    h(
      "div",
      "fields long-list",
      entries.map(({ id, name }) => checkbox(id, named(name))),
    ),
  );
  show(await load());
  dialog("Keep apart", current, add);
}
