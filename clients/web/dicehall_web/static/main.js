import { guarded, watchAdmission } from "./account/admission.js";
import { EMBED_ROUTES } from "./embed/routes.js";
import { watchSearch } from "./home/queue.js";
import { ROUTES } from "./routes.js";
import { loadGames } from "./shell/games.js";
import { failure, startRouter } from "./shell/router.js";
import { main, mountFrame, reportConnection } from "./shell/frame.js";
import { showNotices } from "./shell/notices.js";
import { hall, openSession } from "./shell/session.js";
import { browserStorage } from "./shell/storage.js";
import { isEmbedded } from "./ui/address.js";
import { fill } from "./ui/dom.js";
import { keepPressesThroughRedraws } from "./ui/presses.js";

async function start() {
  await openSession().finally(mountFrame);
  await loadGames();
  watchAdmission();
  keepPressesThroughRedraws();
  hall.on("connection", ({ online }) => reportConnection("socket", !online));
  addEventListener("online", () => hall.reconnect());
  // Another tab signed in or out.
  addEventListener(
    "storage",
    () => browserStorage.get("token") !== hall.token && location.reload(),
  );
  showNotices();
  await startRouter(guarded(ROUTES));
  watchSearch();
}

async function startEmbedded() {
  fill(document.body, main);
  await Promise.all([openSession(), loadGames()]);
  await startRouter(EMBED_ROUTES);
}

(isEmbedded() ? startEmbedded() : start()).catch((error) => fill(main, failure(error)));
