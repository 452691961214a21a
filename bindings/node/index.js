// Reads git history without git. index.d.ts documents the interface.
"use strict";

/**
 * @typedef {object} Addon
 * @property {(options: string) => Promise<object>} open
 * @property {(reader: object, tool: string, args: string, flag?: object) => Promise<[string, string, boolean]>} call
 * @property {(reader: object) => string} tools
 * @property {(reader: object) => void} close
 * @property {() => object} cancellation
 * @property {(flag: object) => void} cancel
 * @property {() => string} version
 * @typedef {import("./tools.js").CallOptions} CallOptions
 */

const addonPath = "../../build/node/fossick.node";
/** @type {Addon} */
const addon = require(addonPath);

class UsageError extends Error {
  name = "UsageError";
}

class RefusedError extends Error {
  name = "RefusedError";

  /**
   * @param {string} sentence
   * @param {import("./tools.js").Refusal} refusal
   */
  constructor(sentence, refusal) {
    super(sentence);
    this.refusal = refusal;
    this.code = refusal.code;
  }
}

/** @param {unknown} cause */
function usageError(cause) {
  return new UsageError(cause instanceof Error ? cause.message : String(cause));
}

/** @param {string} text */
function escapeLoneSurrogates(text) {
  return text.replace(/\p{Surrogate}/gu, (unit) => JSON.stringify(unit).slice(1, -1));
}

class Reader {
  #handle;

  /**
   * @param {object} handle
   * @param {string} prefix
   */
  constructor(handle, prefix) {
    this.#handle = handle;
    for (const { name } of this.tools()) {
      const method = name.slice(prefix.length).replace(/^history_/, "");
      Object.assign(this, { [method]: this.#page.bind(this, name), [`${method}Pages`]: this.#pages.bind(this, name) });
    }
  }

  /** @param {import("./tools.js").Options} options */
  static async open(options = {}) {
    try {
      return new Reader(await addon.open(JSON.stringify(options)), options.toolPrefix ?? "");
    } catch (cause) {
      throw usageError(cause);
    }
  }

  /** @returns {Array<{name: string}>} */
  tools() {
    try {
      return JSON.parse(addon.tools(this.#handle));
    } catch (cause) {
      throw usageError(cause);
    }
  }

  /**
   * @param {string} tool
   * @param {string | object} args
   * @param {CallOptions} options
   */
  async call(tool, args = "", { signal } = {}) {
    signal?.throwIfAborted();
    const json = typeof args === "string" ? escapeLoneSurrogates(args) : JSON.stringify(args);
    const flag = signal && addon.cancellation();
    const abort = () => flag && addon.cancel(flag);
    signal?.addEventListener("abort", abort);
    let parts;
    try {
      parts = await addon.call(this.#handle, tool, json, flag);
    } catch (cause) {
      throw usageError(cause);
    } finally {
      signal?.removeEventListener("abort", abort);
    }
    signal?.throwIfAborted();
    const [text, details, isRefusal] = parts;
    return isRefusal ? { text, refusal: JSON.parse(details) } : { text, citation: JSON.parse(details) };
  }

  close() {
    addon.close(this.#handle);
  }

  /**
   * @param {string} tool
   * @param {object} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<{nextCursor?: string}>}
   */
  async #page(tool, args, options) {
    const { text, refusal } = await this.call(tool, args, options);
    if (refusal) throw new RefusedError(text, refusal);
    return JSON.parse(text);
  }

  /**
   * @param {string} tool
   * @param {object} [args]
   * @param {CallOptions} [options]
   */
  async *#pages(tool, args, options) {
    for (;;) {
      const page = await this.#page(tool, args, options);
      const cursor = page.nextCursor;
      yield page;
      if (!cursor) return;
      args = { cursor };
    }
  }
}

const version = addon.version();

module.exports = { Reader, RefusedError, UsageError, version };
