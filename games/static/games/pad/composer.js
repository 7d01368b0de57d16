// Typing a round as the table plays it: tap a player, spell their word, and at clean-up key the unused tiles.

/** @import { Game, Seat } from "../client/game.js" */
/** @import { Draft, Turn } from "./kept.js" */

import { now } from "../../kerflip/clock.js";
import { html } from "../../kerflip/vendor/preact.js";
import { show } from "../client/asking.js";
import { Key } from "../client/frame.js";

import { counted, shortName, Tiles } from "../client/parts.js";
import { AppealButton } from "./dialogs.js";
import * as drafts from "./draft.js";
import { BonusKeys, Hand } from "./hand.js";
import { journal } from "./journal.js";
import { Keys, TableRow } from "./keys.js";
import { Earnings, PlayerRows } from "./players.js";
import { doubtAbout, reckon } from "./reckoning.js";
import { change, changeAndScoreIfWhole, currentDraft, look, scoreRound } from "./typing.js";
import { challengeWordInHand, WordMenu } from "./words.js";

/** @typedef {{ game: Game, draft: Draft }} Round */

/** @param {Draft} draft Play has stopped for a challenge or a tie, which needs the whole round first. */
const isStopped = (draft) => Boolean(draft.challenge) || draft.turns.some((turn) => turn.tied);

/** @param {Round} round */
function promptFor({ game, draft }) {
  const turn = drafts.turnInHand(draft);
  const tiles = drafts.tilesMissing(game, draft);
  const [due] = drafts.seatsMissing(game, draft);
  if (turn?.early) return `${shortName(game, turn.seat)}'s early word`;
  if (turn?.bust) return due ? "Tap who called next" : "";
  if (turn && (isStopped(draft) || drafts.isDropped(game))) return `What did ${shortName(game, turn.seat)} call?`;
  if (turn) return `${shortName(game, turn.seat)} spells`;
  if (draft.hand === null && drafts.isDropped(game)) return `Tap who called ${game.calls.length ? "next" : "first"}`;
  if (draft.hand === null) return `Round ${game.round + 1}: tap who called first`;
  if (tiles <= 0) return due ? "Now tap who called next" : "Unused tiles";
  return isStopped(draft) || draft.redraw
    ? `Key ${counted(tiles, "more tile")} on the table`
    : `Key ${counted(tiles, "unused tile")}`;
}

/** @param {Round} round */
function Timer({ game, draft }) {
  const toggle = () => change({ ...draft, timer: draft.timer ? undefined : now() });
  return html`<button type="button" data-key="." disabled=${Boolean(game.deadline)} onClick=${toggle}>
    ${draft.timer ? "No timer" : "Timer"} <${Key} name="." />
  </button>`;
}

/**
 * Moves on to the next player who is tapped but has not spelled, or to clean-up if nobody is left.
 * @param {Round} round
 */
function onward({ game, draft }) {
  const missing = drafts.seatsMissing(game, draft);
  const next = draft.turns.findIndex((turn) => !turn.early && missing.includes(turn.seat));
  if (next >= 0) return drafts.withHand(draft, next);
  return missing.length || drafts.isDropped(game) ? draft : drafts.withHand(draft, "rest");
}

/** @param {Round & { turn: Turn }} props */
function NoWordYet({ game, draft, turn }) {
  const bust = (/** @type {Turn["bust"]} */ cause) => () => {
    const tapped = cause === "timeout" && drafts.isRacing(draft) ? now() : turn.tapped;
    const busted = drafts.withTurnInHand(draft, { bust: cause, tied: false, tapped });
    changeAndScoreIfWhole(onward({ game, draft: busted }));
  };
  const timedOut = draft.turns.some((each) => each.bust === "timeout");
  return html`<button type="button" data-key="-" onClick=${bust("pass")}>Passed <${Key} name="-" /></button>
    <button type="button" data-key="0" disabled=${timedOut} onClick=${bust("timeout")}>
      Out of time <${Key} name="0" />
    </button>
    ${drafts.isRacing(draft) && html`<${Timer} game=${game} draft=${draft} />`}`;
}

/** @param {Round} round */
function Onward({ game, draft }) {
  const button = (/** @type {string} */ label, /** @type {(() => void) | null} */ press) => {
    return html`<button type="button" class="primary" data-key="Enter" disabled=${!press} onClick=${press}>
      ${label} <${Key} name="↵" />
    </button>`;
  };
  const next = onward({ game, draft });
  const doubt = doubtAbout(game, draft);
  const stillSpelling = doubt && draft.hand !== "rest" && !draft.reopened && !drafts.isDropped(game);
  if (drafts.isWhole(game, draft) && !stillSpelling) {
    if (doubt) return button("Send it as it is", draft.challenge ? null : scoreRound);
    return button(isStopped(draft) ? "That is the round" : "Score the round", scoreRound);
  }
  if (next.hand !== draft.hand && next.hand !== "rest") return button("Next player", () => change(next));
  if (next.hand === "rest" && draft.hand !== "rest") return button("Clean up", () => change(next));
  if (draft.hand === "rest") return button("Score the round", null);
  return html`<span class="hint">Then tap the next player</span>`;
}

