// The shapes on the wire. Every enumeration is open: ignore the values that you do not know.

/** @typedef {{id: string, name: string, guest: boolean, bot?: boolean, created_at?: string}} Account */

/** @typedef {{type: string, hold?: number[], category?: string, salt?: string}} Action */

/** @typedef {{action: Action, points?: number, any_hold?: boolean}} Legal */

/** @typedef {{winners: number[], reason: string}} Result */

/**
 * @typedef {object} Seat
 * @property {string} kind `open`, `invite`, `person`, `bot` or `roster`
 * @property {string | null} [account_id]
 * @property {string | null} [name]
 * @property {number} total
 * @property {boolean} left
 * @property {string} [level]
 * @property {number} [slot]
 * @property {boolean} [bot]
 */

/**
 * @typedef {object} Table
 * @property {number[]} dice
 * @property {number} [rolls_left] Poker Dice
 * @property {number} [round] Poker Dice
 * @property {Record<string, number>[]} [sheets] Poker Dice
 * @property {number} [turn_points] Farkle
 * @property {boolean} [last_round] Farkle
 */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string} status `waiting`, `playing`, `finished` or `abandoned`
 * @property {number} seq
 * @property {number | null} turn
 * @property {string} visibility
 * @property {boolean} rated
 * @property {{turn_seconds: number} | null} clock
 * @property {string | null} deadline
 * @property {Seat[]} seats
 * @property {Table} table
 * @property {Legal[]} legal
 * @property {string} commitment
 * @property {string | null} secret
 * @property {Result | null} result
 * @property {string | null} [tournament]
 * @property {boolean} [roster_replaced]
 */

/** @typedef {{seq: number, type: string, at: string} & Record<string, any>} MatchEvent */

/** @typedef {{events: MatchEvent[], state: State}} Update */

/**
 * @typedef {object} MatchRecord
 * @property {number} format
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {{kind: string}[]} seats
 * @property {string} commitment
 * @property {string | null} secret
 * @property {MatchEvent[]} events
 */

/** @typedef {{type: string} & Record<string, any>} Message */

export {};
