// Awaits main() of a Python script in Pyodide, with the project mounted at /project.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [root, script] = process.argv.slice(2);
const pyodide = await loadPyodide({
  env: { PYTHONHASHSEED: "0", PYTHONPATH: "/project/scripts", PYTHONDONTWRITEBYTECODE: "1" },
});
pyodide.FS.mkdir("/project");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, "/project");
pyodide.runPython("import importlib; importlib.invalidate_caches()");
try {
  await pyodide.runPythonAsync(`${readFileSync(join(root, script), "utf8")}\nawait main()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
