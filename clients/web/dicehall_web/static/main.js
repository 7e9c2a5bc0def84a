import { failure, show, startRouter } from "./shell/router.js";
import { main, mountFrame, reportConnection } from "./shell/frame.js";
import { showNotices } from "./shell/notices.js";
import { become, hall, openSession } from "./shell/session.js";
import { lasting } from "./shell/storage.js";
import { fill } from "./ui/dom.js";
import { toast } from "./ui/feedback.js";

const tellSignedOut = () =>
  toast("You have been signed out. Sign in again, or play on as a new guest.");

async function start() {
  const stillSignedIn = await openSession().finally(mountFrame);
  if (!stillSignedIn) tellSignedOut();
  hall.on("connection", ({ online }) => reportConnection("socket", !online));
  hall.on("error", ({ code }) => {
    if (code !== "unauthenticated" || !hall.token) return;
    become(null);
    tellSignedOut();
    show();
  });
  addEventListener("online", () => hall.reconnect());
  // Another tab signed in or out.
  addEventListener("storage", () => lasting.get("token") !== hall.token && location.reload());
  showNotices();
  await startRouter();
}

start().catch((error) => fill(main, failure(error)));
