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
type SavedWork = v.InferOutput<typeof SavedWork>;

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

async function load(key: string): Promise<SavedWork | undefined> {
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const stored = await Promise.race([attempt((store) => get(key, store)), silence]);
  return v.is(SavedWork, stored?.value) ? stored.value : undefined;
}

/** One widget's place in storage, and which of the author's examples its work is based on. */
export class WorkStore {
  /** Set before the widget is added to a page, to save work under another name than its id. */
  name?: string;
  /** Whether the last write failed. */
  failed = false;
  private example = "";
  /** The example that the work was based on, if the author has changed it since. */
  private formerExample?: string;
  private reading?: Promise<SavedWork | undefined>;

  constructor(private widget: Element) {}

  private get key() {
    const { id, localName } = this.widget;
    const place = [...document.getElementsByTagName(localName)].indexOf(this.widget);
    // Many course sites tell their pages apart by the query alone.
    const page = location.pathname.replace(/index\.html$/, "") + location.search;
    this.name ??= `${page}#${id || place}`;
    return `${localName.replace("gram-", "")}:${this.name}`;
  }

  get exampleChanged() {
    return this.formerExample !== undefined;
  }

  read() {
    this.reading ??= load(this.key);
    return this.reading;
  }

  setExample(authored: Settings) {
    const sorted = Object.entries(authored).sort(([a], [b]) => (a < b ? -1 : 1));
    this.example = fingerprint(JSON.stringify(sorted));
  }

  resume({ example, changes }: SavedWork): Settings {
    this.formerExample = example === this.example ? undefined : example;
    return changes;
  }

  acceptExample() {
    this.formerExample = undefined;
  }

  async write(changes: Settings) {
    const work: SavedWork = { version: 1, example: this.formerExample ?? this.example, changes };
    const { key } = this;
    const any = Object.keys(changes).length > 0;
    this.failed = !(await attempt((store) => (any ? set(key, work, store) : del(key, store))));
  }
}

/** FNV-1a. Stored work depends on it, and `crypto.subtle` is missing from plain-HTTP pages. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}
