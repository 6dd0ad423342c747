// A real VS Code, with the package installed: code-server, in Debian's Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

export const scratch = mkdtempSync(join(tmpdir(), "ocsemu-editor-"));
export let page: Page;

const ADDRESS = "127.0.0.1:8080"; // in a network of its own
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** The result ends it. */
export async function startEditor(): Promise<() => Promise<void>> {
  const data = join(scratch, "data");
  mkdirSync(join(data, "User"), { recursive: true });
  writeFileSync(join(data, "User/settings.json"), JSON.stringify(SETTINGS));
  const places = ["--user-data-dir", data, "--extensions-dir", join(scratch, "extensions")];
  const unseen = { SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
  const env = { ...process.env, ...unseen, HOME: scratch, EXTENSIONS_GALLERY: "{}" };
  const vsix = resolve("build-vscode/ocsemu-linux-x64.vsix");
  execFileSync("code-server", [...places, "--install-extension", vsix], { env });

  const quiet = ["telemetry", "update-check", "workspace-trust"].map((what) => `--disable-${what}`);
  const words = [...places, ...quiet, "--bind-addr", ADDRESS, "--auth", "none"];
  const server = spawn("code-server", words, { env, detached: true, stdio: "pipe" });
  for await (const line of createInterface(server.stdout)) if (line.includes("listening")) break;
  server.stdout.resume();
  server.stderr.resume();

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  page.setDefaultTimeout(90_000);
  return async () => {
    await browser.close();
    if (server.pid) process.kill(-server.pid);
    await once(server, "close");
    rmSync(scratch, { recursive: true, maxRetries: 5 });
  };
}

export async function openFolder(folder: string): Promise<void> {
  await page.goto(`http://${ADDRESS}/?folder=${encodeURIComponent(folder)}`);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
}

/** Waits until such an element holds this text. */
export async function shown(selector: string, text: string | RegExp = ""): Promise<Locator> {
  const element = page.locator(selector).filter({ hasText: text, visible: true }).first();
  await element.waitFor();
  return element;
}

/** Waits for a decoration after a line. Its text is only in a style. */
export async function besideLine(line: RegExp, text: RegExp): Promise<void> {
  await page.waitForFunction(
    ([line, text]) =>
      [...document.querySelectorAll(".view-line")]
        .filter((row) => line.test(row.textContent))
        .flatMap((row) => [...row.querySelectorAll("span")])
        .some((span) => text.test(getComputedStyle(span, "::after").content)),
    [line, text] as const,
  );
}

export async function click(selector: string, text: string | RegExp = ""): Promise<void> {
  await (await shown(selector, text)).click();
}

/** Types into the palette, and takes the first entry once that holds `label`. */
export async function pick(typed: string, label: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(typed);
  await shown(".quick-input-list .monaco-list-row.focused", label);
  await page.keyboard.press("Enter");
}

export const runCommand = (title: string): Promise<void> => pick(`>${title}`, title);

/** The newest webview, which is a frame in a frame. */
export const webview = (title: string): FrameLocator =>
  page
    .locator("iframe.webview:visible")
    .last()
    .contentFrame()
    .frameLocator(`iframe#active-frame[title="${title}"]`);

export async function screenshot(name: string): Promise<void> {
  await page.screenshot({ path: `build-vscode/screenshots/${name.replace(/\W+/g, "-")}.png` });
}