/** @param {Round} round */
function Actions({ game, draft }) {
  const turn = drafts.turnInHand(draft);
  const more = html`<button type="button" class="square" data-key="/" aria-label="More about this call"
    onClick=${show(WordMenu)}>⋯</button>`;
  if (turn && !turn.letters.length && !turn.bust) {
    return html`${more}<${NoWordYet} game=${game} draft=${draft} turn=${turn} />`;
  }
  if (turn) {
    const open = turn.letters.length > 0 && !drafts.laysNothing(turn) && !isStopped(draft);
    return html`${more}
      <button type="button" class="danger" data-key="?" disabled=${!open} onClick=${challengeWordInHand}>
        Challenge <${Key} name="?" />
      </button>
      <${Onward} game=${game} draft=${draft} />`;
  }
  if (draft.hand === "rest") return html`<${Onward} game=${game} draft=${draft} />`;
  const redraw = () => changeAndScoreIfWhole(drafts.withHand({ ...draft, redraw: true }, "rest"));
  const called = drafts.isDropped(game) && game.calls.length > 0;
  return html`<${Timer} game=${game} draft=${draft} />
    <button type="button" disabled=${called} onClick=${redraw}>No word: redraw</button>
    ${drafts.isBlank(draft) && html`<${AppealButton} game=${game} />`}`;
}

/** @param {{ game: Game }} props */
export function CleanUp({ game }) {
  if (!game.board.length) {
    return html`<div class="rack recap muted">${game.round > 0 && game.calls.length === 0 && "Draw for the next round"}</div>`;
  }
  if (!game.recycled.length) return html`<div class="rack recap muted">Sweep every tile out of the game</div>`;
  return html`<div class="rack recap">
    <span class="small muted">Back in the pouch</span>
    <${Tiles} label="Back in the pouch" size="small" board=${game.recycled.map((at) => game.board[at])} />
  </div>`;
}

/** @param {{ game: Game }} props */
export function Composer({ game }) {
  const draft = currentDraft();
  const recap = drafts.isBlank(draft) && !drafts.isDropped(game);
  const { after, boards } = reckon(game, draft);
  const turn = drafts.turnInHand(draft);
  const board = turn ? boards[Number(draft.hand)] : after.board;
  const earlier = drafts.isDropped(game) ? game.calls.map(({ seat }) => seat) : [];
  const order = [...earlier, ...draft.turns.filter((each) => !each.early && !each.bust).map(({ seat }) => seat)];
  const tap = (/** @type {number} */ seat) => {
    const moves = drafts.turnOf(draft, seat) ? look : change;
    moves(drafts.tapPlayer(draft, seat, now()));
  };
  const detail = (/** @type {Seat} */ seat) => {
    const own = drafts.turnOf(draft, seat.seat);
    const early = draft.turns.filter((each) => each.early && each.seat === seat.seat).at(-1);
    if (early && !own)
      return html`<span class="word bust">${drafts.wordOf(early)}</span><span class="busted">early</span>`;
    const mark = (own?.tied && "tied") || (draft.challenge?.target === seat.seat && "challenged");
    if (own && mark) return html`<span class="word">${drafts.wordOf(own)}</span><span class="duty">${mark}</span>`;
    return html`<${Earnings} game=${recap ? game : after} seat=${seat} />`;
  };
  const due = drafts.seatsDue(game).filter((seat) => !drafts.turnOf(draft, seat));
  const advice = html`<div class="notice warn advice" role="status" tabindex="0">${journal.flips.join(" ")}</div>`;
  const blanks = draft.hand === "rest" ? Math.max(0, drafts.tilesMissing(game, draft)) : 0;
  return html`
    <${PlayerRows} game=${recap ? game : after} order=${order} inHand=${turn?.seat} detail=${detail}
      due=${due} tappable=${drafts.seatsDue(game)} onTap=${tap} />
    <section class="in-hand ${recap ? "between" : ""}" aria-label="The round">
      <div class="caption">
        <h2>${promptFor({ game, draft })}</h2>
        <${BonusKeys} game=${game} draft=${draft} board=${board} />
      </div>
      ${recap ? html`<${CleanUp} game=${game} />` : html`<${Hand} draft=${draft} board=${board} blanks=${blanks} />`}
      <div class="actions"><${Actions} game=${game} draft=${draft} /></div>
    </section>
    ${recap && journal.flips.length ? advice : html`<${TableRow} game=${game} draft=${draft} board=${board} />`}
    <${Keys} game=${game} draft=${draft} />`;
}
