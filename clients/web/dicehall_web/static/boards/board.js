// What a kind of game gives the table, the replay and the rules page. Nothing outside this folder
// knows one kind from another.

/** @import {Action, Game, MatchEvent, State, Table} from "../../sdk/types.mjs" */
/** @import {Offers} from "../table/offers.js" */
/** @import {Scene} from "../table/scene.js" */
/** @import {Child} from "../ui/dom.js" */

/**
 * Turns a match's events into scenes and sentences. `table/scene.js` does the part that all kinds
 * share, and calls this for the rest.
 * @template {Scene} S
 * @typedef {object} Story
 * @property {(seats: number) => Partial<S>} opening the kind's own fields before the first move
 * @property {Partial<S>} newTurn the values that they go back to when a turn begins
 * @property {(scene: S, event: MatchEvent) => S | null} advance null if the event is no move
 * @property {(scene: S, table: Table) => S} settle takes over what the server's table says
 * @property {(scene: S, who: string) => string} narrate the last move in words, or ""
 * @property {(scene: S, who: string) => string} [recap] other words for when its dice are gone
 * @property {(action: Action, dice: number[]) => string} describeMove such as "keep 1 5 and roll"
 * @property {(scene: S, turn?: Turn) => Moment | null} moment what is notable about the dice
 */

/**
 * Something to call out above the dice.
 * @typedef {{text: string, tone: "good" | "bad"}} Moment
 */

/**
 * What the player is deciding.
 * @typedef {object} Turn
 * @property {State} state
 * @property {number[]} held the positions picked so far
 * @property {Offers} offers
 * @property {Action} [hinted]
 */

/**
 * What a drawing may show beyond the scene.
 * @typedef {object} Context
 * @property {string[]} names one for each seat
 * @property {State["options"]} options
 * @property {Table} [table] the server's, once the scene has caught up with it
 * @property {Turn} [turn] only while it is the player's move
 * @property {(action: Action) => void} [move] makes one of that turn's moves
 * @property {any} [odds] the game's, if the board shows them and the game has any
 */

/**
 * @template {Scene} S
 * @typedef {object} Drawing
 * @property {string} heldTag the word on a die that is picked
 * @property {boolean} [marksScoringDice] whether the dice that cannot be picked are dimmed
 * @property {boolean} [showsOdds] whether the live table needs `Context.odds`
 * @property {boolean} [short] whether the scores leave room for the list of turns beneath them
 * @property {(scene: S, context: Context) => Child} scores
 * @property {(scene: S, context: Context) => Child} progress the line above the dice
 * @property {(scene: S, context: Context) => Child} [underDice]
 */

/**
 * A button under the dice. It is enabled while it has an `action` to send or a `hold` to pick.
 * @typedef {object} Button
 * @property {string} key its shortcut
 * @property {string} label
 * @property {string} [look] its classes
 * @property {Action} [action]
 * @property {number[]} [hold]
 */

/**
 * @typedef {object} Controls
 * @property {(turn?: Turn) => Button[]} buttons always the same buttons, in the same order
 * @property {(turn: Turn) => string} prompt what the player should do
 * @property {[key: string, does: string][]} keys the shortcuts that are the kind's own
 */

/**
 * @template {Scene} [S=any]
 * @typedef {object} Board
 * @property {Game} game
 * @property {Story<S>} story
 * @property {Drawing<S>} drawing
 * @property {Controls} controls
 * @property {(odds: any) => Child} odds the rules page's cards for the game's odds
 */

export {};
