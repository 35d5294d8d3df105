// Starts the Chromium that is on the PATH, or that $CHROMIUM names.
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
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}
