/** Sets a page going. It is small, so that Python starts while the elements are still loading. */
import { runtime } from "./runtime/client";
import { folder, type Manifest } from "./runtime/folder";

const CLAIMED = Symbol.for("gramarium");

function showsWidget({ localName }: Element) {
  if (localName === "gram-embed") return location.hash !== "";
  return localName.startsWith("gram-") && localName !== "gram-math";
}

/** A page that is still being read can say that it has widgets. */
export async function start(base: string, manifest: Manifest, hasWidgets = false) {
  // A page may hold several pasted script tags, even from different sites. The first one serves.
  if (CLAIMED in window) return;
  Object.assign(window, { [CLAIMED]: true });
  Object.assign(folder, { base, manifest });
  if (hasWidgets || [...document.querySelectorAll(":not(:defined)")].some(showsWidget)) {
    runtime.warmUp();
  }
  (await import("./elements")).defineElements();
}

// For the benchmark and the tests, which ask the worker directly.
export { runtime };
