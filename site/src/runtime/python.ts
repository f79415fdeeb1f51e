/** Starts Pyodide and installs our wheel, from files that the caller has obtained. */
import { loadPyodide, type PyodideInterface } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

const INDEX = "gramarium:/";

export type RuntimeFiles = Record<"wasm" | "stdlib" | "micropip" | "wheel", Promise<Response>>;

export async function unpack(file: Promise<Response>) {
  const stream = (await file).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function writeWheel(python: PyodideInterface, name: string, wheel: Uint8Array) {
  const path = `/tmp/${name}-0-py3-none-any.whl`;
  python.FS.writeFile(path, wheel);
  return path;
}

export async function install(python: PyodideInterface, name: string, wheel: Uint8Array) {
  const path = writeWheel(python, name, wheel);
  await python.runPythonAsync(
    `import micropip; await micropip.install("emfs:${path}", deps=False)`,
  );
}

/** Adds the standard modules that start-up does not need. */
export function addLibrary(python: PyodideInterface, archive: Uint8Array) {
  python.FS.writeFile("/lib/library.zip", archive);
  python.runPython(`import sys; sys.path.append("/lib/library.zip")`);
}

export async function startPython(engine: string, files: RuntimeFiles): Promise<PyodideInterface> {
  // Pyodide would do these one after another, and would only log a failure and then wait for ever.
  const wheels = Promise.all([unpack(files.micropip), unpack(files.wheel)]);
  wheels.catch(() => {}); // They are awaited below, unless something else fails first.
  const [{ default: createPyodideModule }, module, stdlib] = await Promise.all([
    import(engine),
    WebAssembly.compileStreaming(files.wasm),
    unpack(files.stdlib),
  ]);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const network = self.fetch;
  self.fetch = async (address, options) =>
    String(address).startsWith(INDEX)
      ? new Response(String(address).endsWith(".zip") ? stdlib : null)
      : network(address, options);

  const lockFileContents = JSON.stringify({ info, packages: {} });
  const options = { indexURL: INDEX, packageBaseUrl: INDEX, lockFileContents, createPyodideModule };
  const python = await loadPyodide(options);
  self.fetch = network;
  const [micropip, wheel] = await wheels;
  // The heap is mostly long-lived counts, which the cycle collector would scan again and again.
  python.runPython(`import gc, sys
gc.set_threshold(200_000)
sys.path.append("${writeWheel(python, "micropip", micropip)}")`);
  await install(python, "gramarium", wheel);
  return python;
}
