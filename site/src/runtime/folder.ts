/** Where Gramarium's files are, and what this release calls them. */

export type RuntimeFile = "engine" | "wasm" | "stdlib" | "micropip" | "wheel";

export interface Manifest {
  scripts: Record<"app" | "worker" | "sandbox" | "layout", string>;
  runtime: Record<RuntimeFile, string>;
  runtimeBytes: number;
  resources: Record<string, string>;
  corpora: string[];
}

export interface Folder {
  base: string;
  manifest: Manifest;
}

/** The resource that holds the rest of Python's standard library. */
export const LIBRARY = "library.zip";

export const folder = {} as Folder;

export async function download(address: string, priority?: RequestPriority): Promise<Response> {
  const response = await fetch(address, { priority });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

export function spawn(script: "worker" | "layout"): Worker {
  const address = new URL(folder.base + folder.manifest.scripts[script]);
  // A worker's own script must be of the page's origin, but what it imports need not be.
  const shim = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(address)};`)}`;
  return new Worker(address.origin === self.origin ? address : shim, { type: "module" });
}

/** It names the release, so a page that was cached before an upgrade cannot lend its worker. */
export function earlyWorkerKey() {
  const { scripts, runtime } = folder.manifest;
  return Symbol.for(JSON.stringify([folder.base, scripts.worker, runtime]));
}

export const reason = (error: unknown) => (error instanceof Error ? error.message : String(error));
