/** A widget's whole state, as a file and as a link. Both hold the same versioned JSON. */
import * as v from "valibot";
import { DEFAULTS } from "../generated/bridge";
import type { WidgetName } from "../widget/widget-state";

const VERSION = 1;
export const MOST_LINK_CHARACTERS = 32_000;
const MOST_UNPACKED_BYTES = 2_000_000;
/** The attributes besides its settings that a state may give a widget. None names an address. */
export const PRESENTATION = ["heading", "hide", "fix", "theme"] as const;

const Envelope = v.looseObject({ format: v.literal("gramarium-widget"), version: v.number() });
const State = v.object({
  ...Envelope.entries,
  widget: v.picklist(Object.keys(DEFAULTS) as WidgetName[]),
  /** Visitors' work is saved under it, so that it outlives a change of the example. */
  name: v.optional(v.string()),
  settings: v.record(v.string(), v.string()),
  presentation: v.record(v.picklist(PRESENTATION), v.string()),
});
export type State = v.InferOutput<typeof State>;

export const makeState = (parts: Omit<State, "format" | "version">): State => ({
  format: "gramarium-widget",
  version: VERSION,
  ...parts,
});

const newer = (what: string) =>
  new Error(`This ${what} was made by a newer version of Gramarium than this site has.`);

export function parseState(json: string, what: "link" | "file"): State {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Envelope), json);
  if (parsed.success && parsed.output.version > VERSION) throw newer(what);
  const state = parsed.output;
  if (
    parsed.success &&
    typeof parsed.output.widget === "string" &&
    !(parsed.output.widget in DEFAULTS)
  ) {
    throw newer(what);
  }
  if (!parsed.success || !v.is(State, state) || state.version !== VERSION) {
    throw new Error(`This ${what} is damaged, or does not hold a Gramarium widget.`);
  }
  const known = Object.keys(DEFAULTS[state.widget]);
  if (Object.keys(state.settings).some((name) => !known.includes(name))) throw newer(what);
  return state;
}

/** The link's fragment, or undefined if the state is too large for one. */
export async function toFragment(state: State): Promise<string | undefined> {
  const characters = Object.values(state.settings).reduce((sum, text) => sum + text.length, 0);
  if (characters > MOST_UNPACKED_BYTES) return undefined;
  const json = new Blob([JSON.stringify(state)]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  if (json.size > MOST_UNPACKED_BYTES || bytes.length > MOST_LINK_CHARACTERS) return undefined;
  const base64 = btoa(String.fromCharCode(...bytes));
  const fragment = `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return fragment.length <= MOST_LINK_CHARACTERS ? fragment : undefined;
}

export async function fromFragment(fragment: string): Promise<State> {
  const oversized = new Error("This link is too large to open. Ask its sender for a saved file.");
  if (fragment.length > MOST_LINK_CHARACTERS) throw oversized;
  const [, version, base64 = ""] = fragment.match(/^v(\d+)\.(.*)$/) ?? [];
  if (Number(version) > VERSION) throw newer("link");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) output.terminate();
      else output.enqueue(chunk);
    },
  });
  let json: string;
  try {
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    json = await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).text();
  } catch {
    throw new Error("This link is damaged. It may have been cut short when it was copied.");
  }
  if (size > MOST_UNPACKED_BYTES) throw oversized;
  return parseState(json, "link");
}
