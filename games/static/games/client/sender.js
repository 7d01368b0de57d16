// The one sender of commands, for a pad or a seat. It posts one at a time. Each is stored with its Idempotency-Key
// before it goes, so a repeat counts once.

/** @import { Answer, Game, Posting } from "./game.js" */

import { newKey } from "../../kerflip/keys.js";
import { keep, request, see, table, troubleOf, update } from "./table.js";

const RETRY_MS = 1500;

/**
 * What a page adds. `work` takes one turn at the page's own queue, and says whether there may be more to do at once.
 * @typedef {{ work?: (sender: typeof post) => Promise<boolean>, onAnswer?: (sent: Posting, answer: Answer) => void }} Page
 */

/**
 * @param {Game} game
 * @param {string} name
 * @param {object} body
 * @param {boolean} exact refuse it if anything has happened since `game`
 * @returns {Posting}
 */
export function posting(game, name, body, exact) {
  /** @type {Record<string, string>} */
  const headers = { "Idempotency-Key": newKey(), Scorekeeper: encodeURIComponent(table.keeper) };
  if (exact) headers["If-Match"] = `"${game.version}"`;
  return { game: game.id, name, body, headers };
}

/**
 * Sends a command about the live game, unless another still waits for its answer.
 * @param {string} name
 * @param {object} [body]
 * @param {{ exact?: boolean }} [options]
 */
export function send(name, body = {}, { exact = false } = {}) {
  if (table.kept.request || !table.game) return;
  table.refusal = "";
  keep({ request: posting(table.game, name, { round: table.game.round, ...body }, exact) });
}

/**
 * @param {Posting} sent
 * @returns {Promise<Answer | null>} null if it may or may not have counted, and is to be sent again
 */
async function post(sent) {
  try {
    const options = { method: "POST", headers: sent.headers, body: JSON.stringify(sent.body) };
    const response = await request(`games/${sent.game}/${sent.name}`, options);
    if (troubleOf(response.status) || response.status === 401) throw new Error(response.statusText);
    const answer = { ...(await response.json()), ok: response.ok };
    Object.assign(table, { late: false, trouble: "" });
    return answer;
  } catch {
    update({ late: true });
    return null;
  }
}

/**
 * @param {Page} page
 * @returns {Promise<boolean>} whether the request is to be sent again
 */
async function postRequest(page) {
  const sent = table.kept.request;
  if (!sent || table.shut) return false;
  const answer = await post(sent);
  if (!answer) return true;
  if (answer.ok) {
    table.dialog = null;
    see(answer.game);
  } else {
    const stale = answer.code === "stale_version";
    table.refusal = stale ? "The game changed just then. Look again before you repeat that." : answer.detail;
  }
  keep({ request: null });
  page.onAnswer?.(sent, answer);
  return false;
}

let running = false;
let wanted = false;

/**
 * Call it after every change. It starts once the screen is painted, so that a key never waits for it.
 * @param {Page} [page]
 */
export function keepSending(page = {}) {
  wanted = true;
  if (running) return;
  running = true;
  setTimeout(() => run(page));
}

/** @param {Page} page A request that gets no answer does not hold up the queue. */
async function run(page) {
  try {
    while (wanted) {
      wanted = false;
      const unanswered = await postRequest(page);
      const more = await page.work?.(post);
      if (unanswered || table.late) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if (unanswered || more) wanted = true;
    }
  } finally {
    running = false;
  }
}
