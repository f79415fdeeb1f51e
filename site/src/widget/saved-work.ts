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
/** Tells the site's other tabs which key was written. */
const tabs = new BroadcastChannel("gramarium-work");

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

  /** The changes in storage, as far as this tab knows. */
  private known: Settings = {};

  /** `onNewer` is given work that another tab has saved, so that this one never overwrites it. */
  constructor(
    private widget: Element,
    private onNewer: (changes: Settings) => void,
  ) {}

  watch() {
    tabs.addEventListener("message", this.catchUp);
    document.addEventListener("visibilitychange", this.catchUp);
    return () => {
      tabs.removeEventListener("message", this.catchUp);
      document.removeEventListener("visibilitychange", this.catchUp);
    };
  }

  private catchUp = async (event: Event) => {
    // A hidden tab waits until it is shown, to spare it recomputing at every key.
    if (document.hidden || this.failed || !this.example) return;
    if (event instanceof MessageEvent && event.data !== this.key) return;
    const { known, key } = this;
    const stored = await attempt((store) => get(key, store));
    const work = stored?.value ?? { version: 1, example: this.example, changes: {} };
    const stale = known !== this.known;
    if (!stored || stale || !v.is(SavedWork, work)) return;
    if (JSON.stringify(work.changes) !== JSON.stringify(known)) this.onNewer(this.resume(work));
  };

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
    this.known = changes;
    return changes;
  }

  acceptExample() {
    this.formerExample = undefined;
  }

  async write(changes: Settings) {
    const work: SavedWork = { version: 1, example: this.formerExample ?? this.example, changes };
    const { key } = this;
    this.known = { ...changes };
    const any = Object.keys(changes).length > 0;
    this.failed = !(await attempt((store) => (any ? set(key, work, store) : del(key, store))));
    if (!this.failed) tabs.postMessage(key);
  }
}

/** FNV-1a. Stored work depends on it, and `crypto.subtle` is missing from plain-HTTP pages. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}
