// Pages made by the built ocsemu, in Debian's Chromium, from a file and with no network.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type BrowserContext, type Page } from "playwright-core";

/** These run from the project's root. */
export const built = (path: string): string => resolve("build", path);
export const scratch = mkdtempSync(join(tmpdir(), "ocsemu-page-"));

/** Script errors, and requests for anything but the page's own parts. */
export const mishaps: string[] = [];

let context: BrowserContext | undefined;

export async function finish(): Promise<void> {
  await context?.close();
  rmSync(scratch, { recursive: true });
}

export function ocsemu(words: string[], input = ""): string {
  return execFileSync(built("ocsemu"), words, {
    cwd: scratch,
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export function makePage(name: string, ...words: string[]): string {
  ocsemu(["inspect", ...words, "--output", name]);
  return name;
}

export async function newPage(): Promise<Page> {
  // A window for each page, or a GPU in software, would cost more than the tests do.
  context ??= await chromium.launchPersistentContext(join(scratch, "profile"), {
    viewport: { width: 1280, height: 720 },
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--autoplay-policy=no-user-gesture-required", "--disable-gpu"],
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("request", (request) => {
    if (!/^(file|blob|data):/.test(request.url())) mishaps.push(request.url());
  });
  return page;
}

export const urlOf = (name: string): string => pathToFileURL(join(scratch, name)).href;

/** Until the cursor has arrived, and has been written into the link. */
export async function arrival(page: Page, link: RegExp = /./): Promise<void> {
  await page.waitForURL((url) => link.test(url.hash));
  await page.locator('.content[aria-busy="false"]').waitFor();
}

/** `x` and `y` are from 0 to 1. */
export async function clickAt(page: Page, selector: string, x: number, y: number): Promise<void> {
  const { width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
  await page.locator(selector).click({ position: { x: x * width, y: y * height }, force: true });
}
