// The pad's own keys, so that the phone's keyboard never opens in play. They stay where they are, whatever shows above.

/** @import { Tile } from "../client/game.js" */
/** @import { Typing } from "./kept.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Bolt, Face } from "../client/parts.js";
import { tapTile, tilesInRow } from "./counting.js";
import { countOf, erase, insert, isBlank, toggleLightning } from "./draft.js";
import { rackOf } from "./hand.js";
import { LIGHTNING } from "./preview.js";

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

/** @param {{ typing: Typing }} props */
export function Keys({ typing }) {
  const { draft, change } = typing;
  const letterKey = (/** @type {string} */ letter) => {
    const tile = typing.tileOf(letter);
    return html`<${QuickKey} class="key" data-key=${letter} aria-label=${letter} disabled=${draft.hand === null}
      press=${() => change(insert(draft, tile))}><${Face} tile=${tile} /><//>`;
  };
  const [top, middle, bottom] = ROWS.map((row) => [...row].map(letterKey));
  return html`<div class="keys" role="group" aria-label="Keys">
    <div>${top}</div>
    <div class="inset">${middle}</div>
    <div>
      <button type="button" class="key wide" tabindex="-1" data-key=${LIGHTNING} disabled=${!typing.lightning}
        aria-pressed=${countOf(draft.rest, LIGHTNING) > 0} onClick=${() => change(toggleLightning(draft))}><${Bolt} /></button>
      ${bottom}
      <${QuickKey} class="key wide" data-key="Backspace" aria-label="Erase" disabled=${isBlank(draft)}
        press=${() => change(erase(draft))}><span class="erase" /><//>
    </div>
  </div>`;
}

/**
 * The tiles that the pad knows of, besides those in hand.
 * @param {{ typing: Typing, board: Tile[] }} props
 */
export function TableRow({ typing, board }) {
  const { game, draft, change } = typing;
  const tiles = tilesInRow(game, draft, board).map(({ tile, taken }) => {
    const tapped = taken ? null : tapTile(game, draft, tile);
    return html`<${QuickKey} class="tile ${tile.side} ${taken ? "taken" : ""}" data-key=${`Shift+${tile.letter}`}
      aria-label=${`${tile.side} ${tile.letter}`} disabled=${!tapped} press=${() => tapped && change(tapped)}>
      <${Face} tile=${tile} />
    <//>`;
  });
  const empty = typing.guessed
    ? "The pad's bonus numbers are a guess. If a tile shows another, tap that number above the word."
    : "Orange tiles appear here";
  return html`<div class="${rackOf(tiles.length)} table-row" role="group" aria-label="Tiles on the table">
    ${tiles.length ? tiles : html`<span class="muted small">${empty}</span>`}
  </div>`;
}
