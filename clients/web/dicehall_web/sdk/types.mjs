// The SDK's names for the shapes on the wire. The shapes themselves are in schemas.d.mts, which is
// generated from the server's specification. Every enumeration is open: ignore the values that
// you do not know.

/** @typedef {import("./schemas.mjs").components["schemas"]} Schemas */

/** @template U @typedef {U extends unknown ? keyof U : never} FieldOf */

/**
 * A union in which any member's field can be read without narrowing first. It is undefined in the
 * members that lack it.
 * @template U
 * @template {PropertyKey} [K=FieldOf<U>]
 * @typedef {U extends unknown ? U & Partial<Record<Exclude<K, keyof U>, undefined>> : never} Readable
 */

/** A game's options, whose fields only that game knows. @typedef {Record<string, any>} Options */

/** @typedef {Schemas["Account"]} Account */

/** @typedef {Schemas["GameInfo"]} Game */

/** @typedef {Schemas["FormatInfo"]} Format */

/** @typedef {Schemas["TiebreakInfo"]} Tiebreak */

/** Any offered move, or a resignation. @typedef {Schemas["OfferedAction"] & Pick<Schemas["Roll"], "salt">} Action */

/** @typedef {Schemas["Legal"]} Legal */

/** @typedef {Schemas["Result"]} Result */

/** @typedef {Schemas["Seat"]} Seat */
/** @typedef {Schemas["Rules"]} Rules */
/** @typedef {Schemas["SavedRules"]} SavedRules */
/** @typedef {Schemas["MatchAdvice"]} MatchAdvice */
/** @typedef {Schemas["Judgement"]} Judgement */

/** @typedef {Readable<Schemas["State"]["table"]>} Table */

/** @typedef {Omit<Schemas["State"], "table" | "options"> & {table: Table, options: Options}} State */

/**
 * An event of one of the types known today, which `type` tells apart. A newer server may send
 * others, so give a `switch` a default.
 * @typedef {Readable<Exclude<Schemas["Event"], Schemas["UnknownEvent"]>>} MatchEvent
 */

/** @typedef {{events: MatchEvent[], state: State}} Update */

/** @typedef {Omit<Schemas["Record"], "events" | "options"> & {events: MatchEvent[], options: Options}} MatchRecord */

/** Any message on the socket. The AsyncAPI document has the fields of each. @typedef {{type: string} & Record<string, any>} Message */

export {};
