// Making the pad's tiles those of the real table, by tapping the ones that it shows. Every function here is pure.

/** @import { Game, Tile } from "../client/game.js" */
/** @import { Draft } from "./kept.js" */

import * as drafts from "./draft.js";
import { LIGHTNING } from "./preview.js";

/** @param {Draft} draft Every word has been spelled and flipped, so a tile that no word used is ivory. */
export const isPlayedOut = (draft) => !drafts.isStopped(draft) && drafts.spelledTurns(draft).length > 0;

/**
 * The tiles that the pad knows of, besides those in hand. One is `taken` if the word in hand reuses it.
 * @param {Game} game
 * @param {Draft} draft
 * @param {Tile[]} board
 */
export function tilesInRow(game, draft, board) {
  const turn = drafts.turnInHand(draft);
  const laid = drafts.laidLetters(draft);
  const own = new Set(turn?.letters ?? draft.rest);
  const others = board.filter(
    (tile, at) => tile.letter !== LIGHTNING && (drafts.isDropped(game) || !own.has(laid[at])),
  );
  const reused = turn?.letters.filter((letter) => !letter.laid) ?? [];
  return others.map((tile, at) => {
    const taken = drafts.countOf(others.slice(0, at), tile.letter) < drafts.countOf(reused, tile.letter);
    return { tile, taken };
  });
}

/**
 * Whether the letter before the caret may be marked as a second copy. Not if its word has laid one already, as for a
 * double letter: that may be the very tile that the player means.
 * @param {Draft} draft
 * @param {Tile[]} board as the word in hand finds it
 */
export function mayBeCopy(draft, board) {
  const letters = drafts.turnInHand(draft)?.letters ?? [];
  const letter = letters[draft.caret - 1]?.letter;
  const tiles = board.filter((tile) => tile.letter === letter);
  const hasLaidOne = letters.some((each) => each.letter === letter && each.laid);
  return !hasLaidOne && tiles.length > 0 && tiles.every((tile) => tile.side === "orange");
}

/**
 * The table has fewer of this letter than the pad. A copy that no word needs goes; otherwise that word comes to hand.
 * @param {Draft} draft
 * @param {string} letter
 * @returns {Draft}
 */
export function notOnTheTable(draft, letter) {
  const count = drafts.countOf(drafts.laidLetters(draft), letter);
  const needy = drafts.spelledTurns(draft).find((turn) => drafts.countOf(turn.letters, letter) >= count);
  if (needy) {
    const caret = drafts.wordOf(needy).lastIndexOf(letter) + 1;
    return { ...draft, hand: draft.turns.indexOf(needy), caret, absent: { letter, count } };
  }
  const fewer = structuredClone(draft);
  const copies = drafts.laidLetters(fewer).filter((each) => each.letter === letter);
  copies[count - 1].laid = false;
  return drafts.withHand({ ...fewer, rest: fewer.rest.filter(({ laid }) => laid) }, "rest");
}

/**
 * In a word, a tile of the row is the next letter. At clean-up it is on the table twice if the pad is short of tiles,
 * and not at all if the pad has too many.
 * @param {Game} game
 * @param {Draft} draft
 * @param {Tile} tile
 * @returns {Draft | null} null if a tap means nothing now
 */
export function tapTile(game, draft, tile) {
  if (drafts.turnInHand(draft)) return drafts.insert(draft, tile);
  const missing = drafts.tilesMissing(game, draft);
  if (draft.hand === null || missing === 0) return null;
  return missing > 0 ? drafts.insert(draft, tile, isPlayedOut(draft)) : notOnTheTable(draft, tile.letter);
}

/**
 * A tile that is said to be orange, though the words have too few of its letter to have flipped it.
 * @param {Draft} draft
 */
export function strayOrange(draft) {
  if (!isPlayedOut(draft)) return undefined;
  const spelled = drafts.spelledTurns(draft).flatMap((turn) => turn.letters);
  const said = draft.rest.filter(({ orange }) => orange);
  const unlaid = spelled.filter(({ laid }) => !laid);
  return said.find(({ letter }) => drafts.countOf(said, letter) > drafts.countOf(unlaid, letter));
}
