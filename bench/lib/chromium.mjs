// Headless Chromium, from CHROMIUM or PATH.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launchChromium = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
