// The webhooks of an account, of a tournament or of the hall.

/** @import {Schemas} from "../../sdk/types.mjs" */

import { sleep } from "../../sdk/waiting.mjs";
import { hall } from "../shell/session.js";
import { ask, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { button, field, form, input, radios } from "../ui/forms.js";
import { badge, item, list } from "../ui/parts.js";
import { copyable } from "../ui/share.js";

/** @type {Record<string, string>} */
const FORMATS = { text: "Text for Discord or Slack", json: "JSON for a program" };

/** When to look for the outcome of a test. An attempt takes ten seconds at most. */
const LOOKS = [1000, 3000, 7000];

/**
 * @param {Parameters<typeof hall.notices.webhooks>[0]} of
 * @param {string} lead what they are sent
 */
export async function webhooksSection(of, lead) {
  const webhooks = hall.notices.webhooks(of);
  const listed = h("div");
  /** @type {() => Promise<unknown>} */
  const draw = async () => fill(listed, list((await webhooks.all()).map(line), "There are none."));

  async function watchTest() {
    for (const pause of LOOKS) {
      await sleep(pause);
      if (listed.isConnected) await draw();
    }
  }

  /** @param {Schemas["Webhook"]} webhook */
  function line({ id, url, format, enabled, last_error }) {
    const test = async () => {
      await webhooks.test(id);
      toast("A test is on its way.");
      await draw();
      watchTest().catch(() => {}); // the banner tells of an outage
    };
    const remove = () =>
      ask(
        "Delete this webhook?",
        "Delete",
        () => webhooks.delete(id).then(draw),
        h("p", "", "Whatever still waits for it is not sent."),
      );
    const trouble = enabled ? last_error && badge("Failing", "gold") : badge("Switched off", "bad");
    return item(
      [shortened(url), " ", trouble],
      [FORMATS[format], last_error && `. ${last_error}`],
      button(enabled ? "Test" : "Switch on", test, { class: "small", "data-key": `test${id}` }),
      button("Delete", remove, { class: "small danger", "data-key": `delete${id}` }),
    );
  }

  const add = form(
    "Add webhook",
    async ({ url, format }, element) => {
      const { secret } = await webhooks.create(url.trim(), format === "json" ? "json" : "text");
      element.reset();
      if (format === "json") {
        const words = "Your program checks each post's signature with it. It is not shown again.";
        dialog("The webhook's secret", h("p", "", words), copyable("Secret", secret));
      }
      await draw();
    },
    field("Address", input("url", { type: "url", required: true, maxlength: 2000 })),
    radios("Form", "format", Object.entries(FORMATS), "text"),
  );
  await draw();
  return h("div", "stack webhooks", h("p", "muted", lead), listed, add);
}

/** A chat room's whole address lets anyone post there, so it is kept off the screen. */
const shortened = (/** @type {string} */ url) =>
  url.replace(/^\w+:\/\/([^/?#]*).*?(.{0,4})$/, (_, host, end) => (end ? `${host}/…${end}` : host));
