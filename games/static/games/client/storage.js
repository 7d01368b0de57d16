// The browser's storage, for what must outlive the page. It goes by link, so it also outlives a replaced token.

export const PARCEL_MARK = "carried=";

const fragment = location.hash.slice(1);

/** Play that was carried here from the server's last address, in place of a token. */
export const arrival = fragment.startsWith(PARCEL_MARK) ? fragment.slice(PARCEL_MARK.length) : null;
export const token = arrival === null ? fragment : "";

/** The part of the token that names its link, and is no secret. */
export const link = token.slice(0, 25);

/** None if the storage is barred. */
export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * @template {object} T
 * @param {string} prefix
 * @returns {ReturnType<typeof storageAt<T>>}
 */
export const storageFor = (prefix) => storageAt(`${prefix}.${link}`);

/**
 * @template {object} T
 * @param {string} key
 */
export function storageAt(key) {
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

    remove: () => localStorage.removeItem(key),
  };
}
