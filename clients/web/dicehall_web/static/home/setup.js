// Choosing a game, an opponent and the rules.

/** @import {Game, Options} from "../../sdk/types.mjs" */
/** @import {Choices, Values} from "../ui/forms.js" */
/** @import {IconName} from "../ui/icons.js" */

import { hasBoard } from "../boards/index.js";
import { games } from "../shell/games.js";
import { go } from "../shell/router.js";
import { account, ensureAccount, findAccount, hall, server, setAccount } from "../shell/session.js";
import { browserStorage } from "../shell/storage.js";
import { diceRow } from "../ui/dice.js";
import { fill, h } from "../ui/dom.js";
import { checkbox, field, form, input, radios, reveal, select, valuesOf } from "../ui/forms.js";
import { clockField, readClock } from "../ui/house-rules.js";
import { icon } from "../ui/icons.js";
import { LEVELS } from "../ui/words.js";
import { findStranger } from "./queue.js";
import { linkedRules } from "./rule-links.js";
import { RulesPicker } from "./rules-picker.js";

/**
 * @typedef {object} Opponent
 * @property {string} label
 * @property {IconName} picture
 * @property {string} gist what it is, in a few words that are always in sight
 * @property {(game: Game, values: Values) => string} about
 * @property {string} start the label of the button that starts the match
 * @property {(game: Game) => boolean} offered
 */

/** @param {Game} game */
const seatsTwo = ({ seats }) => seats.max > 1;

/** @type {Record<string, string>} */
const BOTS = {
  casual: "Casual slips up now and then.",
  greedy: "Greedy thinks only of the turn in hand.",
  expert: "Expert plays for the most points.",
  master: "Master watches your score, and plays to win.",
};

/** The first that a game offers is its default. @type {Record<string, Opponent>} */
const OPPONENTS = {
  roster: {
    label: "Roster",
    picture: "tape",
    gist: "A past game",
    about: () =>
      "Try to beat the replay of a finished game. You start with 13 of these, and when you score over 150, your own game takes the place of that one.",
    start: "Play",
    offered: (game) => game.roster,
  },
  bot: {
    label: "Bot",
    picture: "bot",
    gist: "The computer",
    about: (_, { level }) => `${BOTS[level] ?? ""} Hints are on.`,
    start: "Play",
    offered: (game) => game.strategy && seatsTwo(game),
  },
  friend: {
    label: "Friend",
    picture: "link",
    gist: "Send a link",
    about: (_, { invite }) =>
      invite?.trim()
        ? "They get an invitation, and play starts when they accept."
        : "You get a link and a QR code to share.",
    start: "Set the table",
    offered: seatsTwo,
  },
  stranger: {
    label: "Stranger",
    picture: "globe",
    gist: "Anyone waiting",
    about: () => "Meet someone near your rating, with 60 seconds a turn.",
    start: "Find a match",
    offered: seatsTwo,
  },
  solo: {
    label: "Solo",
    picture: "person",
    gist: "Just you",
    about: (game) => `Just you and the dice.${game.strategy ? " Hints are on." : ""}`,
    start: "Play",
    offered: () => true,
  },
};

/** @param {Values} values */
async function seatsFor({ opponent, level, others, invite }) {
  if (opponent === "solo") return [];
  if (opponent === "roster") return [{ kind: "roster" }];
  const seats = Array(Number(others)).fill(
    opponent === "bot" ? { kind: "bot", level } : { kind: "open" },
  );
  if (invite?.trim()) seats[0] = { kind: "invite", account_id: (await findAccount(invite)).id };
  return seats;
}

/** Saving rules may have made the guest before a name was typed. @param {string} [typed] */
async function arriveAs(typed) {
  const name = typed?.trim();
  await ensureAccount(name);
  if (name && name !== account?.name)
    setAccount(await hall.request("PATCH", "/v1/me", { body: { name } }));
}

/** @type {(game: Game, options: Options, values: Values) => Promise<void>} */
async function start(game, options, values) {
  await arriveAs(values.name);
  const request = { game: game.id, options, rated: Boolean(values.rated) };
  if (values.opponent === "stranger") return findStranger(request);
  const { id } = await hall.createMatch({
    ...request,
    opponents: await seatsFor(values),
    clock: readClock(values),
    visibility: values.visibility,
  });
  await go(`/m/${id}`);
}

