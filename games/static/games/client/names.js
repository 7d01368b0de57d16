// Players' names, as a screen shows them.

const LETTERS = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]+";
const RIGHT_TO_LEFT_NAME = new RegExp(`${LETTERS}(?:[ '’"\u200c\u200d-]{1,2}${LETTERS})*(?:['’](?!s))?`, "gu");

/**
 * A right-to-left name would draw the number or the name after it into its own direction. These marks fence it in.
 * @param {string} text a name, or a sentence that holds names
 */
export const isolated = (text) => text.replace(RIGHT_TO_LEFT_NAME, "\u2068$&\u2069");

/**
 * @param {string[]} letters
 * @param {string[]} others
 */
function sharedStart(letters, others) {
  const differs = letters.findIndex((letter, at) => letter !== others[at]);
  return differs < 0 ? letters.length : differs;
}

/**
 * Names that still differ when their ends are cut off. Each stays whole, unless it is too long and what tells it from
 * another comes late: then its start gives way, as in "Ale… Jones". Namesakes get their seats' numbers.
 * @param {string[]} names by seat
 * @param {number} room how many letters are sure to show
 */
export function distinctNames(names, room) {
  const spelled = names.map((name) => [...name]);
  return spelled.map((letters, seat) => {
    const name = names[seat];
    if (names.indexOf(name) !== names.lastIndexOf(name)) return `${seat + 1} ${name}`;
    const others = spelled.filter((_, at) => at !== seat);
    const shared = Math.max(...others.map((other) => sharedStart(letters, other)));
    if (letters.length <= room || shared < room * 0.7) return name;
    const wordStart = letters.lastIndexOf(" ", shared);
    const from = wordStart > 4 && shared - wordStart < 6 ? wordStart : shared - 2;
    return `${letters.slice(0, 3).join("")}…${letters.slice(from).join("")}`;
  });
}
