// What the pages do about those whom the hall does not let in. The server enforces it.

/** @import {Route} from "../shell/router.js" */

import { show } from "../shell/router.js";
import {
  account,
  checkSignedIn,
  hall,
  server,
  session,
  setGuestAlternative,
  signedOut,
  standing,
} from "../shell/session.js";
import { toast } from "../ui/feedback.js";
import { askToRegister } from "./sign-up.js";

const FOR_ANYONE = /^\/(account|join|reset|claim)$/;
const FOR_ENTRANTS = /^\/(t|m|rules|inbox)(\/|$)/;

/** @param {string} pattern */
function isShut(pattern) {
  if (FOR_ANYONE.test(pattern)) return false;
  if (!account) return Boolean(server.members_only);
  return standing.confined && (server.members_only ? !FOR_ENTRANTS.test(pattern) : pattern === "/");
}

/** The routes, with the entrance in place of each page that the visitor may not see. @param {Route[]} routes @returns {Route[]} */
export const guarded = (routes) =>
  routes.map(([pattern, load]) => [
    pattern,
    () => (isShut(pattern) ? import("./entrance.js") : load()),
  ]);

function tellSignedOut() {
  if (signedOut === "banned") {
    const text = "This account has been banned from the hall, so you have been signed out.";
    toast(text, { tone: "bad", stays: true });
  } else if (signedOut) {
    const guest = server.guests ? ", or play on as a new guest" : "";
    toast(`You have been signed out. Sign in again${guest}.`);
  }
}

/** Tell the visitor when the hall signs them out, and ask them in where it has no guests. */
export function watchAdmission() {
  setGuestAlternative(() => askToRegister("You need an account to do that in this hall."));
  tellSignedOut();
  session.addEventListener("signedout", () => {
    tellSignedOut();
    show();
  });
  hall.on(
    "error",
    ({ code }) => ["unauthenticated", "forbidden"].includes(code) && checkSignedIn(),
  );
}