/** @param {URLSearchParams} query `invite` names a player to challenge; `game` and `rules` are a link's */
export async function setupForm(query) {
  const [{ shared, fault }, saved] = await Promise.all([
    linkedRules(query),
    account ? hall.savedRules() : [],
  ]);
  const invite = query.get("invite");
  const last = { level: "casual", ...browserStorage.get("setup") };
  if (invite) Object.assign(last, { opponent: "friend", others: 1 });
  if (shared) last.game = shared.game;
  const playable = games.filter(hasBoard);
  const chosenGame = (/** @type {Values} */ values) =>
    playable.find(({ id }) => id === values.game) ?? playable[0];

  /** @type {Choices} */
  const posters = playable.map(({ id, name, sample, summary }) => [
    id,
    [diceRow(sample), h("strong", "", name), h("small", "", summary)],
  ]);
  /** @type {Choices} */
  const opponents = Object.entries(OPPONENTS).map(([kind, { label, picture, gist }]) => [
    kind,
    [icon(picture), h("span", "", label), h("small", "", gist)],
  ]);
  /** @type {Choices} */
  const audiences = [
    ["unlisted", "Anyone with the link"],
    ["public", "Anyone, from the lobby"],
    ["private", "Only the invited"],
  ];
  const audience = select("visibility", audiences, last.visibility);
  const guest = input("invite", {
    value: invite,
    placeholder: "Optional",
    "data-for": "opponents",
  });
  const others = select(
    "others",
    [1, 2, 3, 4, 5, 6, 7].map((count) => [count, count]),
    last.others,
  );
  /** @type {(...fields: import("../ui/dom.js").Children) => HTMLFieldSetElement} */
  const part = (...fields) => h("fieldset", "contents", fields);
  /** @type {[HTMLFieldSetElement, string[]][]} */
  const parts = [
    [part(field("Level", select("level", Object.entries(LEVELS), last.level))), ["bot"]],
    [part(field("Opponents", others)), ["bot", "friend"]],
    [
      part(
        !account &&
          server.guests !== false &&
          field("Your name", input("name", { maxlength: 40, placeholder: "Optional" })),
      ),
      ["friend", "stranger"],
    ],
    [
      part(clockField(last.clock), field("Who may join", audience), field("Invite by name", guest)),
      ["friend"],
    ],
    [
      part(account && !account.guest && checkbox("rated", "Rated", Boolean(last.rated))),
      ["friend", "stranger"],
    ],
  ];
  const pickers = playable.map(
    (game) =>
      new RulesPicker(game, {
        chosen: last.rules?.[game.id],
        shared: shared?.game === game.id ? shared : undefined,
        saved: saved.filter((rules) => rules.game === game.id),
        signIn: () => ensureAccount(valuesOf(element).name?.trim()),
      }),
  );
  /** @param {Values} values */
  const send = async (values) => {
    const game = chosenGame(values);
    const picker = pickers[playable.indexOf(game)];
    remember();
    if (await picker.check()) await start(game, picker.options, values);
  };
  const about = h("p", "muted");
  /** @type {HTMLFormElement} */
  const element = form(
    "Play",
    send,
    fault && h("p", { class: "problem", role: "alert" }, fault),
    radios("Game", "game", posters, chosenGame(last).id, "posters"),
    radios("Opponent", "opponent", opponents, last.opponent, "tiles"),
    about,
    h(
      "div",
      "fields",
      parts.map(([fields]) => fields),
    ),
    pickers.map((picker) => picker.element),
  );
  const opponentRadios = /** @type {HTMLInputElement[]} */ ([
    ...element.querySelectorAll("[name=opponent]"),
  ]);

  const adapt = () => {
    const game = chosenGame(valuesOf(element));
    for (const radio of opponentRadios) radio.disabled = !OPPONENTS[radio.value].offered(game);
    const offered = opponentRadios.filter((radio) => !radio.disabled);
    (offered.find(({ value }) => value === last.opponent) ?? offered[0]).checked = true;
    const { opponent } = valuesOf(element);
    // Nobody could take an open seat at a private table.
    const unreachable =
      opponent === "friend" &&
      audience.value === "private" &&
      (!guest.value.trim() || others.value !== "1");
    audience.setCustomValidity(
      unreachable ? "For a private table, invite one opponent by name." : "",
    );
    for (const [fields, kinds] of parts) reveal(fields, kinds.includes(opponent));
    pickers.forEach((picker, at) => reveal(picker.element, playable[at] === game));
    for (const option of others.options)
      option.hidden = option.disabled = Number(option.value) >= game.seats.max;
    if (others.selectedOptions[0].disabled) others.value = "1";
    fill(about, OPPONENTS[opponent].about(game, valuesOf(element)));
    fill(
      /** @type {HTMLElement} */ (element.querySelector(".submit button")),
      OPPONENTS[opponent].start,
    );
  };
  /** What is out of sight is kept too: other games' rules, and other opponents' fields. */
  function remember() {
    for (const name of ["game", "level", "others", "clock", "visibility"])
      last[name] = valuesOf(element)[name] ?? last[name];
    last.rated = element.querySelector("[name=rated]:checked") !== null;
    last.rules = Object.fromEntries(playable.map(({ id }, at) => [id, pickers[at].options]));
    browserStorage.set("setup", last);
  }
  // A game that lacks the opponent whom the player picked shows another, but does not change the pick.
  for (const radio of opponentRadios)
    radio.addEventListener("click", () => (last.opponent = radio.value));
  element.addEventListener("change", () => {
    adapt();
    remember();
  });
  adapt();
  element.className = "card stack setup";
  return element;
}
