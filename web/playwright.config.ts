import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const installed = folders.map((folder) => join(folder, "chromium")).find(existsSync);
const PORT = "8317";

export default defineConfig({
  workers: 2,
  reporter: "dot",
  expect: { timeout: 15_000 },
  timeout: 90_000,
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "benches" },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    launchOptions: { executablePath: process.env.CHROMIUM ?? installed },
  },
  webServer: {
    command: "npm run serve",
    env: { PORT },
    url: `http://127.0.0.1:${PORT}`,
    stderr: "ignore",
  },
});
