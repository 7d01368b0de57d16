// The commands that a table needs less often.

import { html, useState } from "../../kerflip/vendor/preact.js";
import { Ask, LETTERS, Menu, Players, Text, show } from "../client/asking.js";
import { Sheet, openCall } from "../client/parts.js";
import { keep, may, nameOf, send, table, update } from "../client/table.js";

const seatsFor = (variant) => table.game.variants[variant] ?? [];
const seatIn = (form) => Number(form.get("seat"));
const Why = ({ name = "reason", label = "Reason", required }) => html`<${Text} name=${name} label=${label} required=${required} hint="Kept in the log for good" />`;

// `fix` words the correction, for the referee, in case it lies past a ruling.
const correct = (body, fix) => send("corrections", body, { exact: true, fix });

export function FixWord() {
  const { calls } = table.game;
  const [seat, setSeat] = useState((openCall() ?? calls[0])?.seat);
  const onSend = (form) => correct({ seat, word: form.get("word") }, `The word of ${nameOf(seat)} should be ${form.get("word").toUpperCase()}`);
  return html`<${Ask} title="Fix a word" action="Fix it" onSend=${onSend}>
    <label>Whose <select value=${seat} onChange=${(event) => setSeat(Number(event.target.value))}>${calls.map((call) => html`<option value=${call.seat}>${nameOf(call.seat)}: ${call.word}</option>`)}</select></label>
    <${Text} key=${seat} name="word" label="The word that was called" required ...${LETTERS} defaultValue=${calls.find((call) => call.seat === seat)?.word} />
  <//>`;
}

export function FixTiles() {
  const tiles = table.game.board.map((tile) => tile.letter + (tile.bonus || "")).join("");
  return html`<${Ask} title="Fix the tiles" action="Fix them" onSend=${(form) => correct({ tiles: form.get("tiles") }, `The tiles should be ${form.get("tiles").toUpperCase()}`)}>
    <${Text} name="tiles" label="The tiles that dropped" hint="A bonus number follows its letter; * is lightning" required ...${LETTERS} defaultValue=${tiles} />
  <//>`;
}

export function Order({ order, onChange }) {
  const raise = (at) => onChange([...order.slice(0, at - 1), order[at], order[at - 1], ...order.slice(at + 1)]);
  return order.map((seat, at) => html`<div class="row"><strong class="grow">${at + 1}. ${nameOf(seat)}</strong>
    ${at > 0 && html`<button type="button" class="small" aria-label="${nameOf(seat)} earlier" onClick=${() => raise(at)}>↑ Earlier</button>`}</div>`);
}

function FixOrder() {
  const [order, setOrder] = useState(table.game.calls.map((call) => call.seat));
  return html`<${Ask} title="Fix the order" action="Fix it" onSend=${() => correct({ order }, `The order should be ${order.map(nameOf).join(", ")}`)}>
    <${Order} order=${order} onChange=${setOrder} />
  <//>`;
}

export function Help() {
  const call = openCall();
  const opponents = table.game.seats.filter((seat) => !seat.forfeited && seat.seat !== call?.seat).map((seat) => seat.seat);
  const onSend = (form) => send("helps", { seat: call.seat, word: form.get("word"), refused_by: form.getAll("refused").map(Number) });
  return call && html`<${Ask} title="Help ${nameOf(call.seat)}" action="Record it" onSend=${onSend}>
    <${Text} name="word" label="The word that was spoken" required ...${LETTERS} defaultValue=${call.word} />
    <${Players} label="Who refuses? If anyone does, it is a bust." name="refused" type="checkbox" seats=${opponents} />
  <//>`;
}

const RaiseTie = () => html`<${Ask} title="Raise a tie" onSend=${(form) => send("ties", { seats: form.getAll("seats").map(Number) })}>
  <${Players} label="Who called together?" name="seats" type="checkbox" seats=${seatsFor("ties")} />
<//>`;

const plea = (title, name, label) => () => html`<${Ask} title=${title} onSend=${(form) => send(name, { seat: seatIn(form), note: form.get("note") })}>
  <${Players} label=${label} seats=${seatsFor(name)} /><${Why} name="note" label="Note (optional)" />
<//>`;
export const Appeal = plea("Appeal", "appeals", "Who appeals?");
export const Summon = plea("Call the referee", "summonses", "Who asks?");

const Forfeit = () => html`<${Ask} title="Forfeit" onSend=${(form) => send("forfeits", { seat: seatIn(form), reason: form.get("reason") })}>
  <${Players} label="Who is leaving?" seats=${seatsFor("forfeits")} /><${Why} required />
<//>`;

const End = () => html`<${Ask} title="End the game early" onSend=${(form) => send("endings", { reason: form.get("reason") })}><${Why} required /><//>`;

export function More() {
  const { board, calls, phase } = table.game, live = !["finished", "void"].includes(phase);
  const newKeeper = () => { keep({ keeper: null }); update({ dialog: null }); };
  return html`<${Menu} items=${[
    ["Fix a word", show(FixWord), live && calls.length > 0],
    ["Fix the tiles", show(FixTiles), live && board.length > 0],
    ["Fix the order of calls", show(FixOrder), live && calls.length > 1],
    ["Raise a tie", show(RaiseTie), may("ties")],
    ["Help with a word", show(Help), may("helps")],
    ["Appeal against a bust", show(Appeal), may("appeals")],
    ["A player leaves", show(Forfeit), may("forfeits")],
    ["End the game early", show(End), may("endings")],
    ["Score sheet", show(Sheet)],
    [`Hand over from ${table.kept.keeper}`, newKeeper],
  ]} />`;
}
