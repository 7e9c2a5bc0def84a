// A guest is only a token in the browser, and Safari clears that after seven days without a visit.

import { account, hall } from "../shell/session.js";
import { browserStorage } from "../shell/storage.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { askToRegister, mayRegister } from "./sign-up.js";

const ASK_AGAIN_AFTER = 2 * 86_400_000;

async function hasSomethingToLose() {
  const [{ matches }, { tournaments }] = await Promise.all([
    hall.get("/v1/me/matches", { limit: 1 }),
    hall.get("/v1/me/tournaments", { limit: 1 }),
  ]);
  return matches.length + tournaments.length > 0;
}

/** Asks a guest with matches or tournaments to register. For anyone else it is null. */
export async function keepSafeNotice() {
  const lately = Date.now() < (browserStorage.get("askedToRegister") ?? 0) + ASK_AGAIN_AFTER;
  if (!account?.guest || !mayRegister() || lately) return null;
  if (!(await hasSomethingToLose().catch(() => false))) return null;
  const register = async () => {
    if (await askToRegister("Choose a password, and everything that you have here stays yours."))
      notice.remove();
  };
  const later = () => {
    browserStorage.set("askedToRegister", Date.now());
    notice.remove();
  };
  const notice = h(
    "aside",
    { class: "notice row spread", "aria-label": "Keep your games" },
    h(
      "span",
      "",
      "Only this browser knows you, and some browsers forget after a week away. Register to keep your matches and events.",
    ),
    h("div", "row", button("Register", register, "small"), button("Later", later, "small")),
  );
  return notice;
}
