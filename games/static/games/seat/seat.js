// A player's page in an online game. It holds no rules: the server says what may be done, and what each word scores.

import { html, render } from "../../kerflip/vendor/preact.js";
import { Ask, Menu, Text, show } from "../client/asking.js";
import { Act, Bolt, Calls, Countdown, Places, Screen, Sheet, Tiles, counted, openCall, ordinal } from "../client/parts.js";
import { connect, may, nameOf, send, table, update } from "../client/table.js";
import { Speller } from "./speller.js";

const CLOCKS = { drop: "The tiles drop in", timer: "Time to call", challenge: "Time to challenge", case: "Waiting for a ruling", appeal: "Last chance to appeal" };

const Key = ({ name }) => html`<kbd class="wide-only" aria-hidden="true">${name}</kbd>`;
const names = (seats) => seats.filter((seat) => !seat.forfeited).map((seat) => seat.name).join(", ");

const explain = (call) => call.working && html`<span class="duty plain">
  ${call.working}${call.cards > 0 && ` · draws ${counted(call.cards, "card")}`}
  ${table.game.lightning_taken_by === call.seat && html` · takes <${Bolt} />`}
</span>`;

const plea = (title, name) => () => html`<${Ask} title=${title} onSend=${(form) => send(name, { note: form.get("note") })}>
  <${Text} name="note" label="Note (optional)" hint="Kept in the log for good" />
<//>`;
const Appeal = plea("Appeal", "appeals"), Summon = plea("Call the referee", "summonses");
const Leave = () => html`<${Ask} title="Leave the game" onSend=${() => send("forfeits")}><p>You keep your points, and place below everyone who stays.</p><//>`;
const More = () => html`<${Menu} items=${[["Score sheet", show(Sheet)], ["Leave the game", show(Leave), may("forfeits")]]} />`;

function Move() {
  const { phase, seats, calls, cases } = table.game, call = openCall();
  const hold = cases.find((each) => each.kind !== "summons");
  if (hold) return html`<p class="held" role="status"><strong>${nameOf(hold.seats[0])} ${hold.kind === "appeal" ? "appeals" : `challenges ${call.word}`}</strong></p>`;
  if (may("draws")) return html`<${Act} class="primary big" data-key="D" onClick=${() => send("draws")}>Draw your tiles <${Key} name="D" /><//>`;
  if (may("timers")) return html`<${Act} class="primary big" data-key="T" onClick=${() => send("timers")}>Start the timer <${Key} name="T" /><//>`;
  if (may("acceptances")) {
    return html`<p class="centre">${nameOf(call.seat)} called <strong>${call.word}</strong>. Is it a word? Whoever is wrong busts.</p><div class="two">
      <${Act} class="primary big" data-key="A" onClick=${() => send("acceptances", { target: call.seat })}>Accept <${Key} name="A" /><//>
      <${Act} class="danger big" data-key="C" onClick=${() => send("challenges", { target: call.seat })}>Challenge <${Key} name="C" /><//>
    </div>`;
  }
  const late = names(seats.filter((seat) => ({
    drawing: !seat.drawn,
    calling: !seat.bust && !calls.some((each) => each.seat === seat.seat),
    scoring: seat.seat !== call?.seat && !call?.accepted_by.includes(seat.seat),
  })[phase]));
  return late && !may("calls") && html`<p class="centre muted" role="status">Waiting for ${late}</p>`;
}

function Stage() {
  const { id, phase, board, round, deadline, seats, draw_size: due } = table.game, me = seats[table.seat - 1];
  if (phase === "void") return null;
  if (phase === "finished") {
    const shared = seats.filter((seat) => seat.place === me.place).length > 1;
    return html`<section class="card stack reveal"><h2>${me.place === 1 && !shared ? "You win!" : `You are ${shared ? "joint " : ""}${ordinal(me.place)}`}</h2><${Places} /></section>`;
  }
  const hidden = phase === "drawing" && (me.drawn || !board.length);
  return html`
    <div class="clock-slot">${CLOCKS[deadline?.kind] && html`<${Countdown} at=${Date.parse(deadline.at)} seconds=${deadline.seconds} label=${CLOCKS[deadline.kind]} />`}</div>
    ${may("calls") ? html`<${Speller} key=${`${id} ${round}`} />`
      : hidden ? html`<div class="tiles board" role="img" aria-label="The tiles have not dropped">${Array.from({ length: due }, () => html`<span class="tile unturned" />`)}</div>`
      : html`<${Tiles} board=${board} used=${openCall()?.positions} size="board" />`}
    <${Move} />
    ${!hidden && html`<${Calls} explain=${explain} />`}
    ${may("appeals") && html`<${Act} onClick=${show(Appeal)}>Appeal against your bust<//>`}`;
}

const footer = () => html`<${Act} disabled=${!may("summonses")} onClick=${show(Summon)}>Call referee<//><button type="button" onClick=${show(More)}>More</button>`;

// The last letters of a word that was typed too late must not press a key.
let typedAt = 0;
addEventListener("keydown", (event) => {
  const typing = event.target.matches("input") || performance.now() - typedAt < 400;
  if (typing) typedAt = performance.now();
  if (typing || event.repeat || event.ctrlKey || event.metaKey || table.dialog) return;
  const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key.toUpperCase());
  if (button) {
    event.preventDefault();
    button.click();
  }
});

const app = document.getElementById("app");
connect({
  onChange: () => render(html`<${Screen} footer=${footer}>${() => html`<${Stage} />`}<//>`, app),
  onAnswer: (sent, answer) => answer.ok && update({ dialog: null }),
});
