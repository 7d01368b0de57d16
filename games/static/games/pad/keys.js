// The pad's own keys, so that the phone's keyboard never opens in play. They stay where they are, whatever shows above.

/** @import { Game, Tile } from "../client/game.js" */
/** @import { Draft } from "./kept.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Bolt, Face } from "../client/parts.js";
import { bonusOf } from "./bonuses.js";
import { erase, isBlank, isDropped, laidLetters, toggleLightning, turnInHand } from "./draft.js";
import { journal } from "./journal.js";
import { LIGHTNING } from "./preview.js";
import { change, changeAndScoreIfWhole, currentDraft, pressLetter, reuseTile } from "./typing.js";

const ROWS = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];

/**
 * It acts as the finger lands, so that two thumbs may overlap. A click with no pointer comes from a keyboard.
 * @param {{ press: () => void, disabled?: boolean, children: unknown }} props and the button's own
 */
function QuickKey({ press, disabled, children, ...rest }) {
  const land = (/** @type {PointerEvent} */ event) => event.button === 0 && !disabled && press();
  const click = (/** @type {MouseEvent} */ event) => event.detail === 0 && press();
  return html`<button type="button" tabindex="-1" data-repeats disabled=${disabled} onPointerDown=${land}
    onClick=${click} ...${rest}>${children}</button>`;
}

/** @param {{ game: Game, draft: Draft }} props */
export function Keys({ game, draft }) {
  const letterKey = (/** @type {string} */ letter) => html`<${QuickKey} class="key" data-key=${letter}
    aria-label=${letter} disabled=${draft.hand === null} press=${() => pressLetter(letter)}>
    <${Face} tile=${{ letter, bonus: bonusOf(letter) }} />
  <//>`;
  const inPlay = journal.tileSet?.tiles.includes(LIGHTNING) && !game.seats.some((seat) => seat.lightning);
  const [top, middle, bottom] = ROWS.map((row) => [...row].map(letterKey));
  return html`<div class="keys" role="group" aria-label="Keys">
    <div>${top}</div>
    <div class="inset">${middle}</div>
    <div>
      <button type="button" class="key wide" tabindex="-1" data-key=${LIGHTNING} disabled=${!inPlay || isDropped(game)}
        aria-pressed=${draft.rest.some(({ letter }) => letter === LIGHTNING)}
        onClick=${() => changeAndScoreIfWhole(toggleLightning(currentDraft()))}><${Bolt} /></button>
      ${bottom}
      <${QuickKey} class="key wide" data-key="Backspace" aria-label="Erase" disabled=${isBlank(draft)}
        press=${() => change(erase(currentDraft()))}><span class="erase" /><//>
    </div>
  </div>`;
}

/**
 * The tiles that are on the table already, for the word in hand to use: the orange ones, and any that were keyed loose.
 * @param {{ game: Game, draft: Draft, board: Tile[] }} props
 */
export function TableRow({ game, draft, board }) {
  const turn = turnInHand(draft);
  const laid = laidLetters(draft);
  const own = new Set(turn?.letters ?? draft.rest);
  const offered = board.filter((tile, at) => tile.letter !== LIGHTNING && (isDropped(game) || !own.has(laid[at])));
  const reused = turn?.letters.filter((letter) => !letter.laid).map(({ letter }) => letter) ?? [];
  const tiles = offered.map((tile) => {
    const used = reused.includes(tile.letter);
    if (used) reused.splice(reused.indexOf(tile.letter), 1);
    return html`<${QuickKey} class="tile ${tile.side} ${used ? "taken" : ""}" data-key=${`Shift+${tile.letter}`}
      aria-label=${`${tile.side} ${tile.letter}`} disabled=${!turn || used} press=${() => reuseTile(tile)}>
      <${Face} tile=${tile} />
    <//>`;
  });
  return html`<div class="rack table-row of-${tiles.length}" role="group" aria-label="Tiles on the table">
    ${tiles.length ? tiles : html`<span class="muted small">Orange tiles appear here, to be used again</span>`}
  </div>`;
}
