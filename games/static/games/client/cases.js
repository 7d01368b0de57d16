/** @import { Case, LogEvent } from "./game.js" */

/** @param {Case} open Play goes on through a summons or a protest. */
export const isHold = (open) => !["summons", "protest"].includes(open.kind);

/** @param {LogEvent} event */
export const isRuling = ({ type, data }) =>
  type === "case_settled" && ["challenge", "tie", "appeal"].includes(data.kind ?? "");
