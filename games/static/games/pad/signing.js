// A second player signs the result, as they would a slip, or objects to it.

/** @import { Command, Game, Seat } from "../client/game.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Ask, close, Menu, Players, show, Text } from "../client/asking.js";
import { Places } from "../client/parts.js";
import { seatsInPlay, stillPlaying } from "../client/progress.js";
import { journal } from "./journal.js";
import { placed } from "./preview.js";

/** @typedef {{ game: Game, onDone: (commands: Command[]) => void }} Props */

/** @param {Game} game */
export const needsSignature = (game) => game.rules.countersigned && stillPlaying(game).length > 1;

/** @param {Game} game */
export const isUnderProtest = (game) => game.cases.some(({ kind }) => kind === "protest");

/** @param {Props} props */
function Objecting({ game, onDone }) {
  const object = (/** @type {FormData} */ form) => {
    close();
    const protest = { seat: Number(form.get("seat")), note: String(form.get("note")).trim() };
    onDone([
      { name: "protests", body: protest },
      { name: "confirmations", body: {} },
    ]);
  };
  return html`<${Ask} title="Object to the result" action="Send it to the referee" onSend=${object}>
    <p class="muted">These totals are recorded under protest. Stay at the table until the referee has ruled.</p>
    <${Players} game=${game} label="Who objects?" seats=${seatsInPlay(game)} />
    <${Text} name="note" label="What is wrong?" required />
  <//>`;
}

/** @param {Props} props */
export function Signing({ game, onDone }) {
  const signature = (/** @type {Seat} */ seat) => ({
    label: `I am ${seat.display_name}, and this is right`,
    press: () => onDone([{ name: "confirmations", body: { witness: seat.seat } }]),
    offered: seat.player !== journal.keeper,
  });
  const objection = { label: "I object", press: show(() => html`<${Objecting} game=${game} onDone=${onDone} />`) };
  return html`<${Menu} title="A second player signs" items=${[...stillPlaying(game).map(signature), objection]}>
    <${Places} seats=${placed(game)} explained=${false} />
  <//>`;
}
