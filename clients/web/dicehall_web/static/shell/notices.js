// News that reaches a player on any page.

import { moveOnFromTable } from "../tournament/next-match.js";
import { hallPath } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { complain, toast } from "../ui/feedback.js";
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

/** What to say, and the part of the tournament to link to. @type {Record<string, [string, string]>} */
const TOURNAMENT_NEWS = {
  tournament_invited: ["You are invited to a tournament.", ""],
  tournament_cancelled: ["A tournament that you are in has been cancelled.", ""],
  withdrawn: ["You were withdrawn from a tournament for not turning up.", ""],
  result_reported: ["The result of your table has been reported. Please confirm it.", ""],
  result_disputed: ["The players at a table disagree about their result.", "/console/rounds"],
  bye_requested: ["A player has asked to sit out a round.", "/console/entries"],
};

/** @type {(kind: string, tournament: string) => void} */
function tellOfTournament(kind, tournament) {
  const [text, part] = TOURNAMENT_NEWS[kind];
  const address = `/t/${tournament}${part}`;
  // The players' page says these itself.
  if (!part && hallPath() === address) return;
  toast([h("span", "", text), linkButton(address, "Have a look", "primary small")], {
    stays: true,
  });
}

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
    if (kind in TOURNAMENT_NEWS) tellOfTournament(kind, tournament);
    // These pages say it themselves.
    const told = [`/m/${match}`, `/m/${rematch_of}`, `/t/${tournament}`].includes(hallPath());
    if (!(kind in CALLS) || told) return;
    const call = [
      h("span", "", CALLS[kind]),
      linkButton(`/m/${match}`, "Go to the table", "primary small"),
    ];
    calls.set(match, toast(call, { stays: true }));
    nudge();
    if (tournament) moveOnFromTable(tournament, match).catch(complain);
  });
}
