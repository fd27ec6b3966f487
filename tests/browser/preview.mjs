// A running `kineo view` on a scratch copy of the examples, with a page that shows it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

if (!process.env.KINEO) throw new Error("set KINEO to the path of the kineo binary");
const KINEO = resolve(process.env.KINEO);
const EXAMPLES = new URL("../../examples", import.meta.url);

export class Preview {
  folder = mkdtempSync(join(tmpdir(), "kineo-view-"));
  /** Exceptions in the page, and whatever its security policy refused. */
  errors = [];
  #server;

  constructor() {
    cpSync(EXAMPLES, this.folder, { recursive: true });
  }

  /** Runs `kineo view` with `words` after it, and opens its address with `hash` after that. */
  async open(browser, words, hash = "", options = {}) {
    const stdio = ["ignore", "pipe", "ignore"];
    this.#server = spawn(KINEO, ["view", "--no-open", ...words], { cwd: this.folder, stdio });
    for await (const line of createInterface(this.#server.stdout)) {
      this.address = line;
      break;
    }
    if (!this.address) throw new Error(`kineo view ${words.join(" ")} printed no address`);
    this.page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    this.page.on("pageerror", (error) => this.errors.push(error.stack));
    this.page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.errors.push(message.text());
    });
    await this.page.goto(this.address + hash);
    return this.page;
  }

  /** Runs another command in the same folder, and gives what it printed. */
  kineo(...words) {
    return execFileSync(KINEO, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  read(file, encoding) {
    return readFileSync(join(this.folder, file), encoding);
  }

  /** Saves as many editors do, by renaming a new file over the old one. */
  save(file, content) {
    const path = join(this.folder, file);
    writeFileSync(`${path}.tmp`, content);
    renameSync(`${path}.tmp`, path);
  }

  /** Saves a text with the first match of `old` replaced. */
  edit(file, old, replacement) {
    const text = this.read(file, "utf8");
    const edited = text.replace(old, replacement);
    if (edited === text) throw new Error(`${file} does not hold ${old}`);
    this.save(file, edited);
  }

  async stopServer() {
    if (this.#server?.kill()) await once(this.#server, "exit");
  }

  async close() {
    await this.page?.close();
    await this.stopServer();
    rmSync(this.folder, { recursive: true });
  }
}
