// This browser's push subscription. It belongs to the account that switched it on.

import { account, hall, session } from "../shell/session.js";
import { browserStorage } from "../shell/storage.js";
import { withPrefix } from "../ui/address.js";

const NEEDS_HTTPS =
  "Browsers allow push only on a site that is served over HTTPS, and this hall is not. " +
  "Its operator can change that. Until then, the inbox and webhooks still work.";
const UNSUPPORTED =
  "This browser cannot receive pushes here. On an iPhone or iPad, choose Share, then " +
  "Add to Home Screen, and open the hall from there.";
export const BLOCKED =
  "This browser is not allowing notifications from the hall. Allow them in its settings for " +
  "this site, and try again.";

/** Why push cannot be switched on here, or null if it can. */
export function obstacle() {
  if (!isSecureContext) return NEEDS_HTTPS;
  if (!("serviceWorker" in navigator && "PushManager" in window)) return UNSUPPORTED;
  return Notification.permission === "denied" ? BLOCKED : null;
}

// The page's policy lets no plain string be the address of a script.
const address = () => withPrefix("/static/service-worker.js");
const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("service-worker", {
  createScriptURL: address,
});

export async function registerWorker() {
  const script = policy?.createScriptURL("") ?? address();
  await navigator.serviceWorker.register(script, { scope: withPrefix("/") });
  return navigator.serviceWorker.ready;
}

export async function currentSubscription() {
  const registration = await navigator.serviceWorker?.getRegistration(withPrefix("/"));
  return (await registration?.pushManager?.getSubscription()) ?? null;
}

/** Subscribe, or renew the subscription. The browser must have given its permission. */
export async function subscribe() {
  const { public_key } = await hall.notices.pushSettings();
  const { pushManager } = await registerWorker();
  // A subscription is tied to a key, and the hall's changes if its database is begun afresh.
  if (browserStorage.get("push")?.key !== public_key) await unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: public_key };
  await hall.notices.subscribePush((await pushManager.subscribe(options)).toJSON());
  browserStorage.set("push", { account: account?.id, key: public_key });
}

export async function unsubscribe() {
  browserStorage.set("push", null);
  await (await currentSubscription())?.unsubscribe();
}

/** A browser may change its endpoint, and the hall drops one whose login has ended. */
export function keepSubscribed() {
  const renew = () => {
    const kept = browserStorage.get("push");
    if (!kept) return;
    const wanted = kept.account === account?.id && !obstacle();
    // If this fails, the next visit tries again.
    (wanted && Notification.permission === "granted" ? subscribe() : unsubscribe()).catch(() => {});
  };
  session.addEventListener("change", renew);
  renew();
}
