// What can happen to the word in hand besides scoring: a challenge, a tie, an early call, help, or no such tiles.

/** @import { Draft, Turn } from "./kept.js" */

import { html } from "../../kerflip/vendor/preact.js";
import { Ask, close, Menu, Players, show } from "../client/asking.js";
import { nameOf } from "../client/parts.js";
import { seatsInPlay } from "../client/progress.js";
import * as drafts from "./draft.js";
import { currentDraft, shown } from "./journal.js";
import { change } from "./typing.js";

/** @param {number} seat */
export function opponentsOf(seat) {
  return seatsInPlay(shown()).filter((other) => other !== seat);
}

/**
 * Play has stopped, so the pad asks for the tiles that it does not know yet.
 * @param {Draft} draft
 */
const askingForTiles = (draft) => (drafts.isDropped(shown()) ? draft : drafts.withHand(draft, "rest"));

export function challengeWordInHand() {
  const turn = /** @type {Turn} */ (drafts.turnInHand(currentDraft()));
  const by = (/** @type {number} */ seat) => ({
    label: `${nameOf(shown(), seat)} challenges`,
    press: () => change(askingForTiles({ ...currentDraft(), challenge: { seat, target: turn.seat } })),
  });
  const items = opponentsOf(turn.seat).map(by);
  show(() => html`<${Menu} title="Who challenges ${drafts.wordOf(turn)}?" items=${items} />`)();
}

/** @param {{ seat: number, onAnswer: (refusedBy: number[]) => void }} props */
export function Help({ seat, onAnswer }) {
  const game = shown();
  const answer = (/** @type {FormData} */ form) => {
    close();
    onAnswer(form.getAll("seat").map(Number));
  };
  return html`<${Ask} title="Help ${nameOf(game, seat)}" action="Record it" onSend=${answer}>
    <p>The word on the pad should be the one that was spoken.</p>
    <${Players} game=${game} label="Who refuses? If anyone does, it is a bust." type="checkbox"
      seats=${opponentsOf(seat)} />
  <//>`;
}

export function WordMenu() {
  const game = shown();
  const draft = currentDraft();
  const turn = drafts.turnInHand(draft);
  if (!turn) return null;
  const mark = (/** @type {Partial<Turn>} */ changes) => () => change(drafts.withTurnInHand(draft, changes));
  const earlierCalls = [...(drafts.isDropped(game) ? game.calls : []), ...draft.turns.slice(0, Number(draft.hand))];
  const before = earlierCalls
    .filter((each) => !("bust" in each && each.bust) && !("early" in each && each.early))
    .at(-1);
  const marked = Boolean(turn.tied || turn.early || turn.unmakeable || turn.refusedBy);
  const plain = !marked && !turn.bust;
  const spelled = plain && turn.letters.length > 0;
  const help = () =>
    html`<${Help} seat=${turn.seat} onAnswer=${(/** @type {number[]} */ refusedBy) => mark({ refusedBy })()} />`;
  const unmarked = { tied: false, early: false, unmakeable: false, refusedBy: undefined };
  const calledAgain = turn.early && Boolean(drafts.turnOf(draft, turn.seat));
  const items = [
    {
      label: `Tied with ${before && nameOf(game, before.seat)}`,
      press: () => change(askingForTiles(drafts.withTurnInHand(draft, { tied: true }))),
      offered: plain && Boolean(before) && !draft.challenge,
    },
    { label: "Called early: disqualified", press: mark({ early: true }), offered: spelled },
    { label: "The tiles cannot make it: bust", press: mark({ unmakeable: true }), offered: spelled },
    { label: "Forgotten or misspelled: ask for help", press: show(help), offered: spelled },
    { label: "An ordinary call after all", press: mark(unmarked), offered: marked && !calledAgain },
    {
      label: "Move it earlier in the order",
      press: () => change(drafts.moveEarlier(draft)),
      offered: draft.hand !== 0,
    },
    { label: "Remove it", press: () => change(drafts.removeTurnInHand(draft)) },
  ];
  return html`<${Menu} title="The call of ${nameOf(game, turn.seat)}" items=${items} />`;
}
