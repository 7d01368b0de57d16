// The score pad. It holds no rules: the server says what may be done, and what each word scores.

import { html, render } from "../../kerflip/vendor/preact.js";
import { Text, show } from "../client/asking.js";
import { Act, Screen } from "../client/parts.js";
import { connect, keep, may, nameOf, send, table, update } from "../client/table.js";
import { Calling } from "./calling.js";
import { More, Summon } from "./dialogs.js";
import { change, draft, forget, remove } from "./draft.js";
import { Finished, Revealing } from "./ending.js";
import { Holds, LastRound, Scoring } from "./scoring.js";

function Keeper() {
  const choose = (name) => name.trim() && keep({ keeper: name.trim(), keeping: table.game.id });
  return html`<form class="card stack" onSubmit=${(event) => { event.preventDefault(); choose(event.target.keeper.value); }}>
    <h2>Who is keeping score?</h2>
    <div class="two">${table.game.seats.map(({ name }) => html`<button type="button" class="big" onClick=${() => choose(name)}>${name}</button>`)}</div>
    <${Text} name="keeper" label="Or someone else" hint="The name goes into the audit trail" maxlength="80" required />
    <button>Keep score</button>
  </form>`;
}

// Time was called between rounds, as far as the server knows. The table may have had tiles down.
function TimeCalled() {
  const { tiles, entries, late } = draft();
  return (late ?? Boolean(tiles || entries.length))
    ? html`<p class="notice warn" role="status">Time is called. Finish these tiles, and the game ends.</p><${Calling} />
      <button type="button" class="small" onClick=${() => change({ late: false })}>No tiles were in play: go to the cards</button>`
    : html`<p class="notice warn" role="status">Time is called.</p>
      <button type="button" onClick=${() => change({ late: true })}>Tiles were in play: finish them first</button><${Revealing} />`;
}

function Stage() {
  const { id, phase } = table.game;
  if (phase === "finished") return html`<${Finished} />`;
  if (phase === "void") return null;
  if (!table.kept.keeper || table.kept.keeping !== id) return html`<${Keeper} />`;
  if (phase === "scoring") return html`<${Scoring} />`;
  if (phase === "revealing") return may("draws") ? html`<${TimeCalled} />` : html`<${Holds} /><${Revealing} /><${LastRound} />`;
  if (phase === "calling") return html`<${Calling} /><${Holds} />`;
  return table.game.cases.some((each) => each.kind === "appeal") ? html`<${Holds} /><${LastRound} />` : html`<${Calling} /><${LastRound} />`;
}

function footer() {
  const taps = may("draws") || may("calls") ? draft().entries.length : 0;
  const undo = () => (taps ? remove(taps - 1) : send("rewinds", {}, { exact: true }));
  return html`<${Act} disabled=${!taps && !may("rewinds")} onClick=${undo}>Undo<//>
    <${Act} disabled=${!may("summonses")} onClick=${show(Summon)}>Call referee<//>
    <button type="button" onClick=${show(More)}>More</button>`;
}

function onAnswer(sent, answer) {
  if (answer.ok && sent.draft) forget(sent.draft);
  if (answer.ok) return update({ dialog: null });
  const seat = sent.draft && table.game && sent.body.commands[answer.index]?.body?.seat;
  if (seat) update({ refusal: `Check the call of ${nameOf(seat)}. ${answer.detail}` });
  if (sent.fix && answer.code === "referee_only") {
    const called = may("summonses");
    if (called) send("summonses", { seat: table.game.variants.summonses[0], note: `A fix past a ruling. ${sent.fix}.` });
    update({ dialog: null, refusal: `Only a referee can make that fix${called ? ", so the referee has been called" : ". Tell them when they come"}.` });
  }
}

const app = document.getElementById("app");
connect({ onChange: () => render(html`<${Screen} footer=${footer}>${() => html`<${Stage} />`}<//>`, app), onAnswer });
