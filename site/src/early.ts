/**
 * A tiny blocking script for the head of a page that has widgets. It sets Python starting before
 * the page is drawn, which a module cannot do. The elements take the worker over.
 */
import { earlyWorkerKey, folder, type Manifest, spawn } from "./runtime/folder";

/** The build writes it in. */
declare const MANIFEST: Manifest;

const script = document.currentScript as HTMLScriptElement;
Object.assign(folder, { base: new URL("../", script.src).href, manifest: MANIFEST });

// widget.html has a widget only if its link holds one.
if (location.hash || !script.hasAttribute("data-needs-link")) {
  const worker = spawn("worker");
  worker.postMessage({ start: folder });
  Reflect.set(window, earlyWorkerKey(), worker);
  // The elements then try for themselves, and can say what went wrong.
  worker.onerror = () => Reflect.deleteProperty(window, earlyWorkerKey());
}
