import { show } from "../shell/router.js";
import { hall, server } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, field, form, input } from "../ui/forms.js";
import { card, item, list } from "../ui/parts.js";
import { copyable } from "../ui/share.js";
import { counted, moment } from "../ui/words.js";

/** @type {Record<string, string>} */
const NEEDLESS = {
  open: "Registration is open, so nobody needs a link.",
  closed: "Registration is closed, so no link works until the operator changes that.",
};

/** @type {(label: string, name: string, value: number, max: number) => HTMLElement} */
const count = (label, name, value, max) =>
  field(label, input(name, { type: "number", required: true, min: 1, max, value }));

/** @param {Record<string, any>} invitation */
const invitationItem = ({ id, uses_left, created_at, expires_at }) =>
  item(
    `${counted(uses_left, "use")} left`,
    `Made ${moment(created_at)} · lasts until ${moment(expires_at)}`,
    button("Revoke", () => hall.moderation.revokeInvitation(id).then(show), "small danger"),
  );

export async function invitationsSection() {
  const { invitations } = await hall.moderation.invitations();
  const issue = form(
    "Make a link",
    async ({ uses, days }) => {
      const { url } = await hall.moderation.invite({ uses: Number(uses), days: Number(days) });
      await show();
      const note = h("p", "", "Copy it now. It is not shown again.");
      dialog("The invitation link", note, copyable("Link", url));
    },
    h("div", "fields", count("People", "uses", 1, 1000), count("Days", "days", 14, 365)),
  );
  const needless = NEEDLESS[server.registration];
  return [
    needless && h("p", "notice", needless),
    h(
      "div",
      "columns",
      card("Invite", issue),
      card("Links that still work", list(invitations.map(invitationItem), "None.")),
    ),
  ];
}
