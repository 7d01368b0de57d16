// Contesting a decision or the result, which can be done even after the finish.

/** @import { Game } from "./game.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Ask, Players, Text } from "./asking.js";
import { useDecisions } from "./decisions.js";
import { send } from "./sender.js";
import { table } from "./table.js";

export function Protest() {
  const game = /** @type {Game} */ (table.game);
  const rulings = useDecisions().filter((each) => each.can_be_protested);
  const protest = (/** @type {FormData} */ form) => {
    const number = (/** @type {string} */ name) => Number(form.get(name)) || undefined;
    send("protests", { seat: number("seat"), against: number("against"), note: form.get("note") });
  };
  const seats = game.seats.map(({ seat }) => seat);
  return html`<${Ask} title="Protest" onSend=${protest}>
    ${!table.seat && html`<${Players} game=${game} label="Who protests?" seats=${seats} />`}
    <label>Against <select name="against">
      <option value="">The result</option>
      ${rulings.map((ruling) => html`<option value=${ruling.case ?? ruling.seq}>${ruling.sentence}</option>`)}
    </select></label>
    <${Text} name="note" hint="The club's staff can read it" label="Why?" required />
  <//>`;
}
