// Each letter's bonus number: from the game's tile set, unless this phone has been told that the box differs.

import { journal } from "./journal.js";
import { boardOf } from "./preview.js";

const KEY = "kerflip.bonuses";

/** @returns {Record<string, Record<string, number | undefined> | undefined>} by tile set, then by letter */
function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

const told = read();
const setTiles = () => journal.tileSet?.tiles ?? "";

/** @param {string} letter The commonest comes first. */
function bonusesInSet(letter) {
  const all = boardOf(setTiles()).flatMap((tile) => (tile.letter === letter ? tile.bonus : []));
  const count = (/** @type {number} */ bonus) => all.filter((each) => each === bonus).length;
  return [...new Set(all)].sort((a, b) => count(b) - count(a));
}

/** @param {string} letter */
export const bonusOf = (letter) => told[setTiles()]?.[letter] ?? bonusesInSet(letter)[0] ?? 0;

/**
 * A number that the set gives to some of a letter's tiles says nothing about the next one.
 * @param {string} letter
 * @param {number} bonus
 */
export function rememberBonus(letter, bonus) {
  told[setTiles()] = { ...told[setTiles()], [letter]: bonusesInSet(letter).includes(bonus) ? undefined : bonus };
  try {
    localStorage.setItem(KEY, JSON.stringify(told));
  } catch {
    // It still holds until the page is closed.
  }
}
