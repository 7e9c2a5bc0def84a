// The rules in words. Every score and chance on the page is asked of the server.

import { notFound } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { card, figure, grid, heading, tabs } from "../ui/parts.js";
import { boxName, counted, GAMES, number, percent, titled } from "../ui/words.js";

/** @type {Record<string, [asks: string, example: number[]]>} */
const BOX_RULES = {
  ones: ["Add up the 1s", [1, 1, 1, 4, 6]],
  twos: ["Add up the 2s", [2, 2, 2, 3, 5]],
  threes: ["Add up the 3s", [3, 3, 3, 1, 6]],
  fours: ["Add up the 4s", [4, 4, 4, 2, 5]],
  fives: ["Add up the 5s", [5, 5, 5, 1, 3]],
  sixes: ["Add up the 6s", [6, 6, 6, 2, 4]],
  three_kind: ["Three or more match: add up all five", [5, 5, 5, 6, 2]],
  four_kind: ["Four or more match: add up all five", [6, 6, 6, 6, 3]],
  full_house: ["Three of one face and two of another", [3, 3, 3, 5, 5]],
  small_straight: ["A run of four", [2, 3, 4, 5, 5]],
  large_straight: ["A run of five", [2, 3, 4, 5, 6]],
  five_kind: ["All five match", [4, 4, 4, 4, 4]],
  chance: ["Anything: add up all five", [6, 5, 5, 3, 2]],
};

const FARKLE_SETS = [
  "1",
  "5",
  "111",
  "222",
  "666",
  "4444",
  "44444",
  "444444",
  "123456",
  "224466",
  "333355",
  "222555",
];

/** @type {(game: string, body: object) => Promise<any>} */
const score = (game, body) =>
  hall.request("POST", `/v1/games/${game}/score`, { body, repeatable: true });

/** @param {string[]} steps */
const howToPlay = (steps) =>
  card(
    "How to play",
    h(
      "ol",
      "steps",
      steps.map((step) => h("li", "", step)),
    ),
  );

/** @param {{boxes: Record<string, any>[]} & Record<string, any>} odds */
async function pokerDice(odds) {
  const rows = odds.boxes.map(async ({ box }) => {
    const [asks, dice] = BOX_RULES[box];
    const { scores } = await score("poker_dice", { dice });
    const about = [h("strong", "", boxName(box)), h("small", "", asks)];
    return [about, diceRow(dice), scores[box]];
  });
  const chances = odds.boxes.map(({ box, chance, after_turn, alone }) => [
    boxName(box),
    percent(chance, 2),
    percent(after_turn, 2),
    number(alone, 1),
  ]);
  return [
    howToPlay([
      "Roll five dice. Then roll up to twice more, holding whichever dice you like each time.",
      "End the turn by filling one open box on your sheet. Dice that do not fit it score 0.",
      "After 13 rounds every box is full, and the highest total wins. There are no bonuses and no jokers.",
    ]),
    card("The boxes", grid("Boxes", ["Box", "Example", "#Scores"], await Promise.all(rows))),
    card(
      "The odds",
      grid("Odds", ["Box", "#In one roll", "#After a turn", "#As last box"], chances),
      h(
        "small",
        "",
        "“After a turn” is how often the box would score when you play for the most points this turn. “As last box” is its average when it is the only one left.",
      ),
    ),
    card(
      "With perfect play",
      h(
        "dl",
        "figures",
        figure("Best first turn", number(odds.turn_value, 1)),
        figure("Average game", number(odds.game_value, 1)),
        figure("Give or take", number(odds.game_deviation, 1)),
      ),
    ),
  ];
}

/** @param {{risks: Record<string, number>[], tables: Record<string, any>[]}} odds */
async function farkle({ risks, tables }) {
  const names = tables.map(({ table }) => `#${titled(table)}`);
  const sets = FARKLE_SETS.map(async (set) => {
    const dice = [...set].map(Number);
    const points = tables.map(async ({ table }) => {
      /** @type {{holds: {hold: number[], points: number}[]}} */
      const { holds } = await score("farkle", { dice, options: { table } });
      return number(holds.find(({ hold }) => hold.length === dice.length)?.points ?? 0);
    });
    return [diceRow(dice), ...(await Promise.all(points))];
  });
  const limits = risks.map(({ dice, chance }) => [
    counted(dice, "die", "dice"),
    percent(chance, 1),
    ...tables.map(({ bank_from }) => number(bank_from[dice - 1])),
  ]);
  return [
    howToPlay([
      "Roll six dice, and keep at least one that scores. Only dice from the same roll combine.",
      "Bank what you have kept this turn, or risk it by rolling the rest. Keep all six, and you have hot dice: you may roll them all again.",
      "A roll with nothing to keep is a farkle. The turn's points are gone, and the dice pass on.",
      "Your first bank must reach the entry score. When someone reaches the target, everyone else has one more turn, and then the highest total wins.",
    ]),
    card(
      "What scores",
      grid("Scoring tables", ["Dice", ...names], await Promise.all(sets)),
      h(
        "small",
        "",
        "Whoever sets the table picks the scoring table, the straight's worth, the entry score and the target. Kept dice always count in the way that scores most.",
      ),
    ),
    card(
      "The risk, and when to bank",
      grid("Risks", ["Left to roll", "#Farkle", ...names], limits),
      h("small", "", "To get the most from a turn, bank once you have this many points at stake."),
    ),
    card(
      "With perfect play",
      grid(
        "Values",
        ["Table", "#Points a turn", "#First mover wins"],
        tables.map(({ table, turn_value, first_to_move }) => [
          titled(table),
          number(turn_value, 1),
          percent(first_to_move, 1),
        ]),
      ),
    ),
  ];
}

/** @type {import("../shell/router.js").Page} */
export default async function rulesPage({ params: { game = "poker_dice" }, title }) {
  if (!(game in GAMES)) throw notFound();
  title(`Rules of ${GAMES[game]}`);
  const cards = await (game === "farkle" ? farkle : pokerDice)(
    await hall.get(`/v1/games/${game}/odds`),
  );
  const links = Object.keys(GAMES).map(
    (id) => /** @type {[string, string]} */ ([`/rules/${id}`, GAMES[id]]),
  );
  return h(
    "div",
    "page narrow",
    heading("Rules and odds"),
    tabs("Games", links, `/rules/${game}`),
    cards,
  );
}
