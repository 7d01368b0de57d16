// What the pad says about the round that is being typed.

/** @import { Game } from "../client/game.js" */
/** @import { Typing } from "./kept.js" */

import { now } from "../../kerflip/clock.js";
import { html } from "../../kerflip/vendor/preact.js";
import { Note } from "../client/frame.js";
import { Countdown, holdOf } from "../client/parts.js";
import { table } from "../client/table.js";
import { isRacing, seatsMissing } from "./draft.js";
import { currentDraft } from "./journal.js";
import { adviceFor } from "./steps.js";
import { typingOf } from "./typing.js";

/** @param {{ typing: Typing }} props */
export function Advice({ typing }) {
  const advice = adviceFor(typing);
  return advice && html`<${Note} kind="guidance ${advice.doubt ? "warn" : ""}">${advice.text}<//>`;
}

/** @param {{ game: Game }} props */
export function Doubt({ game }) {
  const onTheKeys = !["scoring", "finished", "void"].includes(game.phase) && !holdOf(game);
  return onTheKeys && !table.refusal && html`<${Advice} typing=${typingOf(game)} />`;
}

/** @param {{ game: Game }} props It only counts down: the scorekeeper records what came of it. */
export function RunningTimer({ game }) {
  const draft = currentDraft();
  const seconds = game.rules.timer_seconds;
  const at = game.deadline ? Date.parse(game.deadline.at) : draft.timer && draft.timer + seconds * 1000;
  const spellingHasBegun = at && at < now() && !isRacing(draft);
  if (!at || spellingHasBegun || !seatsMissing(game, draft).length) return null;
  return html`<${Countdown} at=${at} seconds=${seconds} label="Time to call" over="Time is up" />`;
}
