// A new Idempotency-Key. crypto.randomUUID needs HTTPS, which a hall does not have.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
