import type { CallOptions, Citation, CitationCheck, Coverage, Options, Preload, Refusal, Tools } from "./tools.js";

export type * from "./tools.js";

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

/** `text` is for the model: the page's JSON, or the refusal's sentence. */
export type Reply =
  | { text: string; citation: Citation; refusal?: undefined }
  | { text: string; refusal: Refusal; citation?: undefined };

/** One open repository. Calls run off the event loop, and any number may run at once. */
export interface Reader extends Tools {
  /** The granted tools, to hand to a model. */
  tools(): ToolDefinition[];
  /** Calls a tool as a model asked for it. A refusal is a reply, and no rejection. */
  call(tool: string, args?: string | object, options?: CallOptions): Promise<Reply>;
  /** The sources' digests and spans, sealed by one SHA-256. */
  binding(): Promise<Record<string, unknown>>;
  /** Gives a fresh budget. What was read stays read. */
  beginStep(): Promise<Coverage>;
  /** Reads the unread spans that fit the budget, for the model's prompt. */
  preload(): Promise<Preload>;
  coverage(): Promise<Coverage>;
  /** Finds the sentences that a patch to the pin adds, and that this step has not cited. */
  checkCitations(patch: string): Promise<CitationCheck>;
  /** Frees the reader, as soon as the calls that are running have ended. */
  close(): void;
}

export const Reader: {
  /** Rejects with a UsageError, or with a RefusedError if a source cannot be bound. */
  open(options?: Options): Promise<Reader>;
};

/** The host's mistake: a wrong option, a repository that cannot be opened, an unknown tool. */
export class UsageError extends Error {}

/** A typed call served no page, or a source was not bound or preloaded. The message says why. */
export class RefusedError extends Error {
  readonly refusal: Refusal;
  readonly code: string;
}

export const version: string;
