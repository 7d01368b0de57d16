// The scores and the round's calls, on a player's page.

/** @import { Call, Game, Seat } from "../client/game.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Bolt, BUSTS, counted, nameOf } from "../client/parts.js";
import { table } from "../client/table.js";

/** @param {{ game: Game }} props */
export function Seats({ game }) {
  const score = (/** @type {Seat} */ seat) => html`<li class="seat ${seat.seat === table.seat ? "me" : ""}">
    <span class="name ${seat.forfeited ? "struck" : ""}">${nameOf(game, seat.seat)}</span>
    <strong>${seat.total ?? seat.points}</strong>
    <span class="small muted">${counted(seat.cards, "card")} ${seat.lightning && html`<${Bolt} />`}</span>
  </li>`;
  return game.phase !== "void" && html`<ul class="plain seats" aria-label="Scores">${game.seats.map(score)}</ul>`;
}

/**
 * @param {Call} call
 * @param {Seat} seat
 */
function outcome(call, seat) {
  if (seat.bust) return BUSTS[seat.bust];
  return call.status === "scored" ? `+${call.points}` : call.points;
}

/** @param {{ game: Game }} props */
export function Calls({ game }) {
  const called = game.calls.map((call) => {
    const working = html`<span class="working">
      ${call.working}${call.cards > 0 && ` · draws ${counted(call.cards, "card")}`}
      ${game.lightning_taken_by === call.seat && html` · takes <${Bolt} />`}
    </span>`;
    return html`<li class=${call.status}>
      <span class="word">${call.word}</span><span class="caller">${nameOf(game, call.seat)}</span>
      <span class="number">${outcome(call, game.seats[call.seat - 1])}</span>${call.working && working}
    </li>`;
  });
  const silent = game.seats.flatMap(({ seat, bust }) => {
    if (!bust || game.calls.some((call) => call.seat === seat)) return [];
    return html`<li class="bust">
      <span class="caller">${nameOf(game, seat)}</span><span class="number">bust: ${BUSTS[bust]}</span>
    </li>`;
  });
  return called.length + silent.length > 0 && html`<ol class="plain calls" aria-label="Calls">${called}${silent}</ol>`;
}
