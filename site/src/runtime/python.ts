/** Starts Pyodide and installs our wheel, from files that the caller has obtained. */
import { loadPyodide, type PyodideInterface } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

const INDEX = "gramarium:/";

export type RuntimeFiles = Record<"wasm" | "stdlib" | "micropip" | "wheel", Promise<Response>>;

const bytesOf = async (file: Promise<Response>) => new Uint8Array(await (await file).arrayBuffer());

export async function install(python: PyodideInterface, name: string, file: Promise<Response>) {
  const path = `/tmp/${name}-0-py3-none-any.whl`;
  python.FS.writeFile(path, await bytesOf(file));
  await python.runPythonAsync(
    `import micropip; await micropip.install("emfs:${path}", deps=False)`,
  );
}

export async function startPython(engine: string, files: RuntimeFiles): Promise<PyodideInterface> {
  // Pyodide only logs a failure to compile, and would leave its caller waiting for ever.
  const compile = WebAssembly.instantiateStreaming;
  const failed = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) =>
      compile(...given).catch((error) => {
        reject(error);
        return new Promise<never>(() => {});
      });
  });
  const network = self.fetch;
  self.fetch = (address) => (String(address).endsWith(".wasm") ? files.wasm : files.stdlib);
  try {
    const createPyodideModule = (await import(engine)).default;
    const lockFileContents = JSON.stringify({ info, packages: {} });
    const options = {
      indexURL: INDEX,
      packageBaseUrl: INDEX,
      lockFileContents,
      createPyodideModule,
    };
    const python = await Promise.race([loadPyodide(options), failed]);
    // The heap is mostly long-lived counts, which the cycle collector would scan again and again.
    python.runPython("import gc; gc.set_threshold(200_000)");
    python.unpackArchive(await bytesOf(files.micropip), "wheel");
    await install(python, "gramarium", files.wheel);
    return python;
  } finally {
    self.fetch = network;
  }
}
