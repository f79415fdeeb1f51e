// Bundles the TypeScript into a folder, and writes down the names that the files were given.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { build, transform } from "esbuild";

const [folder, report] = process.argv.slice(2);

/** Style sheets become strings for shadow roots, where @font-face has no effect. */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const source = readFileSync(path, "utf8").replace(/@font-face\s*{[^}]*}/g, "");
      const { code } = await transform(source, { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  outdir: `${folder}/assets`,
  entryNames: "[name]-[hash]",
  external: ["node:*", "ws"],
  logLevel: "warning",
};

const results = await Promise.all([
  build({
    ...common,
    entryPoints: { app: "src/app.ts" },
    splitting: true,
    chunkNames: "[name]-[hash]",
    loader: { ".woff2": "file" },
    plugins: [cssAsText],
  }),
  build({
    ...common,
    entryPoints: {
      worker: "src/runtime/worker.ts",
      sandbox: "src/runtime/sandbox-worker.ts",
      layout: "src/runtime/layout-worker.ts",
      page: "pages/page.css",
    },
  }),
  // The bundle's last step writes the manifest into this one, and then names it.
  build({
    ...common,
    entryPoints: ["src/early.ts"],
    format: "iife",
    outdir: dirname(report),
    entryNames: "[name]",
  }),
  // The one script whose name stays the same, because pages name it.
  build({ ...common, entryPoints: ["src/gramarium.ts"], outdir: folder, entryNames: "[name]" }),
]);

const outputs = results.slice(0, 2).flatMap(({ metafile }) => Object.entries(metafile.outputs));
const asset = (path) => `assets/${basename(path)}`;
const named = (name) => outputs.find(([path]) => basename(path).startsWith(`${name}-`));
const names = ["app", "worker", "sandbox", "layout", "page"];
const [app, { imports }] = named("app");
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = inputs.map((path) =>
  path.match(/^node_modules\/(.*node_modules\/)?(@[^/]+\/)?[^/]+/),
);

writeFileSync(
  report,
  JSON.stringify({
    entries: Object.fromEntries(names.map((name) => [name, asset(named(name)[0])])),
    preload: [app, ...imports.filter((i) => i.kind === "import-statement").map((i) => i.path)].map(
      asset,
    ),
    packages: [
      ...new Set(packages.filter(Boolean).map(([path]) => path.slice("node_modules/".length))),
    ].sort(),
  }),
);
