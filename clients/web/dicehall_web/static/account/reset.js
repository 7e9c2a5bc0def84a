// A password-reset link. Its code is in the fragment, which browsers never send to a server.

import { go } from "../shell/router.js";
import { hall, signIn } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { form } from "../ui/forms.js";
import { card, heading } from "../ui/parts.js";
import { newPassword } from "./fields.js";
import { mayLeaveGuest } from "./sign-up.js";

/** @type {import("../shell/router.js").Page} */
export default async function resetPage({ title }) {
  title("New password");
  const code = location.hash.slice(1);
  if (!code)
    return h("div", "page narrow", heading("This link is cut short", "Open the whole link again."));
  const reset = form(
    "Set password",
    async ({ password }) => {
      if (!(await mayLeaveGuest())) return;
      await signIn(await hall.resetPassword(code, password));
      await go("/account", { replace: true });
      toast("Your password is set, and you are signed in.");
    },
    newPassword("New password"),
  );
  return h(
    "div",
    "page narrow",
    heading("Choose a new password"),
    card("Password", h("p", "", "Your other devices and your API tokens are signed out."), reset),
  );
}
