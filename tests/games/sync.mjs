// Calls the pad's pure functions for test_sync.py: one JSON line in, and one out.

import { createInterface } from "node:readline";

const modules = ["edits", "mending", "outbox", "reports", "resending", "storing", "sync"];
const pad = Object.assign({}, ...(await Promise.all(modules.map((name) => import(`./games/pad/${name}.js`)))));

pad.actionAfterReading = (journal, live, events) => pad.nextAction(journal, live).resume(journal, events);

// A step that changes its argument in place then throws.
const frozen = (_, value) => Object.freeze(value);

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...args] = JSON.parse(line, frozen);
  console.log(JSON.stringify(pad[name](...args)));
}
