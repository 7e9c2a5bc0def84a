import { EMBED_ROUTES } from "./embed/routes.js";
import { ROUTES } from "./routes.js";
import { loadGames } from "./shell/games.js";
import { failure, show, startRouter } from "./shell/router.js";
import { main, mountFrame, reportConnection } from "./shell/frame.js";
import { showNotices } from "./shell/notices.js";
import { setAccount, hall, openSession } from "./shell/session.js";
import { browserStorage } from "./shell/storage.js";
import { isEmbedded } from "./ui/address.js";
import { fill } from "./ui/dom.js";
import { toast } from "./ui/feedback.js";

const tellSignedOut = () =>
  toast("You have been signed out. Sign in again, or play on as a new guest.");

async function start() {
  const stillSignedIn = await openSession().finally(mountFrame);
  await loadGames();
  if (!stillSignedIn) tellSignedOut();
  hall.on("connection", ({ online }) => reportConnection("socket", !online));
  hall.on("error", ({ code }) => {
    if (code !== "unauthenticated" || !hall.token) return;
    setAccount(null);
    tellSignedOut();
    show();
  });
  addEventListener("online", () => hall.reconnect());
  // Another tab signed in or out.
  addEventListener(
    "storage",
    () => browserStorage.get("token") !== hall.token && location.reload(),
  );
  showNotices();
  await startRouter(ROUTES);
}

async function startEmbedded() {
  fill(document.body, main);
  await Promise.all([openSession(), loadGames()]);
  await startRouter(EMBED_ROUTES);
}

(isEmbedded() ? startEmbedded() : start()).catch((error) => fill(main, failure(error)));
