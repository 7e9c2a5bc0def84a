// How a player is told while away: by push, and by webhook.

/** @import {Schemas} from "../../sdk/types.mjs" */

import { account, hall, standing } from "../shell/session.js";
import { fill, h } from "../ui/dom.js";
import { complain } from "../ui/feedback.js";
import { button, checkbox } from "../ui/forms.js";
import { card, heading, item, linkButton, list } from "../ui/parts.js";
import { day } from "../ui/words.js";
import * as push from "./push.js";
import { webhooksSection } from "./webhooks.js";

const NO_SERVICE =
  "This browser could not reach its push service. Private windows have none, and some browsers " +
  "have it switched off.";

/** @type {import("../shell/router.js").Page} */
export default async function settingsPage({ title }) {
  title("Push and webhooks");
  const back = linkButton("/inbox", "Inbox", "small");
  const top = heading(
    "Push and webhooks",
    "Hear of your turn even when no page of the hall is open.",
    back,
  );
  if (!account) {
    const signIn = h("a", { href: "/account" }, "Sign in");
    return h("div", "page inbox", top, h("p", "empty", signIn, " or play a match first."));
  }
  const [pushes, mine, halls] = await Promise.all([
    pushCards(),
    webhooksSection("me", "Each of your notices is posted to these addresses."),
    standing.moderator &&
      webhooksSection("hall", "Each public result is posted to these addresses."),
  ]);
  return h(
    "div",
    "page inbox",
    top,
    pushes,
    card("Your webhooks", mine),
    halls && card("The hall's webhooks", halls),
  );
}

async function pushCards() {
  const devices = h("div", "stack");
  const problem = h("p", { class: "problem", role: "alert" });

  async function switchOn() {
    fill(problem);
    if ((await Notification.requestPermission()) !== "granted") return fill(problem, push.BLOCKED);
    try {
      await push.subscribe();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      fill(problem, NO_SERVICE);
    }
    await draw();
  }

  async function draw() {
    const { subscriptions, kinds } = await hall.notices.pushSettings();
    const obstacle = push.obstacle();
    const own = obstacle ? null : (await push.currentSubscription())?.endpoint;
    const items = subscriptions.map(({ id, endpoint, created_at }) => {
      const stop = async () => {
        await hall.notices.unsubscribePush(id);
        if (endpoint === own) await push.unsubscribe();
        await draw();
      };
      const name = endpoint === own ? "This device" : "Another device";
      return item(name, `Since ${day(created_at)}`, button("Stop", stop, "small"));
    });
    const isOn = subscriptions.some(({ endpoint }) => endpoint === own);
    const start = h("div", "row", button("Notify this device", switchOn, "primary"));
    fill(
      devices,
      list(items, "No device is being notified."),
      obstacle ? h("p", "notice", obstacle) : !isOn && start,
    );
    return kinds;
  }

  // Ready before the button is pressed. If it fails, the button says so.
  if (!push.obstacle()) push.registerWorker().catch(() => {});
  const switches = (await draw()).map(kindSwitch);
  const legend = h("legend", "label", "On all your devices, tell you when");
  return card("Push", devices, problem, h("fieldset", "switches", legend, switches));
}

/** @param {Schemas["PushSwitch"]} kind */
function kindSwitch({ kind, label, on }) {
  const element = checkbox(kind, label, on);
  const box = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  // One after another, so that the last of several quick clicks is the one that stands.
  let saving = Promise.resolve();
  const save = async () => {
    const wanted = box.checked;
    await hall.notices.switchPush(kind, wanted);
    on = wanted;
  };
  box.addEventListener("change", () => {
    saving = saving.then(save).catch((error) => {
      box.checked = on;
      complain(error);
    });
  });
  return element;
}
