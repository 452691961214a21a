import type { CallOptions, Citation, Options, Refusal, Tools } from "./tools.js";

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
  /** Frees the reader, as soon as the calls that are running have ended. */
  close(): void;
}

export const Reader: {
  /** Rejects with a UsageError. */
  open(options?: Options): Promise<Reader>;
};

/** The host's mistake: a wrong option, a repository that cannot be opened, an unknown tool. */
export class UsageError extends Error {}

/** A typed call served no page. The message is the sentence that a model should read. */
export class RefusedError extends Error {
  readonly refusal: Refusal;
  readonly code: string;
}

export const version: string;
