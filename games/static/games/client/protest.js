// Contesting a ruling or the result, which can be done even after the finish.

/** @import { Game, LogEvent } from "./game.js" */

import { html, useEffect, useState } from "../../kerflip/vendor/preact.js";
import { Ask, Players, Remark } from "./asking.js";
import { isRuling } from "./cases.js";
import { nameOf } from "./parts.js";
import { eventsAfter, send, table } from "./table.js";

/**
 * @param {Game} game
 * @param {LogEvent["data"]} ruling
 */
function describe(game, { kind, word, choice, seats = [] }) {
  const names = seats.map((seat) => nameOf(game, seat)).join(" and ");
  return kind === "challenge" ? `The ruling that ${word} is ${choice}` : `The ruling on the ${kind} of ${names}`;
}

export function Protest() {
  const game = /** @type {Game} */ (table.game);
  const [rulings, setRulings] = useState(/** @type {LogEvent[]} */ ([]));
  useEffect(() => {
    eventsAfter(0).then(
      (events) => setRulings(events.filter(isRuling)),
      () => {},
    );
  }, []);
  const protest = (/** @type {FormData} */ form) => {
    const number = (/** @type {string} */ name) => Number(form.get(name)) || undefined;
    send("protests", { seat: number("seat"), against: number("against"), remark: form.get("remark") });
  };
  const seats = game.seats.map(({ seat }) => seat);
  return html`<${Ask} title="Protest" onSend=${protest}>
    ${!table.seat && html`<${Players} game=${game} label="Who protests?" seats=${seats} />`}
    <label>Against <select name="against">
      <option value="">The result</option>
      ${rulings.map(({ data }) => html`<option value=${data.case}>${describe(game, data)}</option>`)}
    </select></label>
    <${Remark} label="Why?" required />
  <//>`;
}
