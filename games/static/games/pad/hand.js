// The word in hand, or the unused tiles. A tap on a tile puts the caret after it.

/** @import { Game, Tile } from "../client/game.js" */
/** @import { Draft } from "./kept.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Face } from "../client/parts.js";
import { rememberBonus } from "./bonuses.js";
import { isDropped, laidLetters, laysNothing, lettersInHand, setBonus, turnInHand, wordOf } from "./draft.js";
import { LIGHTNING, pick } from "./preview.js";
import { change, look } from "./typing.js";

const BONUSES = [0, 1, 2, 3];

/**
 * Where on the board each letter in hand lies, or null if it is on no tile.
 * @param {Draft} draft
 * @param {Tile[]} board
 */
function positionsInHand(draft, board) {
  const turn = turnInHand(draft);
  if (turn) return laysNothing(turn) ? turn.letters.map(() => null) : pick(wordOf(turn), board);
  const firstUnused = laidLetters(draft).length - draft.rest.length;
  return draft.rest.map((_, at) => firstUnused + at);
}

/** @param {{ draft: Draft, board: Tile[], blanks: number }} props */
export function Hand({ draft, board, blanks }) {
  const letters = lettersInHand(draft);
  const positions = positionsInHand(draft, board);
  const moveCaret = (/** @type {number} */ caret) => () => look({ ...draft, caret });
  const tiles = letters.map((letter, at) => {
    const position = positions[at];
    const tile = position === null ? { letter: letter.letter, bonus: 0, side: "lacking" } : board[position];
    const side = draft.hand === "rest" ? "ivory" : tile.side;
    return html`<button type="button" class="tile ${side} ${at + 1 === draft.caret ? "at-caret" : ""}" tabindex="-1"
      onClick=${moveCaret(at + 1)}><${Face} tile=${{ ...tile, side }} /></button>`;
  });
  const caret = draft.hand !== null && html`<span class="caret" key="caret" />`;
  return html`<div class="rack hand of-${letters.length + blanks}" role="group" aria-label="In hand">
    ${tiles.slice(0, draft.caret)}${caret}${tiles.slice(draft.caret)}
    ${Array.from({ length: blanks }, () => html`<span class="tile unturned" />`)}
    <button hidden data-repeats data-key="ArrowLeft" onClick=${moveCaret(Math.max(draft.caret - 1, 0))} />
    <button hidden data-repeats data-key="ArrowRight" onClick=${moveCaret(Math.min(draft.caret + 1, letters.length))} />
  </div>`;
}

/**
 * One touch changes the bonus number of the tile before the caret.
 * @param {{ game: Game, draft: Draft, board: Tile[] }} props
 */
export function BonusKeys({ game, draft, board }) {
  const position = positionsInHand(draft, board)[draft.caret - 1];
  const tile = position == null ? null : board[position];
  if (position == null || tile?.side !== "ivory" || tile.letter === LIGHTNING || isDropped(game)) return null;
  const key = (/** @type {number} */ bonus) => {
    const choose = () => {
      rememberBonus(tile.letter, bonus);
      change(setBonus(draft, position, bonus));
    };
    const arrow = { [tile.bonus + 1]: "ArrowUp", [tile.bonus - 1]: "ArrowDown" }[bonus];
    return html`<button type="button" tabindex="-1" data-repeats data-key=${arrow} aria-label="Bonus ${bonus}"
      aria-pressed=${bonus === tile.bonus} onClick=${choose}>${tile.letter}${bonus > 0 && html`<sub>${bonus}</sub>`}</button>`;
  };
  return html`<div class="bonuses" role="group" aria-label="Bonus number">${BONUSES.map(key)}</div>`;
}
