/** @import { Case } from "./game.js" */

/** @param {Case} open Play goes on through a summons or a protest. */
export const isHold = (open) => !["summons", "protest"].includes(open.kind);
