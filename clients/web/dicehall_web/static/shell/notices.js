// News that reaches a player on any page.

import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { linkButton } from "../ui/parts.js";
import { hall } from "./session.js";
import { nudge } from "./sound.js";

/** @type {Record<string, string>} */
const CALLS = {
  match_ready: "Your match is ready.",
  invited: "You are invited to a match.",
  rematch_offered: "You are offered a rematch.",
};

/** @type {Record<string, string>} */
const NEWS = {
  invitation_declined: "Your invitation was declined.",
  invitation_cancelled: "An invitation to you was withdrawn.",
};

/** @type {Map<string, HTMLElement>} */
const calls = new Map();

/** The player has got to this match, or it is off. @param {string} match */
export function dismissCall(match) {
  calls.get(match)?.remove();
  calls.delete(match);
}

export function showNotices() {
  hall.on("notice", ({ kind, match, rematch_of, tournament }) => {
    dismissCall(match);
    if (kind in NEWS) toast(NEWS[kind]);
    if (kind === "tournament_invited") {
      toast(
        [
          h("span", "", "You are invited to a tournament."),
          linkButton(`/t/${tournament}`, "Have a look", "primary small"),
        ],
        { stays: true },
      );
    }
    // These pages say it themselves.
    const told = [`/m/${match}`, `/m/${rematch_of}`, `/t/${tournament}`].includes(
      location.pathname,
    );
    if (!(kind in CALLS) || told) return;
    const call = [
      h("span", "", CALLS[kind]),
      linkButton(`/m/${match}`, "Go to the table", "primary small"),
    ];
    calls.set(match, toast(call, { stays: true }));
    nudge();
  });
}
