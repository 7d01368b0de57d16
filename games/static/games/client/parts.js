// What the score pad and the player's page both show of a game.

/** @import { BustCause, Game, Seat, Tile } from "./game.js" */

import { now } from "../../kerflip/clock.js";
import { html, useEffect, useState } from "../../kerflip/vendor/preact.js";
import { isHold } from "./cases.js";
import { distinctNames } from "./names.js";

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} place */
export const ordinal = (place) => ["1st", "2nd", "3rd", "4th"][place - 1];

/** @type {Record<BustCause, string>} */
export const BUSTS = {
  timeout: "out of time",
  pass: "passed",
  challenge: "lost a challenge",
  unhelped: "help refused",
  unmakeable: "not on the tiles",
  penalty: "penalty",
};

/**
 * @param {Game} game
 * @param {number} seat
 */
export const nameOf = (game, seat) => game.seats[seat - 1].display_name;

/**
 * @param {Game} game
 * @param {number} seat
 */
export const shortName = (game, seat) => distinctNames(game.seats.map((each) => each.display_name))[seat - 1];

/** @param {Game} game */
export const openCall = (game) => game.calls.find((call) => call.status === "open");

/** @param {Game} game */
export const holdOf = (game) => game.cases.find(isHold);

/** @param {number} at */
export function useSecondsUntil(at) {
  const left = () => Math.max(0, Math.ceil((at - now()) / 1000));
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(left()), 100);
    return () => clearInterval(timer);
  }, [at]);
  return left();
}

/** @param {{ at: number, seconds: number, label: string, over?: string }} props */
export function Countdown({ at, seconds, label, over = label }) {
  const left = useSecondsUntil(at);
  return html`<div class="countdown ${left <= 3 ? "urgent" : ""}" role="timer">
    <span>${left ? label : over}</span><strong>${left}</strong>
    <progress max=${seconds} value=${left} aria-hidden="true" />
  </div>`;
}

export const Bolt = () => html`<span class="bolt" role="img" aria-label="lightning" />`;

/** @param {{ tile: { letter: string, bonus: number, side?: string } }} props */
export const Face = ({ tile }) => [
  tile.letter === "*" ? html`<${Bolt} />` : tile.letter,
  tile.bonus > 0 && html`<sub>${tile.bonus}</sub>`,
  tile.side === "orange" && html`<span class="unseen"> orange</span>`,
];

/** @param {{ board: Tile[], used?: (number | null)[] | null, size?: string, label?: string }} props */
export const Tiles = ({
  board,
  used,
  size = "",
  label = "Tiles",
}) => html`<ul class="tiles ${size}" aria-label=${label}>
  ${board.map((tile, at) => {
    return html`<li class="tile ${tile.side} ${used?.includes(at) ? "used" : ""}"><${Face} tile=${tile} /></li>`;
  })}
</ul>`;

/** @param {{ seat: Seat }} props */
function Sum({ seat }) {
  if (seat.forfeited) return `${seat.points} points, and left`;
  const cards = seat.values?.map((value) => html` + <span class="playing-card">${value}</span>`);
  return html`${seat.points} points${cards}${seat.lightning && html` + <${Bolt} /> lightning`}`;
}

/** @param {{ seats: Seat[], explained?: boolean }} props */
export function Places({ seats, explained = true }) {
  const ranked = [...seats].sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || (b.total ?? 0) - (a.total ?? 0));
  const line = (/** @type {Seat} */ seat) => html`<li class=${seat.place === 1 ? "winner" : ""}>
    ${seat.place && html`<span class="place">${ordinal(seat.place)}</span>`}
    <span class="sum">
      <strong>${seat.display_name}</strong>${explained && html`<span class="small"><${Sum} seat=${seat} /></span>`}
    </span>
    <strong class="total">${seat.total}</strong>
  </li>`;
  return html`<ol class="plain places" aria-label="Totals">${ranked.map(line)}</ol>`;
}

/** @param {{ game: Game }} props */
export function Voided({ game }) {
  const paper = game.notice?.paper;
  if (!paper) return html`<div class="empty"><h2>This game is void</h2><p>It has no result.</p></div>`;
  return html`<section class="card stack">
    <h2>This result was entered from paper</h2>
    <${Places} seats=${game.seats.map((seat, at) => ({ ...seat, ...paper[at] }))} explained=${false} />
  </section>`;
}
