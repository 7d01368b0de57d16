// Each letter's bonus number: from the game's tile set, unless this game's tiles have shown that the box differs.

import { boardOf } from "./preview.js";

/**
 * @param {string} letter
 * @param {string} tiles
 */
const bonusesOn = (letter, tiles) => boardOf(tiles).flatMap((tile) => (tile.letter === letter ? tile.bonus : []));

/**
 * A number that the set gives to some of a letter's tiles says nothing about the next one, which gets the commonest.
 * @param {string} letter
 * @param {string} inSet the set's tiles
 * @param {string} seen this game's tiles so far, the latest last
 */
export function bonusOf(letter, inSet, seen) {
  const listed = bonusesOn(letter, inSet);
  const latest = bonusesOn(letter, seen).at(-1);
  if (latest !== undefined && !listed.includes(latest)) return latest;
  const count = (/** @type {number} */ bonus) => listed.filter((each) => each === bonus).length;
  return [...new Set(listed)].sort((a, b) => count(b) - count(a))[0] ?? 0;
}
