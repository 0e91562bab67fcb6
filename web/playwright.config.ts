// GRIDSPIN is the command to compare with, and CHROMIUM the browser if `chromium` is not on the PATH.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4179;
/** Not the root, since the site must work under any path. */
const PATH = "/any/path/";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  workers: 2,
  webServer: { command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${PATH}`, port: PORT },
  use: {
    baseURL: `http://127.0.0.1:${PORT}${PATH}`,
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: ["--disable-background-networking", "--disable-quic"],
    },
  },
});
