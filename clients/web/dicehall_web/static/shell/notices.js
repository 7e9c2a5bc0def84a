// News that reaches a player on any page.

import { keepSubscribed } from "../notices/push.js";
import { followInbox, inbox, unread } from "../notices/unread.js";
import { moveOnFromTable } from "../tournament/next-match.js";
import { hallPath } from "../ui/address.js";
import { h } from "../ui/dom.js";
import { complain, toast } from "../ui/feedback.js";
import { linkButton } from "../ui/parts.js";
import { main } from "./frame.js";
import { hall } from "./session.js";
import { nudge } from "./sound.js";
import { tabStorage } from "./storage.js";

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

/** Reminders leave a call to the table standing. */
const REMINDERS = ["your_turn", "deadline_near"];

/** These are said in the inbox's words, whether they come now or came while the player was away. */
const FROM_INBOX = [
  ...Object.keys(NEWS),
  "match_ended",
  "match_expired",
  "deadline_near",
  "tournament_starting",
  "tournament_cancelled",
];

/** The notices that have had a pop-up as they came. @type {Set<number>} */
const said = new Set();

/** A pop-up would cover a game, and is of no use over the inbox or on a projector. */
const QUIET_PAGES = /^\/(m\/|inbox|t\/.*\/(screen|print))/;

/** @type {HTMLElement | undefined} */
let popUp;

function tellWhatWasMissed() {
  if (QUIET_PAGES.test(hallPath())) return popUp?.remove();
  if (document.hidden) return;
  const last = tabStorage.get("announced") ?? 0;
  const missed = unread.filter(
    ({ kind, notice_id }) => notice_id > last && !said.has(notice_id) && FROM_INBOX.includes(kind),
  );
  if (!missed.length) return;
  const [{ notice_id, text, link }] = missed;
  tabStorage.set("announced", notice_id);
  const more = missed.length - 1;
  const onward = more
    ? linkButton("/inbox", `And ${more} more`, "primary small")
    : linkButton(link, "Have a look", "primary small");
  popUp?.remove();
  popUp = toast([h("span", "", text), onward]);
}

export function showNotices() {
  followInbox(main);
  inbox.addEventListener("change", tellWhatWasMissed);
  keepSubscribed();
  hall.on("notice", ({ notice_id, kind, match, rematch_of, tournament }) => {
    if (!REMINDERS.includes(kind)) dismissCall(match);
    if (kind in NEWS || kind in TOURNAMENT_NEWS) said.add(notice_id);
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
