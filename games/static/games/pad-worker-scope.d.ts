// What pad-worker.js finds in its scope. TypeScript's own types for workers cannot be loaded beside those for pages.

declare const MANIFEST: { version: string; page: string; files: string[] };
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;
declare function addEventListener(
  type: "install" | "activate",
  listener: (event: { waitUntil(work: Promise<void>): void }) => void,
): void;
declare function addEventListener(
  type: "fetch",
  listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
): void;
