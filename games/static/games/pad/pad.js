// The score pad. It follows the table, on the phone, and sends each round when it can. The server is the only judge.

/** @import { Answer, Game, Posting, Seat } from "../client/game.js" */

import { setServerTime } from "../../kerflip/clock.js";
import { html, render } from "../../kerflip/vendor/preact.js";
import { show, Text, UNCORRECTED } from "../client/asking.js";
import { Heading, NoGame } from "../client/frame.js";
import { guardAgainstSecondTaps } from "../client/guard.js";
import { holdOf, Voided } from "../client/parts.js";
import { hasEnded } from "../client/progress.js";
import { listenForShortcuts } from "../client/shortcuts.js";
import { connect, table } from "../client/table.js";
import { Composer } from "./composer.js";
import { follow, keepSending } from "./delivery.js";
import { More, Summon, summonForFix } from "./dialogs.js";
import { isBlank } from "./draft.js";
import { Finished, Revealing, undoCard } from "./ending.js";
import { keepForOffline } from "./installing.js";
import { journal, tab, takeOver, write } from "./journal.js";
import { shown } from "./outbox.js";
import { Scoring } from "./scoring.js";
import { NextGame } from "./starting.js";
import { Behind, Status } from "./status.js";
import { currentDraft, nextUndo } from "./typing.js";

/** @param {{ game: Game }} props */
function Keeper({ game }) {
  const submit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    write({ keeper: String(new FormData(event.target).get("keeper")).trim() });
  };
  const player = (/** @type {Seat} */ seat) => html`<button type="button" class="big" data-key=${seat.seat}
    onClick=${() => write({ keeper: seat.player })}>${seat.display_name}</button>`;
  return html`<form class="panel stack final keeper" onSubmit=${submit}>
    <h2>Who is keeping score?</h2>
    <div class="two">${game.seats.map(player)}</div>
    <${Text} name="keeper" label="Or someone else" hint="The name goes into the audit trail" maxlength="80" required
      ...${UNCORRECTED} />
    <button>Keep score</button>
  </form>`;
}

/** @param {Game} game */
function stageOf(game) {
  if (game.phase === "void") return Voided;
  if (game.phase === "finished") return Finished;
  if (!journal.keeper) return Keeper;
  if (game.phase === "scoring" || holdOf(game)) return Scoring;
  const tilesInPlay = game.ended_by === "time" && !isBlank(currentDraft());
  return game.phase === "revealing" && !tilesInPlay ? Revealing : Composer;
}

/** @param {{ game: Game }} props */
function Footer({ game }) {
  const stage = stageOf(game);
  const undo = stage === Keeper ? null : (stage === Revealing && undoCard()) || nextUndo();
  const over = hasEnded(table.game);
  const summoned = table.game?.cases.some(({ kind }) => kind === "summons");
  return html`<footer class="pad-foot">
    <button type="button" data-key="Control+Z" disabled=${!undo} onClick=${undo}>Undo</button>
    <button type="button" disabled=${over || summoned} onClick=${show(Summon)}>Call referee</button>
    <button type="button" onClick=${show(More)}>More</button>
  </footer>`;
}

function Pad() {
  const gone = table.idle || (table.shut && !journal.queue.length);
  if (!journal.base || gone)
    return html`<${Heading} game=${null} />
      <main class="pad stack waiting"><${NoGame} /><${NextGame} /></main>
      ${table.dialog && html`<${table.dialog} />`}`;
  const game = shown();
  const stage = stageOf(game);
  const round = stage === Composer && game.phase !== "calling" ? game.round + 1 : game.round;
  return html`<${Heading} game=${game} round=${round} />
    <main class="pad" data-unsent=${journal.queue.length}>
      <div class="status" tabindex="-1">${tab.behind ? html`<${Behind} />` : html`<${Status} game=${game} />`}</div>
      <fieldset class="stage" disabled=${tab.behind}>
        <${stage} game=${game} /><${NextGame} /><${Footer} game=${game} />
      </fieldset>
    </main>
    ${table.dialog && html`<${table.dialog} />`}`;
}

/**
 * @param {Posting} sent
 * @param {Answer} answer
 */
function onAnswer(sent, answer) {
  if (sent.fix && !answer.ok && answer.code === "referee_only") {
    table.refusal = "";
    summonForFix(sent.fix);
  }
}

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

function onChange() {
  render(html`<${Pad} />`, app);
  keepSending();
}

guardAgainstSecondTaps();
listenForShortcuts();
takeOver();
setServerTime(new Date(Date.now() + journal.ahead).toISOString());
connect({ onChange, onNews: follow, onAnswer });
keepForOffline();
