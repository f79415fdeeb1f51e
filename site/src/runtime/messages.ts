/** What the page and the Python worker say to each other. */
import type { Failure, Results } from "../generated/bridge";
import type { Folder } from "./folder";

export type Operation = keyof Results;
export type Settings = Record<string, string>;

export interface Progress {
  task: string;
  share?: number;
}

export interface Success<T> {
  result: T;
  notes: string[];
}

export interface Problem {
  kind: Failure["kind"] | "runtime" | "stopped" | "author";
  message: string;
  line?: number | null;
}

export type Reply<T> = Success<T> | { failure: Problem };

export type ToWorker = { start: Folder } | { operation: Operation; settings: Settings };

export type FromWorker =
  | { progress: Progress }
  | { started: true }
  | { reply: Reply<unknown>; heapBytes: number }
  | { fatal: string };
