// Starts the Chromium that is on the PATH, or that $CHROMIUM names.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** @returns {Promise<import("playwright-core").Browser>} */
export function launchChromium() {
  const candidates = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("chromium is not on the PATH: install it, or name it in CHROMIUM");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}

/**
 * Starts `typescope serve` or `view` on a free port, and a browser, for as long as `use` takes.
 * @param {string} binary
 * @param {string[]} args
 * @param {(browser: import("playwright-core").Browser, url: string) => Promise<void>} use
 * @returns {Promise<void>}
 */
export async function withServedPage(binary, [command, ...rest], use) {
  const browser = await launchChromium();
  const server = spawn(binary, [command, "--port", "0", ...rest], { stdio: ["ignore", "ignore", "pipe"] });
  try {
    let printed = "";
    const url = await new Promise((resolve, reject) => {
      server.stderr.on("data", (text) => {
        const found = /See the types at (\S+)\n/.exec((printed += text));
        if (found) resolve(found[1]);
      });
      server.on("error", reject).on("close", () => reject(new Error(printed)));
    });
    await use(browser, url);
  } finally {
    server.kill();
    await browser.close();
  }
}
