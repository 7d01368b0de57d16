// The browser's storage, for what must outlive the page. It goes by link, so it also outlives a replaced token.

export const token = location.hash.slice(1);

/**
 * @template {object} T
 * @param {string} prefix
 */
export function storageFor(prefix) {
  const key = `${prefix}.${token.slice(0, 25)}`;
  return {
    key,

    /** @returns {Partial<T>} */
    read() {
      try {
        return JSON.parse(localStorage.getItem(key) ?? "{}");
      } catch {
        return {};
      }
    },

    /**
     * @param {T} value
     * @returns {boolean} false if the storage is full or barred
     */
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}
