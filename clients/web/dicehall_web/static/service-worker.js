// Shows a pushed notice, and opens its page at a tap. It keeps no files, so pages are never stale.

const worker = /** @type {any} */ (self);

/** @param {string} path within the hall, which may itself be under a path */
const inHall = (path) => new URL(`.${path}`, worker.registration.scope).href;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, link, match, notice_id, at } = event.data.json();
  // Later news of a match takes the place of earlier news. So does a push that comes twice.
  const shown = worker.registration.showNotification(title, {
    body: text,
    tag: match ?? String(notice_id),
    renotify: true,
    timestamp: Date.parse(at),
    icon: inHall("/static/icons/app-192.png"),
    badge: inHall("/static/icons/badge-96.png"),
    data: inHall(link),
  });
  event.waitUntil(shown);
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data));
});

/** @param {string} address */
async function showPage(address) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find(({ url }) => url === address);
  return there ? there.focus() : worker.clients.openWindow(address);
}
