// Who is playing, and the one connection that every page shares.

/** @import {Account, Message, State} from "../../sdk/types.mjs" */

import { Dicehall, DicehallError } from "../../sdk/dicehall.mjs";
import { sleep } from "../../sdk/waiting.mjs";
import { browserStorage, tabStorage } from "./storage.js";

export const hall = new Dicehall(location.origin, {
  token: browserStorage.get("token"),
  patience: 12_000,
});

/** Fires "change" when the account does. */
export const session = new EventTarget();

/** @type {Account | null} */
export let account = null;

/** @type {{version?: string, public_url?: string | null}} */
export let server = {};

let clockSkew = 0;

/** The server's time, which deadlines are in. A phone's own clock may be minutes out. */
export const serverNow = () => Date.now() + clockSkew;

/** @param {Account | null} next */
export function setAccount(next) {
  account = next;
  if (!next && hall.token) hall.useToken(null);
  browserStorage.set("token", hall.token);
  session.dispatchEvent(new Event("change"));
}

/** @returns {Promise<boolean>} false if the login kept from last time has lapsed */
export async function openSession() {
  try {
    const [about, me] = await Promise.all([hall.get("/v1/server"), hall.token ? hall.me() : null]);
    server = about;
    account = me;
    clockSkew = Date.parse(about.time) - Date.now();
    if (!tabStorage.get("since")) tabStorage.set("since", about.time);
    return true;
  } catch (error) {
    if (!(error instanceof DicehallError && error.status === 401 && hall.token)) throw error;
    setAccount(null);
    await openSession();
    return false;
  }
}

/** @type {Promise<void> | null} */
let arriving = null;

/**
 * Nobody signs up to play: a guest account is made the first time that one is needed.
 * @param {string} [name]
 */
export async function ensureAccount(name) {
  if (account) return;
  arriving ??= hall
    .guest(name || undefined)
    .then(setAccount)
    .finally(() => (arriving = null));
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
