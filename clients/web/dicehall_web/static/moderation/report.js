import { show } from "../shell/router.js";
import { account, hall, standing } from "../shell/session.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, form, input } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { linkButton } from "../ui/parts.js";

/** @typedef {{kind: "chat" | "name" | "event", subject: string, match?: string}} Subject */

const TITLES = { chat: "Report this line", name: "Report this name", event: "Report this event" };

/** A moderator need not report a thing to act on it. @param {Subject} what @param {() => void} close */
async function directAct({ kind, subject, match = "" }, close) {
  if (kind === "name") return linkButton(`/moderation/players?id=${subject}`, "Moderate", "small");
  const { deleteLineButton, removeEventButton } = await import("./acts.js");
  return kind === "chat"
    ? deleteLineButton(match, subject, close)
    : removeEventButton(subject, show);
}

/** @param {Subject} what */
async function askWhy(what) {
  const close = () => element.close();
  const send = form(
    "Send report",
    async ({ reason }) => {
      await hall.moderation.report({ ...what, reason: reason.trim() || undefined });
      close();
      toast("Thank you. The moderators have your report.");
    },
    field(
      "What is wrong? (optional)",
      input("reason", { maxlength: 500 }),
      "Only the hall's moderators see who reported it.",
    ),
  );
  const act = standing.moderator && h("div", "row", await directAct(what, close));
  const element = dialog(TITLES[what.kind], send, act);
}

/** A small button, or null for a visitor with no account. @param {Subject} what */
export function reportButton(what) {
  if (!account) return null;
  const title = TITLES[what.kind];
  return button(icon("flag"), () => askWhy(what), {
    class: "small report",
    title,
    "aria-label": title,
    "data-key": `report-${what.subject}`,
  });
}
