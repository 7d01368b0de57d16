// The order in which players called, with a button to move each one earlier.

/** @import { Game } from "../client/game.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { nameOf } from "../client/parts.js";

/** @param {{ game: Game, order: number[], onChange: (order: number[]) => void }} props */
export function Order({ game, order, onChange }) {
  return order.map((seat, at) => {
    const raise = () => onChange([...order.slice(0, at - 1), seat, order[at - 1], ...order.slice(at + 1)]);
    const name = nameOf(game, seat);
    return html`<div class="ranked">
      <strong>${at + 1}. ${name}</strong>
      ${at > 0 && html`<button type="button" class="small" aria-label="${name} earlier" onClick=${raise}>↑ Earlier</button>`}
    </div>`;
  });
}
