import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];

/** Pyodide fetches its own files by name, so they are copied as they are. */
const pyodide: Plugin = {
  name: "pyodide",
  generateBundle() {
    for (const name of PYODIDE) {
      const source = readFileSync(new URL(`node_modules/pyodide/${name}`, import.meta.url));
      this.emitFile({ type: "asset", fileName: `pyodide/${name}`, source });
    }
  },
};

export default defineConfig({
  // Relative addresses work under any path of a host.
  base: "./",
  plugins: [pyodide],
  worker: { format: "es" },
  build: { license: { fileName: "licenses.md" }, cssTarget: ["chrome123", "firefox120", "safari17.5"] },
});
