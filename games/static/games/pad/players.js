// One row for each player: who called when, the word and what it earns, and the score. The rows never change places.

/** @import { Game, Seat } from "../client/game.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Key } from "../client/frame.js";
import { Bolt, BUSTS, counted, shortName } from "../client/parts.js";

/** @param {{ game: Game, seat: Seat }} props */
export function Earnings({ game, seat }) {
  const call = game.calls.find((each) => each.seat === seat.seat);
  const scored = call?.status === "scored";
  const earned = [
    scored && html`<b>+${call.points}</b>`,
    scored && call.cards > 0 && html`<span class="duty">+${counted(call.cards, "card")}</span>`,
    game.lightning_taken_by === seat.seat && html`<span class="duty">+<${Bolt} /></span>`,
    seat.bust && html`<span class="busted">${BUSTS[seat.bust]}</span>`,
  ];
  return html`${call && html`<span class="word ${call.status}">${call.word}</span>`}<span class="earned">${earned}</span>`;
}

/**
 * @typedef {object} RowsProps
 * @property {Game} game
 * @property {number[]} [order] the seats, in the order that they called
 * @property {number} [inHand]
 * @property {number[]} [due] the seats that are still to be tapped
 * @property {number[]} [tappable]
 * @property {(seat: number) => void} [onTap]
 * @property {(seat: Seat) => unknown} [detail]
 * @property {(seat: Seat) => number} [score]
 */

/** @param {RowsProps} props */
export function PlayerRows({ game, order = [], inHand, due = [], tappable = [], onTap, detail, score }) {
  const row = (/** @type {Seat} */ seat) => {
    const number = seat.seat;
    const call = order.indexOf(number) + 1;
    const holds = html`${seat.cards > 0 && counted(seat.cards, "card")} ${seat.lightning && html`<${Bolt} />`}`;
    return html`<button type="button" class="player ${due.includes(number) ? "due" : ""}" data-key=${number} title=${seat.display_name}
      aria-current=${number === inHand} disabled=${!tappable.includes(number)} onClick=${() => onTap?.(number)}>
      <span class="order">${call ? html`<small>call</small> ${call}` : due.includes(number) && html`<${Key} name=${number} />`}</span>
      <span class="who">
        <span class="name ${seat.forfeited ? "struck" : ""}">${shortName(game, number)}</span>
        <span class="holds">${seat.forfeited ? "has left" : holds}</span>
      </span>
      <span class="detail">${detail ? detail(seat) : html`<${Earnings} game=${game} seat=${seat} />`}</span>
      <strong>${score ? score(seat) : seat.points}</strong>
    </button>`;
  };
  return html`<div class="players of-${game.seats.length}" role="group" aria-label="Players">${game.seats.map(row)}</div>`;
}
