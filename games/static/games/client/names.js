// Names that still differ when a narrow screen shows only their first few letters.

const SHOWN = 7;

/**
 * @param {string} name
 * @param {string} other
 */
function sharedStart(name, other) {
  const differs = [...name].findIndex((letter, at) => letter !== [...other][at]);
  return differs < 0 ? [...name].length : differs;
}

/**
 * "Alexandra Smith" and "Alexandra Jones" become "Al… Smith" and "Al… Jones". Namesakes get their seats' numbers.
 * @param {string[]} names by seat
 */
export function distinctNames(names) {
  return names.map((name, seat) => {
    const others = names.filter((_, at) => at !== seat);
    if (others.includes(name)) return `${seat + 1} ${name}`;
    const shared = Math.max(...others.map((other) => sharedStart(name, other)));
    if (shared < SHOWN) return name;
    const letters = [...name];
    const wordStart = letters.lastIndexOf(" ", shared);
    const from = wordStart > 0 && shared - wordStart < 4 ? wordStart : shared - 2;
    return `${letters.slice(0, 2).join("")}…${letters.slice(from).join("")}`;
  });
}
