// Typing the cards, and showing everyone the totals before the result is confirmed.

import { html } from "../../kerflip/vendor/preact.js";
import { Act, Places, counted } from "../client/parts.js";
import { keep, may, send, table, update } from "../client/table.js";

export function Revealing() {
  const { id, seats, paused } = table.game;
  const holders = seats.filter((seat) => seat.cards > 0 && !seat.forfeited);
  const typed = table.kept.cards?.id === id ? table.kept.cards : { id };
  const text = (seat) => typed[seat.seat] ?? seat.values?.join(" ") ?? "";
  const values = (seat) => text(seat).match(/[^\s,.+]+/g)?.map(Number) ?? [];
  const changed = holders.filter((seat) => String(values(seat)) !== String(seat.values));
  const type = (seat, value) => { table.refusal = null; keep({ cards: { ...typed, [seat.seat]: value } }); };
  const submit = (event) => {
    event.preventDefault();
    const wrong = changed.find((seat) => !values(seat).every(Number.isInteger));
    if (wrong) return update({ refusal: `Type the cards of ${wrong.name} as numbers, such as 10 5 0.` });
    if (changed.length) send("batches", { commands: changed.map((seat) => ({ name: "cards", body: { seat: seat.seat, values: values(seat) } })) });
  };
  return html`<form class="card stack" onSubmit=${submit}>
    <h2>The game is over${holders.length > 0 && ": turn the cards up"}</h2>
    ${holders.map((seat) => html`<label>${seat.name}: ${counted(seat.cards, "card")}
      <input inputmode="decimal" autocomplete="off" placeholder="Such as 10, 5" value=${text(seat)} onInput=${(event) => type(seat, event.target.value)} />
    </label>`)}
    ${changed.length > 0 ? html`<${Act} type="submit" class="primary big" disabled=${paused}>Show the totals<//>` : html`
      <${Places} total=${(seat) => seat.provisional} />
      <p class="muted small">Show these to everyone. Afterwards, only a referee can change them.</p>
      <${Act} class="primary big" disabled=${!may("confirmations")} onClick=${() => send("confirmations", {}, { exact: true })}>Everyone agrees: confirm<//>`}
  </form>`;
}

export const Finished = () => html`<section class="card stack"><h2>Final places</h2><${Places} /></section>`;
