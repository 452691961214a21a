// Reads git history without git. index.d.ts documents the interface.
"use strict";

/**
 * @typedef {object} Addon
 * @property {(options: string) => Promise<object>} open
 * @property {(reader: object, tool: string, args: string, flag: object) => Promise<[string, string, boolean]>} call
 * @property {(reader: object, request: string, args: string) => Promise<string>} askEvidence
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

/** @type {Set<object>} The flags of the calls that are running. */
const running = new Set();
// process.exit() waits for libuv's threads, so the calls on them must stop.
process.on("exit", () => running.forEach((flag) => addon.cancel(flag)));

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

/** @param {unknown} cause What the addon threw, or rejected with: a message or a refusal's JSON. */
function toError(cause) {
  if (typeof cause === "string" && cause.startsWith('{"code":')) {
    const refusal = JSON.parse(cause);
    return new RefusedError(`${refusal.code}. ${refusal.message} ${refusal.remediation}`, refusal);
  }
  return new UsageError(cause instanceof Error ? cause.message : String(cause));
}

/** @param {string} text */
function escapeLoneSurrogates(text) {
  return text.replace(/\p{Surrogate}/gu, (unit) => JSON.stringify(unit).slice(1, -1));
}

class Reader {
  #handle;
  /** Typed methods give pages as objects, whatever a model gets. */
  #asJson = {};

  /**
   * @param {object} handle
   * @param {string} prefix
   */
  constructor(handle, prefix) {
    this.#handle = handle;
    for (const { name } of this.tools()) {
      const method = name.slice(prefix.length).replace(/^history_/, "").replace(/_(.)/g, (_, c) => c.toUpperCase());
      Object.assign(this, { [method]: this.#page.bind(this, name), [`${method}Pages`]: this.#pages.bind(this, name) });
    }
  }

  /** @param {import("./tools.js").Options} options */
  static async open(options = {}) {
    try {
      const reader = new Reader(await addon.open(JSON.stringify(options)), options.toolPrefix ?? "");
      if (options.pageFormat === "text") reader.#asJson = { pageFormat: "json" };
      return reader;
    } catch (cause) {
      throw toError(cause);
    }
  }

  /** @returns {Array<{name: string}>} */
  tools() {
    try {
      return JSON.parse(addon.tools(this.#handle));
    } catch (cause) {
      throw toError(cause);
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
    const flag = addon.cancellation();
    const abort = () => addon.cancel(flag);
    running.add(flag);
    signal?.addEventListener("abort", abort);
    let parts;
    try {
      parts = await addon.call(this.#handle, tool, json, flag);
    } catch (cause) {
      throw toError(cause);
    } finally {
      running.delete(flag);
      signal?.removeEventListener("abort", abort);
    }
    signal?.throwIfAborted();
    const [text, details, isRefusal] = parts;
    return isRefusal ? { text, refusal: JSON.parse(details) } : { text, citation: JSON.parse(details) };
  }

  binding() {
    return this.#ask("binding");
  }

  beginStep() {
    return this.#ask("beginStep");
  }

  preload() {
    return this.#ask("preload");
  }

  coverage() {
    return this.#ask("coverage");
  }

  /** @param {string} patch */
  checkCitations(patch) {
    return this.#ask("checkCitations", { patch });
  }

  close() {
    addon.close(this.#handle);
  }

  /**
   * @param {string} request
   * @param {object} args
   */
  async #ask(request, args = {}) {
    try {
      return JSON.parse(await addon.askEvidence(this.#handle, request, JSON.stringify(args)));
    } catch (cause) {
      throw toError(cause);
    }
  }

  /**
   * @param {string} tool
   * @param {object} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<{nextCursor?: string}>}
   */
  async #page(tool, args, options) {
    const { text, refusal } = await this.call(tool, { ...args, ...this.#asJson }, options);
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
