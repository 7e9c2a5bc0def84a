// The more seats a sheet has, the less of each name fits above its column.

const FEW_LETTERS = 3;

/** A name without the beginning that it shares with another. @type {(name: string, names: string[]) => string} */
function distinctPart(name, names) {
  const letters = [...name];
  const sharedWith = (/** @type {string[]} */ other) =>
    [...letters, ""].findIndex((letter, at) => letter !== other[at]);
  const others = names.filter((other) => other !== name);
  const shared = Math.max(...others.map((other) => sharedWith([...other])));
  if (shared < FEW_LETTERS || shared === letters.length) return name;
  const word = letters.lastIndexOf(" ", shared) + 1;
  if (shared - word >= FEW_LETTERS) return `${letters[0]}·${letters.slice(shared).join("")}`;
  const rest = letters.slice(word).join("");
  return rest.length === 1 ? `${letters[0]} ${rest}` : rest;
}

/** "Casual bot 2" becomes "C 2" beside its namesakes. @type {(name: string, names: string[]) => string} */
export function columnName(name, names) {
  if (names.length <= 2) return name;
  const part = distinctPart(name, names);
  return names.length > 4 ? [...part].slice(0, FEW_LETTERS).join("") : part;
}
