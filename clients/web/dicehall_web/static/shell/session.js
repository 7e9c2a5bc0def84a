// Who is playing, and the one connection that every page shares.

/** @import {Account, Message, State} from "../../sdk/types.mjs" */

import { Dicehall, DicehallError } from "../../sdk/dicehall.mjs";
import { sleep } from "../../sdk/waiting.mjs";
import { HALL_URL } from "../ui/address.js";
import { browserStorage, tabStorage } from "./storage.js";

export const hall = new Dicehall(HALL_URL, {
  token: browserStorage.get("token"),
  patience: 12_000,
});

/** Fires "change" when the account does, and "signedout" when the hall ends its login. */
export const session = new EventTarget();

/** @type {Account | null} */
export let account = null;

const ORDINARY = { moderator: false, confined: false };

/** What the account may do here. A `confined` guest is here for its tournaments alone. */
export let standing = ORDINARY;

/** Why the hall last signed the visitor out. @type {"lapsed" | "banned" | null} */
export let signedOut = null;

/** @type {{name: string, registration: string, welcome?: string | null, guests?: boolean, members_only?: boolean, version?: string, public_url?: string | null}} */
export let server = { name: "Dicehall", registration: "open" };

let clockSkew = 0;

/** The server's time, which deadlines are in. A phone's own clock may be minutes out. */
export const serverNow = () => Date.now() + clockSkew;

/** @param {Account | null} next */
export function setAccount(next) {
  account = next;
  if (!next) standing = ORDINARY;
  if (!next && hall.token) hall.useToken(null);
  browserStorage.set("token", hall.token);
  session.dispatchEvent(new Event("change"));
}

/** Go on as the account whose token the SDK has just taken. @param {Account} next */
export async function signIn(next) {
  browserStorage.set("token", hall.token);
  standing = await hall.moderation.standing().catch(() => ORDINARY);
  setAccount(next);
}

/** Sign out if this refusal of a read of one's own account means that the token is dead. @param {unknown} error */
function signOutIfDead(error) {
  if (!(error instanceof DicehallError && [401, 403].includes(error.status) && hall.token))
    return false;
  signedOut = error.status === 403 ? "banned" : "lapsed";
  setAccount(null);
  session.dispatchEvent(new Event("signedout"));
  return true;
}

/** After a refusal, find out whether the token still works. */
export async function checkSignedIn() {
  const { token } = hall;
  if (token) await hall.me().catch((error) => hall.token === token && signOutIfDead(error));
}

/** @returns {Promise<boolean>} false if the login kept from last time no longer works */
export async function openSession() {
  try {
    const [about, me, rights] = await Promise.all([
      hall.get("/v1/server"),
      hall.token ? hall.me() : null,
      hall.token ? hall.moderation.standing() : ORDINARY,
    ]);
    server = about;
    account = me;
    standing = rights;
    clockSkew = Date.parse(about.time) - Date.now();
    if (!tabStorage.get("since")) tabStorage.set("since", about.time);
    return true;
  } catch (error) {
    if (!signOutIfDead(error)) throw error;
    await openSession();
    return false;
  }
}

/** @type {Promise<void> | null} */
let arriving = null;

let guestAlternative = async () => false;

/** How to get an account where guests are refused. @param {() => Promise<boolean>} ask */
export const setGuestAlternative = (ask) => void (guestAlternative = ask);

/** @type {(name?: string, claimCode?: string) => Promise<void>} */
async function arrive(name, claimCode) {
  if (server.guests || claimCode) return signIn(await hall.guest(name, { claimCode }));
  if (!(await guestAlternative()))
    throw new DicehallError(403, { code: "forbidden", detail: "You need an account for that." });
}

/**
 * A guest account is made the first time that one is needed. If the hall has no guests, the
 * visitor is asked to sign in, unless they bring a tournament's claim code.
 * @param {string} [name]
 * @param {string} [claimCode]
 */
export async function ensureAccount(name, claimCode) {
  if (account) return;
  arriving ??= arrive(name || undefined, claimCode).finally(() => (arriving = null));
  await arriving;
}

/** Your seat in a match, or -1. @param {Pick<State, "seats">} match */
export const seatOf = ({ seats }) =>
  seats.findIndex((seat) => seat.kind === "person" && account && seat.account_id === account.id);

/** @type {(signal: AbortSignal, stop: () => void) => void} */
export const onAbort = (signal, stop) =>
  signal.aborted ? stop() : signal.addEventListener("abort", stop);

/** @type {(signal: AbortSignal, type: string, listener: (message: Message) => void) => void} */
export const onMessage = (signal, type, listener) => onAbort(signal, hall.on(type, listener));

/**
 * Keep a view up to date: call `refresh` after any of these messages, and after a reconnection,
 * when some may have been missed. A burst of messages makes one call, and calls never overlap.
 * @param {AbortSignal} signal
 * @param {string[]} types
 * @param {() => Promise<unknown>} refresh
 */
export function keepFresh(signal, types, refresh) {
  let stale = false;
  let running = false;
  const run = async () => {
    stale = true;
    if (running) return;
    running = true;
    while (stale && !signal.aborted) {
      stale = false;
      const began = Date.now();
      // The banner tells of an outage, and its end brings another refresh.
      await refresh().catch((error) => error instanceof DicehallError || reportError(error));
      // The dearer the reading, as of a thousand standings, the less often it is made.
      await sleep(Math.min(300 + 3 * (Date.now() - began), 5000));
    }
    running = false;
  };
  for (const type of types) onMessage(signal, type, run);
  onMessage(signal, "connection", ({ online }) => online && run());
  return run;
}

/** @param {string} name @returns {Promise<Account>} */
export async function findAccount(name) {
  const { accounts } = await hall.get("/v1/accounts", { name: name.trim() });
  if (accounts.length) return accounts[0];
  throw new DicehallError(404, {
    code: "not_found",
    detail: `Nobody here is called “${name.trim()}”.`,
  });
}
