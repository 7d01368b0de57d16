// The score sheet, in a dialog.

/** @import { Sheet } from "./game.js" */

import { html, useEffect, useState } from "../../kerflip/vendor/preact.js";
import { Dialog } from "./asking.js";
import { Bolt, BUSTS, counted } from "./parts.js";
import { get, table } from "./table.js";

/** The server's sheet, or null until it has come. */
export function useSheet() {
  const [sheet, setSheet] = useState(/** @type {Sheet | null} */ (null));
  useEffect(() => {
    get("sheet").then(setSheet, () => {});
  }, [table.game?.version, table.connected]);
  return sheet;
}

/** @param {Sheet["rounds"][number]["seats"][number] & { cards?: number, lightning?: boolean }} cell */
const cellOf = (cell) => html`<td>
  ${cell.word && html`<span class="word ${cell.bust ? "struck" : ""}">${cell.word}</span>`}
  ${cell.bust ? html`<span class="note busted">${BUSTS[cell.bust]}</span>` : html`<strong>${cell.points || ""}</strong>`}
  ${cell.cards ? html`${" "}<span class="note muted nowrap">+${counted(cell.cards, "card")}</span>` : ""}
  ${cell.lightning && html`${" "}<${Bolt} />`}
</td>`;

/** @param {Sheet["rounds"][number]} round */
function line(round) {
  const redrawn = html`<td colspan=${round.seats.length} class="muted">Drawn again</td>`;
  return html`<tr><th scope="row">Round ${round.round}</th>${round.redrawn ? redrawn : round.seats.map(cellOf)}</tr>`;
}

/** @param {{ children?: unknown }} props what the server does not have yet */
export function ScoreSheet({ children }) {
  const sheet = useSheet();
  const sent =
    sheet &&
    html`<div class="card flush" tabindex="0"><table class="sheet">
      <thead><tr><td />${table.game?.seats.map((seat) => html`<th scope="col">${seat.display_name}</th>`)}</tr></thead>
      <tbody>${sheet.rounds.map(line)}</tbody>
      <tfoot>
        <tr><th scope="row">Points</th>${sheet.seats.map((seat) => html`<td><strong>${seat.points}</strong></td>`)}</tr>
      </tfoot>
    </table></div>`;
  return html`<${Dialog} title="Score sheet">
    ${sent ?? html`<p class="muted">Waiting for the server's sheet.</p>`}${children}
  <//>`;
}
