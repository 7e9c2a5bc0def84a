// The moderators' page.

/** @import {Child} from "../ui/dom.js" */

import { go, notFound, show } from "../shell/router.js";
import { findAccount, hall, standing } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { button, field, form, input } from "../ui/forms.js";
import {
  badge,
  card,
  empty,
  grid,
  heading,
  linkButton,
  named,
  paged,
  playerLink,
  tabs,
} from "../ui/parts.js";
import { day, moment, titled } from "../ui/words.js";
import {
  accountButtons,
  deleteLineButton,
  muteButton,
  removeEventButton,
  renameButton,
} from "./acts.js";
import { invitationsSection } from "./invitations.js";

/** @type {Record<string, string>} */
const KINDS = { chat: "A chat line from", name: "The name of", event: "An event by" };

/** @type {(name: string | null, id: string) => Child} */
const person = (name, id) =>
  name === null ? "Deleted account" : h("a", { href: `/moderation/players?id=${id}` }, named(name));

/** @param {Record<string, any>} report */
function reportCard(report) {
  const { id, kind, subject, match, accused_id: accused, accused_name: name } = report;
  return card(
    [KINDS[kind] ?? titled(kind), " ", person(name, accused)],
    h("blockquote", "reported", named(report.text)),
    h(
      "p",
      "muted",
      ["Reported by ", person(report.name, report.account_id), `, ${moment(report.created_at)}`],
      report.reason ? [": ", named(report.reason)] : ".",
    ),
    h(
      "div",
      "row",
      kind === "chat" && [
        deleteLineButton(match, subject, show),
        muteButton(accused, name, show),
        linkButton(`/m/${match}`, "See the table", "small"),
      ],
      kind === "name" && renameButton(accused, name, show),
      kind === "event" && [
        removeEventButton(subject, show),
        linkButton(`/t/${subject}`, "See the event", "small"),
      ],
      button("Dismiss the report", () => hall.moderation.dismiss(id).then(show), "small"),
    ),
  );
}

const reportsSection = () =>
  paged(
    (cursor) => hall.moderation.reports(cursor),
    "reports",
    (/** @type {Record<string, any>[]} */ reports) =>
      reports.length ? reports.map(reportCard) : empty("No reports are waiting."),
  );

/** @param {string} id */
async function playerCard(id) {
  const player = await hall.moderation.account(id);
  return card(
    playerLink(player.name, id),
    h(
      "p",
      "row",
      `Here since ${day(player.created_at)}.`,
      player.guest && badge("Guest"),
      player.banned && badge("Banned"),
      player.muted_until && badge(`Muted until ${moment(player.muted_until)}`),
    ),
    player.moderator
      ? h("p", "muted", "A moderator. Only the hall's operator can act on this account.")
      : h("div", "row", accountButtons(player, show)),
  );
}

/** @param {URLSearchParams} query */
async function playersSection(query) {
  const id = query.get("id");
  const find = form(
    "Find",
    async ({ name }) => go(`/moderation/players?id=${(await findAccount(name)).id}`),
    field("The player's whole name", input("name", { required: true, maxlength: 40 })),
  );
  return [id && (await playerCard(id)), card("Find a player", find)];
}

/** @param {Record<string, any>} act */
const logRow = ({ at, moderator_id, moderator_name, action, account_id, name, detail, reason }) => [
  moment(at),
  moderator_id ? person(moderator_name, moderator_id) : "The operator",
  titled(action),
  account_id && person(name, account_id),
  detail && (action === "muted" ? `Until ${moment(detail)}` : named(detail)),
  reason && named(reason),
];

const logSection = () =>
  paged(
    (cursor) => hall.moderation.log(cursor),
    "acts",
    (/** @type {Record<string, any>[]} */ acts) =>
      grid("The log", ["When", "By", "Act", "Player", "What", "Reason"], acts.map(logRow)),
  );

/** @type {Record<string, (query: URLSearchParams) => Promise<Child>>} */
const SECTIONS = {
  reports: reportsSection,
  players: playersSection,
  invitations: invitationsSection,
  log: logSection,
};

/** @type {import("../shell/router.js").Page} */
export default async function moderationPage({ params: { section = "reports" }, query, title }) {
  title("Moderation");
  if (!Object.hasOwn(SECTIONS, section)) throw notFound();
  if (!standing.moderator) {
    const lead = "This page is for the hall's moderators, whom its operator appoints.";
    return h("div", "page narrow", heading("Moderation", lead));
  }
  return h(
    "div",
    "page",
    heading("Moderation", "Everything that you do here is logged."),
    tabs(
      "Moderation",
      Object.keys(SECTIONS).map((name) => [`/moderation/${name}`, titled(name)]),
      `/moderation/${section}`,
    ),
    await SECTIONS[section](query),
  );
}
