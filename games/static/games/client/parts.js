// What the score pad and the player's page both show.

import { minutes, now } from "../../kerflip/clock.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../kerflip/vendor/preact.js";
import { get, nameOf, table, update } from "./table.js";

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const ordinal = (place) => ["1st", "2nd", "3rd", "4th"][place - 1];
export const BUSTS = {
  timeout: "out of time", pass: "passed", challenge: "lost a challenge",
  unhelped: "help refused", unmakeable: "not on the tiles", penalty: "penalty",
};

export function useSecondsUntil(at) {
  const left = () => Math.max(0, Math.ceil((at - now()) / 1000));
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw(left()), 100);
    return () => clearInterval(timer);
  }, [at]);
  return left();
}

export function Countdown({ at, seconds, label, over = label }) {
  const left = useSecondsUntil(at);
  return html`<div class="countdown ${left <= 3 ? "urgent" : ""}" role="timer">
    <span>${left ? label : over}</span><strong>${left}</strong><progress max=${seconds} value=${left} aria-hidden="true" />
  </div>`;
}

export const Bolt = () => html`<span class="bolt" role="img" aria-label="lightning" />`;

export const Face = ({ tile }) => html`${tile.letter === "*" ? html`<${Bolt} />` : tile.letter}${tile.bonus > 0 && html`<sub>${tile.bonus}</sub>`}${tile.side === "orange" && html`<span class="unseen"> orange</span>`}`;

export const Tiles = ({ board, used = [], size = "", label = "Tiles" }) => html`<ul class="tiles ${size}" aria-label=${label}>
  ${board.map((tile, at) => html`<li class="tile ${tile.side} ${used.includes(at) ? "used" : ""}"><${Face} tile=${tile} /></li>`)}
</ul>`;

export const openCall = () => table.game.calls.find((call) => call.status === "open");

export const Seats = () => html`<ul class="plain seats" aria-label="Scores">
  ${table.game.seats.map((seat) => html`<li class="seat ${seat.seat === table.seat ? "me" : ""}">
    <span class="name ${seat.forfeited ? "struck" : ""}">${seat.name}</span>
    <strong>${seat.total ?? seat.points}</strong>
    <span class="small muted">${counted(seat.cards, "card")} ${seat.lightning && html`<${Bolt} />`}</span>
  </li>`)}
</ul>`;

export function Calls({ explain = () => null }) {
  const { calls, seats } = table.game;
  const silent = seats.filter((seat) => seat.bust && !calls.some((call) => call.seat === seat.seat));
  const outcome = (call) => ({ scored: `+${call.points}`, bust: BUSTS[seats[call.seat - 1].bust], open: call.points ?? "?" })[call.status];
  return calls.length + silent.length > 0 && html`<ol class="plain calls" aria-label="Calls">
    ${calls.map((call) => html`<li class=${call.status}>
      <span class="word">${call.word}</span><span class="caller">${nameOf(call.seat)}</span><span class="number">${outcome(call)}</span>${explain(call)}
    </li>`)}
    ${silent.map((seat) => html`<li class="bust"><span class="caller">${seat.name}</span><span class="number">bust: ${BUSTS[seat.bust]}</span></li>`)}
  </ol>`;
}

export const Places = ({ total = (seat) => seat.total }) => html`<ol class="plain places" aria-label="Totals">
  ${[...table.game.seats].sort((a, b) => a.place - b.place).map((seat) => html`<li class=${seat.place === 1 ? "winner" : ""}>
    ${seat.place && html`<span class="place">${ordinal(seat.place)}</span>`}
    <span class="sum"><strong>${seat.name}</strong><span class="small">
      ${seat.points} points${seat.forfeited ? ", and left" : html`${seat.values?.map((value) => html` + <span class="playing-card">${value}</span>`)} ${seat.lightning && html`+ <${Bolt} /> lightning`}`}
    </span></span>
    <strong class="total">${total(seat)}</strong>
  </li>`)}
</ol>`;

