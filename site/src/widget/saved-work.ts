/** What a visitor has changed, kept in their browser. Everything works without it. */
import { createStore, del, get, set, type UseStore } from "idb-keyval";
import * as v from "valibot";
import type { Settings } from "../runtime/messages";

const PATIENCE_MS = 3_000;

const SavedWork = v.object({
  version: v.literal(1),
  /** The fingerprint of the author's settings when the work was done. */
  example: v.string(),
  changes: v.record(v.string(), v.string()),
});
export type SavedWork = v.InferOutput<typeof SavedWork>;

let opened: UseStore | undefined;

/** Resolves to undefined where storage is blocked or full. */
async function attempt<T>(
  action: (store: UseStore) => Promise<T>,
): Promise<{ value: T } | undefined> {
  try {
    opened ??= createStore("gramarium", "work");
    return { value: await action(opened) };
  } catch {
    return undefined;
  }
}

export async function loadWork(key: string): Promise<SavedWork | undefined> {
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const stored = await Promise.race([attempt((store) => get(key, store)), silence]);
  return v.is(SavedWork, stored?.value) ? stored.value : undefined;
}

/** Resolves to whether it was stored. */
export async function saveWork(key: string, example: string, changes: Settings): Promise<boolean> {
  const work: SavedWork = { version: 1, example, changes };
  const any = Object.keys(changes).length > 0;
  return !!(await attempt((store) => (any ? set(key, work, store) : del(key, store))));
}

/** FNV-1a. Stored work depends on it, and `crypto.subtle` is missing from plain-HTTP pages. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}
