/** @import {Shown} from "./season.js" */

import { account, hall } from "../shell/session.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, input, select } from "../ui/forms.js";
import { badge, item, linkButton, list, named } from "../ui/parts.js";
import { counted } from "../ui/words.js";

/** @typedef {{id: string, name: string, rating: number | null, active: boolean, account_id: string | null}} Member */

/** @param {Shown} shown */
function addMembers({ change }) {
  const picker = input("file", { type: "file", accept: ".xlsx,.csv,.tsv,.txt" });
  const add = async (/** @type {Record<string, string>} */ { names }) => {
    const content = await (picker.files?.[0] ?? new Blob([names])).arrayBuffer();
    const { members, warnings } = await change("POST", "/members/import", new Uint8Array(content));
    // Names that are typed have no heading, which needs no warning.
    const told = warnings.filter((/** @type {string} */ text) => !text.includes("`name` heading"));
    toast([`Added ${counted(members.length, "member")}.`, ...told.slice(0, 5)].join(" "));
  };
  ask(
    "Add members",
    "Add them",
    add,
    field(
      "Names",
      h("textarea", { name: "names", rows: 6 }),
      "One on each line, or pasted from a spreadsheet.",
    ),
    field("Or a list", picker, "An .xlsx workbook or a CSV file."),
  );
}

/** @type {(shown: Shown, member: Member, everyone: Member[]) => void} */
function editMember({ change }, { id, name, rating }, everyone) {
  /** @type {import("../ui/forms.js").Choices} */
  const others = everyone.filter((other) => other.id !== id).map((each) => [each.id, each.name]);
  const save = (/** @type {Record<string, string>} */ values) =>
    values.into
      ? change("POST", `/members/${id}/merge`, { into: values.into })
      : change("PATCH", `/members/${id}`, {
          name: values.name,
          rating: values.rating ? Number(values.rating) : null,
        });
  ask(
    "Edit member",
    "Save",
    save,
    field("Name", input("name", { required: true, maxlength: 80, value: name })),
    field("Rating", input("rating", { type: "number", step: "any", value: rating })),
    field(
      "The same person as",
      select("into", [["", "Nobody else"], ...others]),
      "That member gets these results, and this one goes. It cannot be undone.",
    ),
  );
}

/** @type {(shown: Shown, member: Member, everyone: Member[]) => HTMLElement} */
function memberItem(shown, member, everyone) {
  const { organiser, change } = shown;
  const { id, name, rating, active, account_id } = member;
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const action = (label, act) =>
    button(label, act, { class: "small", "data-key": `${label} ${id}` });
  const remove = (/** @type {string} */ label) =>
    action(label, () =>
      ask(
        `${label}?`,
        label,
        () => change("DELETE", `/members/${id}`),
        h("p", "", named(name), " will not be entered in new events. Results stay in the table."),
      ),
    );
  const bringBack = () => change("PATCH", `/members/${id}`, { active: true });
  return item(
    named(name),
    [rating !== null && `Rated ${rating}`, account_id && "has an account"]
      .filter(Boolean)
      .join(" · "),
    !active && badge("Left"),
    organiser && action("Edit", () => editMember(shown, member, everyone)),
    organiser && (active ? remove("Remove") : action("Bring back", bringBack)),
    !organiser && active && account_id === account?.id && remove("Leave the season"),
  );
}

/** @param {Shown} shown */
export async function membersSection(shown) {
  const { season, events, organiser, path } = shown;
  /** @type {Member[]} */
  const everyone = await hall.all(`${path}/members`, "members");
  const items = everyone.map((member) => memberItem(shown, member, everyone));
  return [
    organiser &&
      h(
        "div",
        "row",
        button("Add members", () => addMembers(shown), "primary"),
        !events.length && linkButton(`/s/${season.id}/events`, "On to the first event"),
      ),
    list(items, "There are no members yet. Whoever plays in an event becomes one."),
  ];
}
