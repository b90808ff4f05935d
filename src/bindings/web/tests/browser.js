// Serves the built page from a subdirectory, as a plain host would, and opens it in Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { env } from "node:process";

import { chromium, firefox } from "playwright-core";

export const root = join(import.meta.dirname, "../../../..");
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve(directory) {
  const server = createServer(async (request, response) => {
    const name =
      new URL(request.url, "http://localhost").pathname.replace("/games/sudoku/", "") ||
      "index.html";
    // Browsers ask for it by themselves on any page that names no icon.
    if (name === "/favicon.ico") return response.writeHead(204).end();
    const body = await readFile(join(directory, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/games/sudoku/`, close };
}

/** `FIREFOX=/path/to/firefox` runs the tests there. */
export function launch() {
  if (env.FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: env.FIREFOX });
  const onPath = env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
  return chromium.launch({ executablePath: env.CHROMIUM ?? onPath.find(existsSync) });
}

/** A page, with what a player does and sees on it. */
export class Visitor {
  faults = [];

  static async arrive(browser, url, options = DESKTOP) {
    const visitor = new Visitor();
    visitor.url = url;
    visitor.context = await browser.newContext(options);
    visitor.context.setDefaultTimeout(30_000);
    visitor.context.on("weberror", (error) => visitor.faults.push(String(error.error())));
    visitor.context.on(
      "console",
      (line) => line.type() === "error" && visitor.faults.push(line.text()),
    );
    visitor.context.on(
      "request",
      (request) =>
        request.url().includes(new URL(url).origin) || visitor.faults.push(request.url()),
    );
    return visitor;
  }

  /** Opens a new tab in place of the last. */
  async visit(hash = "") {
    await this.page?.close();
    this.page = await this.context.newPage();
    await this.page.goto(this.url + hash);
    await this.page.locator(".given").first().waitFor();
    if (hash.length === 84) await this.sees(hash.slice(3));
  }

  async leave() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }

  cell(index) {
    return this.page.getByRole("gridcell").nth(index);
  }

  button(name) {
    return this.page.getByRole("button", { name: new RegExp(`^${name}\\b`) }).first();
  }

  /** As a person would: late enough after the last press that the two are no double tap. */
  async press(name) {
    await this.page.waitForTimeout(Math.max((this.pressed ?? 0) + 420 - Date.now(), 0));
    await this.button(name).click();
    this.pressed = Date.now();
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#heading").filter({ hasNotText: "Loading" }).waitFor();
  }

  /** Opens one more tab, and returns a visitor for it. */
  async beside(hash = "") {
    const other = Object.assign(new Visitor(), this, { page: undefined });
    await other.visit(hash);
    return other;
  }

  /** Changes a setting. */
  async set(label, value) {
    await this.press("More");
    const field = this.page.getByLabel(label);
    await (value ? field.selectOption(value) : field.click());
    await this.keys("Escape");
  }

  /** Opens a variant by its link. */
  async follow(link) {
    await this.page.goto(this.url + link.replace(/.*app\//, "#"));
    await this.page.locator("#rules li").first().waitFor();
  }

  /** Opens the page on this storage alone. */
  async plant(stored) {
    await this.page.goto(`${this.url}icon.svg`);
    await this.page.evaluate((stored) => {
      localStorage.clear();
      Object.assign(localStorage, stored);
    }, stored);
    await this.page.goto(this.url);
    await this.page.locator("#heading").filter({ hasNotText: "Loading" }).waitFor();
  }

  /** A key as a keyboard of another kind sends it. */
  send(key) {
    return this.page.evaluate(
      (key) =>
        document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", { bubbles: true, ...key }),
        ),
      key,
    );
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits for these words in the heading or the message. */
  reads(words) {
    return this.page.locator("#heading, #message").filter({ hasText: words }).first().waitFor();
  }

  /** Waits for a cell to be announced so. */
  hears(index, words, size = 9) {
    const name = `Row ${Math.floor(index / size) + 1}, column ${(index % size) + 1}, ${words}`;
    return this.page.getByRole("gridcell", { name, exact: true }).waitFor();
  }

  /** The digits on the board, with 0 for a blank. */
  async digits() {
    const labels = await this.page
      .getByRole("gridcell")
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
    return labels.map((label) => /, ([1-9A-G])(,|$)/.exec(label)?.[1] ?? 0).join("");
  }

  /** Waits for these digits. */
  async sees(digits) {
    for (let tries = 0; tries < 1000 && (await this.digits()) !== digits; tries++)
      await this.page.waitForTimeout(20);
    assert.equal(await this.digits(), digits);
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      // Firefox empties the data of a ClipboardEvent that a script has made.
      document.body.dispatchEvent(
        Object.assign(new Event("paste", { bubbles: true }), { clipboardData }),
      );
    }, text);
  }

  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }
}
