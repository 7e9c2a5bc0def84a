// Creating an account and signing in, as far as the hall allows each.

import { account, hall, server, signIn } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, form } from "../ui/forms.js";
import { card } from "../ui/parts.js";
import { knownPassword, nameField, newPassword } from "./fields.js";

/** @returns {string | undefined} the code of the invitation link that this tab was opened with */
const invitation = () => tabStorage.get("invitation") ?? undefined;

export const mayRegister = () =>
  server.registration === "open" || (server.registration === "invite" && Boolean(invitation()));

const whyNot = () =>
  server.registration === "invite"
    ? "New members join by an invitation link. Ask one of the hall's moderators for one."
    : "This hall takes no new accounts.";

/** Signing in leaves a guest behind for good, so ask first if that would strand a seat. */
export async function mayLeaveGuest() {
  if (!account?.guest) return true;
  const lists = await Promise.all(
    ["playing", "waiting"].map((status) => hall.get("/v1/me/matches", { status, limit: 1 })),
  );
  const [unfinished] = lists.flatMap(({ matches }) => matches);
  if (!unfinished) return true;
  const question = dialog(
    "Leave this guest's match behind?",
    h(
      "p",
      "",
      "As a guest, you have a match that is not finished. If you sign in to another account, nobody can play that seat again.",
    ),
    h(
      "div",
      "row",
      h("a", { href: `/m/${unfinished.id}`, class: "button primary" }, "Go to the match"),
      button("Sign in anyway", () => question.close("leave"), "danger"),
    ),
  );
  await closing(question);
  return question.returnValue === "leave";
}

/** @param {HTMLDialogElement} element */
const closing = (element) => new Promise((resolve) => element.addEventListener("close", resolve));

/** @param {() => unknown} done */
export const registerForm = (done) =>
  form(
    "Create account",
    async ({ name, password }) => {
      await signIn(await hall.register(name, password, { invitation: invitation() }));
      tabStorage.set("invitation", null);
      await done();
    },
    nameField(account?.name),
    newPassword("Password"),
  );

/** @param {() => unknown} done */
const signInForm = (done) =>
  form(
    "Sign in",
    async ({ name, password }) => {
      if (!(await mayLeaveGuest())) return;
      await signIn(await hall.login(name, password));
      await done();
    },
    nameField(),
    knownPassword("Password"),
    h("small", "", "Forgotten your password? A moderator can give you a link to set a new one."),
  );

/** Both ways in, side by side. @param {() => unknown} done */
export function entryCards(done) {
  const keeps = account
    ? "You keep your roster, statistics and matches, and can play rated."
    : "For rated matches, and to play from any device.";
  const greeting = account ? "This guest's games stay behind when you sign in." : "Welcome back.";
  const signing = card("Sign in", h("p", "muted", greeting), signInForm(done));
  return mayRegister()
    ? [card("Create an account", h("p", "muted", keeps), registerForm(done)), signing]
    : [signing, card("New here?", h("p", "muted", whyNot()))];
}

/**
 * Offer both ways in without leaving the page.
 * @param {string} why
 * @returns {Promise<boolean>} whether the visitor now has a registered account
 */
export async function askToRegister(why) {
  if (account && !account.guest) return true;
  const body = h("div", "stack");
  const element = dialog("Your account", h("p", "", why), body);
  const done = () => element.close();
  /** @param {boolean} registering */
  const draw = (registering) => {
    const other = registering ? "I have an account" : "I am new here";
    fill(
      body,
      registering ? registerForm(done) : signInForm(done),
      mayRegister() ? button(other, () => draw(!registering)) : h("p", "muted", whyNot()),
    );
    body.querySelector("input")?.focus();
  };
  draw(mayRegister());
  await closing(element);
  return account?.guest === false;
}
