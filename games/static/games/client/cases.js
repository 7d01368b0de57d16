/** @import { Case, LogEvent } from "./game.js" */

/** @param {Case} open Play goes on through a summons, a protest or a request for a fix. */
export const isHold = (open) => !["summons", "protest", "correction"].includes(open.kind);

/** @param {LogEvent} event */
export const isRuling = ({ type, data }) =>
  type === "case_settled" && ["challenge", "tie", "appeal"].includes(data.kind ?? "");
