// Scoring the words one by one, the cases that hold the table, and clearing up.

import { html, useState } from "../../kerflip/vendor/preact.js";
import { show } from "../client/asking.js";
import { Act, Bolt, Calls, Tiles, counted, openCall } from "../client/parts.js";
import { may, nameOf, send, table } from "../client/table.js";
import { Appeal, FixTiles, FixWord, Help, Order } from "./dialogs.js";
import { draft } from "./draft.js";

const duties = (call) => call.status === "scored" && html`
  ${call.cards > 0 && html`<span class="duty">Draws ${counted(call.cards, "card")}, face down</span>`}
  ${table.game.lightning_taken_by === call.seat && html`<span class="duty">Takes the lightning tile <${Bolt} /></span>`}`;

function OpenWord({ call }) {
  const rest = table.game.calls.filter((each) => ["open", "waiting"].includes(each.status));
  const scoreAll = () => send("batches", { commands: rest.map(({ seat }) => ({ name: "scores", body: { seat } })) });
  if (call.points === null) {
    return html`<p class="notice warn">The tiles cannot make ${call.word}. Is it a typing slip?</p>
      <div class="two">
        <${Act} onClick=${show(FixWord)}>Fix a word<//><${Act} onClick=${show(FixTiles)}>Fix the tiles<//>
        <${Act} onClick=${show(Help)}>Ask for help<//>
        <${Act} class="danger" onClick=${() => send("busts", { seat: call.seat, cause: "unmakeable" })}>${nameOf(call.seat)} busts<//>
      </div>`;
  }
  return html`<${Act} class="primary big" onClick=${() => send("scores", { seat: call.seat })}>Score ${call.word}: ${call.points}<//>
    <div class="two">${table.game.variants.challenges?.map((seat) => html`<${Act} class="danger" onClick=${() => send("challenges", { seat, target: call.seat })}>${nameOf(seat)} challenges<//>`)}</div>
    ${rest.length > 1 && html`<${Act} onClick=${scoreAll}>No challenges: score all ${rest.length}<//>`}`;
}

function Tie({ tie }) {
  const [by, setBy] = useState("players"), [order, setOrder] = useState(tie.seats);
  const settle = (choice, label) => html`<${Act} disabled=${!may("settlements")} onClick=${() => send("settlements", { case: tie.id, choice, by })}>${label}<//>`;
  const others = table.game.seats.some((seat) => !seat.forfeited && !tie.seats.includes(seat.seat));
  return html`<section class="card stack tight">
    <h2>A tie</h2>
    <p class="muted small">The referee can see it. If the table settles it first, record who began speaking first.</p>
    <${Order} order=${order} onChange=${setOrder} />
    ${others && html`<label>Settled by <select value=${by} onChange=${(event) => setBy(event.target.value)}><option value="players">The tied players</option><option value="opponents">Their opponents</option></select></label>`}
    ${settle(order.join(), "Record this order")}
    ${tie.options.includes("redraw") && settle("redraw", "Draw again")}
  </section>`;
}

export const Holds = () => table.game.cases.map((each) => {
  if (each.kind === "tie") return html`<${Tie} key=${each.seats.join()} tie=${each} />`;
  const what = each.kind === "challenge" ? `challenges ${openCall()?.word}` : "appeals";
  return each.kind !== "summons" && html`<p class="held" role="status"><strong>${nameOf(each.seats[0])} ${what}</strong> Waiting for the referee…</p>`;
});

export const Appeals = () => may("appeals") && html`<${Act} class="small" onClick=${show(Appeal)}>Appeal against a bust<//>`;

export function Scoring() {
  const call = openCall(), free = may("helps");
  return html`<${Tiles} board=${table.game.board} used=${call?.positions} size="board" />
    ${call && free && html`<${OpenWord} call=${call} />`}
    <${Holds} />
    <${Calls} explain=${duties} />
    <${Appeals} />`;
}

export function LastRound() {
  const { board, recycled, swept, round } = table.game;
  if (!board.length) return round > 0 && !draft().tiles && !draft().entries.length && html`<p class="notice">Put all the tiles back in the pouch, and draw again.</p>`;
  const heap = (label, positions) => positions.length > 0 && html`<div class="heap">
    <span class="small muted">${label}</span><${Tiles} label=${label} size="small" board=${positions.map((at) => board[at])} />
  </div>`;
  return html`<section class="card stack tight" aria-label="Last round">
    <h2>Round ${round}</h2>
    <${Calls} explain=${duties} />
    ${heap("Recycle into the pouch", recycled)}${heap("Sweep out of the game", swept)}
    <${Appeals} />
  </section>`;
}
