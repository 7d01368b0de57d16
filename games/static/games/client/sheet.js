// The score sheet, in a dialog.

/** @import { Sheet } from "./game.js" */

import { html, useEffect, useState } from "../../kerflip/vendor/preact.js";
import { Dialog } from "./asking.js";
import { BUSTS } from "./parts.js";
import { get, table } from "./table.js";

/** The server's sheet, or null until it has come. */
export function useSheet() {
  const [sheet, setSheet] = useState(/** @type {Sheet | null} */ (null));
  useEffect(() => {
    get("sheet").then(setSheet, () => {});
  }, [table.game?.version, table.connected]);
  return sheet;
}

/** @param {Sheet["rounds"][number]} round */
function line(round) {
  if (round.redrawn) return html`<tr><th>${round.round}</th><td colspan=${round.seats.length}>Drawn again</td></tr>`;
  const cells = round.seats.map((cell) => {
    return html`<td>${cell.word} <strong>${cell.bust ? BUSTS[cell.bust] : cell.points || ""}</strong></td>`;
  });
  return html`<tr><th>${round.round}</th>${cells}</tr>`;
}

/** @param {{ children?: unknown }} props what the server does not have yet */
export function ScoreSheet({ children }) {
  const sheet = useSheet();
  const sent =
    sheet &&
    html`<div class="card flush" tabindex="0"><table class="sheet small">
      <thead><tr><th>#</th>${table.game?.seats.map((seat) => html`<th>${seat.display_name}</th>`)}</tr></thead>
      <tbody>${sheet.rounds.map(line)}</tbody>
      <tfoot><tr><td />${sheet.seats.map((seat) => html`<td>${seat.points}</td>`)}</tr></tfoot>
    </table></div>`;
  return html`<${Dialog} title="Score sheet">
    ${sent ?? html`<p class="muted">Waiting for the server's sheet.</p>`}${children}
  <//>`;
}
