// The API names the fields that it refuses, in words for programmers. These are for people.

/** @typedef {{path: string[], text: string, whole: boolean}} Fault `whole`: clear without a field */

/** @type {[RegExp, string][]} */
const PLAINER = [
  [
    /^Field required$|^must not be blank$|^String should have at least 1 character$/,
    "Fill this in.",
  ],
  [/^\w+ should have at least 1 item\b.*/, "Choose at least one."],
  [/^\w+ should have at (least|most) (\d+) items?\b.*/, "Choose at $1 $2."],
  [/^String should have at (least|most) (\d+) characters?$/, "Use at $1 $2 characters."],
  [/^Input should be greater than or equal to (\S+)$/, "It must be at least $1."],
  [/^Input should be less than or equal to (\S+)$/, "It must be at most $1."],
  [/^Input should be greater than (\S+)$/, "It must be more than $1."],
  [/^Input should be less than (\S+)$/, "It must be less than $1."],
  [/^Input should be a multiple of (\S+)$/, "It must be a multiple of $1."],
  [/^Input should be a valid integer.*/, "Enter a whole number."],
  [/^Input should be a (valid|finite) number.*/, "Enter a number."],
  [/^Input should (be a valid date|have timezone).*/, "Enter a date and a time."],
  [/^Input should be a valid URL.*|^URL .*/, "Enter a whole address, beginning with https://."],
  [/^must not contain the control character.*/, "It holds an invisible character. Type it afresh."],
  [/^(Input|String|Extra inputs) .*/, "That cannot be used here."],
  [/^must (.*)/, "It must $1"],
];

const PLACE = "[a-z_][^\\s:;]*";

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The faults of an `invalid_request`. @param {string} detail @returns {Fault[]} */
export function faultsOf(detail) {
  return detail.split(new RegExp(`; (?=${PLACE}: )`)).map((part) => {
    const [, place, message] = part.match(new RegExp(`^(?:(${PLACE}): )?(.*)$`, "s")) ?? [];
    const rule = PLAINER.find(([pattern]) => pattern.test(message));
    const text = capitalised(rule ? message.replace(...rule) : message)
      .replaceAll("`", "")
      .replace(/([^.?])$/, "$1.");
    const whole = !place || !(rule || /^(it|each|name|unknown|there is none)\b/.test(message));
    return { path: place?.split(".") ?? [], text, whole };
  });
}

/** A fault where no field stands beside it. @param {Fault} fault */
export function standingAlone({ path, text, whole }) {
  const name = path.findLast((part) => !/^\d+$/.test(part));
  return whole || !name ? text : `${capitalised(name.replaceAll("_", " "))}: ${text}`;
}