export function Dialog({ title, children }) {
  const box = useRef();
  useLayoutEffect(() => box.current.showModal(), []);
  const close = () => update({ dialog: null });
  return html`<dialog ref=${box} onClose=${close} aria-label=${title}><div class="stack">
    <div class="row spread"><h2>${title}</h2><button type="button" class="small" onClick=${close}>Close</button></div>
    ${children}
  </div></dialog>`;
}

export function Sheet() {
  const [sheet, setSheet] = useState();
  useEffect(() => { get("sheet").then(setSheet, () => {}); }, [table.game.version]);
  return html`<${Dialog} title="Score sheet">${sheet?.rounds && html`<div class="card flush" tabindex="0"><table class="sheet small">
    <thead><tr><th>#</th>${sheet.seats.map((seat) => html`<th>${seat.name}</th>`)}</tr></thead>
    <tbody>${sheet.rounds.map((round) => html`<tr><th>${round.round}</th>
      ${round.seats.map((cell) => html`<td>${cell.word} <strong>${round.redrawn ? "" : cell.bust ? "bust" : cell.points || ""}</strong></td>`)}
    </tr>`)}</tbody>
    <tfoot><tr><td />${sheet.seats.map((seat) => html`<td>${seat.points}</td>`)}</tr></tfoot>
  </table></div>`}<//>`;
}

const RoundClock = ({ at }) => html`<span class="badge">${minutes(useSecondsUntil(at))} left</span>`;

function Notices() {
  const { notice, paused, time_called: timeCalled, phase, cases } = table.game;
  return html`
    ${notice?.message && html`<p class="notice warn" role="status">${notice.message}</p>`}
    ${table.rewound === table.game.version && html`<p class="notice" role="status">The referee has taken the game back to here. Anything typed for a later round is kept.</p>`}
    ${paused && html`<p class="notice" role="status">The referee has paused the game.</p>`}
    ${timeCalled && ["calling", "scoring"].includes(phase) && html`<p class="notice warn" role="status">Time is called. Finish these tiles, and the game ends.</p>`}
    ${cases.some((each) => each.kind === "summons") && html`<p class="notice" role="status">The referee has been called. Play can go on.</p>`}
    ${phase === "void" && html`<div class="empty"><h2>This game is void</h2><p>It has no result.</p></div>`}`;
}

// The frame round either page. `children` is a function, since it needs a game.
export function Screen({ children, footer }) {
  const { game, connected, late, shut, idle, refusal, kept } = table;
  const offline = !shut && (!connected || late);
  const Open = table.dialog;
  return html`
    <header class="topbar client-bar">
      <h1>${game?.label ?? "KerFlip Referee"}</h1>
      ${game && html`<span class="row small">
        <span>${game.round ? `Round ${game.round} · pouch` : "Pouch"} ${game.pouch}</span>
        ${game.notice?.ends_at && html`<${RoundClock} at=${Date.parse(game.notice.ends_at)} />`}
        ${game.notice?.seconds_left != null && html`<span class="badge">Stopped at ${minutes(game.notice.seconds_left)}</span>`}
      </span>`}
    </header>
    <main class="stack client">
      ${shut ? html`<div class="empty"><h2>No game here</h2><p>${shut}</p></div>`
        : game ? html`<${Seats} /><${Notices} />${children()}`
        : html`<div class="empty"><h2>${idle ? "No game yet" : "Connecting"}</h2>${idle && html`<p>The round has not been released, or you are sitting it out. Keep this page open: your next game will appear by itself.</p>`}</div>`}
    </main>
    <footer class="client-foot">
      ${offline && html`<p class="connection" role="alert">No connection. ${kept.request ? "What you entered is kept, and will be sent when it is back." : "Anything you type is kept."}</p>`}
      ${refusal && !Open && html`<p class="notice bad row spread" role="alert"><span class="grow">${refusal}</span><button class="small" onClick=${() => update({ refusal: null })}>OK</button></p>`}
      ${game && !shut && html`<div class="bar">${footer()}</div>`}
    </footer>
    ${game && Open && html`<${Open} />`}`;
}

// A button that sends something, and so waits its turn.
export const Act = ({ children, disabled, ...rest }) => html`<button type="button" disabled=${disabled || Boolean(table.kept.request)} ...${rest}>${children}</button>`;
