// Drives Firefox and WebKit, which Playwright can do only with builds of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Builder, By, type WebDriver, type WebElement } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { expect, PAGE_FILE } from "./page";

const PATIENCE = { timeout: 30_000, intervals: [100] };

/** Serves the page on loopback, and refuses all else. */
export async function serve(): Promise<{ server: Server; host: string }> {
  const server = createServer(({ url }, response) => {
    if (url !== "/evenhand.html") response.writeHead(404).end();
    else response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(PAGE_FILE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

/** For each engine, its driver's command and what to ask of it. `host` is the tests' own server. */
export const ENGINES = {
  Firefox: (port: number, host: string) => ({
    command: ["geckodriver", `--port=${port}`, "--websocket-port=0"],
    capabilities: {
      browserName: "firefox",
      // Whatever Firefox still wants from the network ends at our server.
      proxy: { proxyType: "manual", httpProxy: host, sslProxy: host },
      "moz:firefoxOptions": { args: ["-headless"], prefs: QUIET_FIREFOX },
    },
  }),
  // This browser has no updates or telemetry, and no way to run without a display.
  WebKit: (port: number) => ({
    command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: { browserName: "MiniBrowser" },
  }),
};

/** Starts a browser with a profile of its own. `stop` ends it and all that it started. */
export async function launch(engine: keyof typeof ENGINES, host: string) {
  const port = await findFreePort("127.0.0.1");
  const { command, capabilities } = ENGINES[engine](port, host);
  const home = mkdtempSync(join(tmpdir(), "evenhand-browser-"));
  const child = spawn(command[0]!, command.slice(1), {
    detached: true,
    stdio: "ignore",
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8" },
  });
  await once(child, "spawn");
  const ended = once(child, "exit");
  const end = async () => {
    if (child.exitCode === null) process.kill(-child.pid!);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  try {
    const address = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${address}/status`)).toPass(PATIENCE);
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(address)
      .withCapabilities(capabilities)
      .build();
    return { tab: new Tab(driver), stop: () => driver.quit().finally(end) };
  } catch (error) {
    await end();
    throw error;
  }
}

/** A page, in which things are found by their labels. Each step waits until it can be taken. */
export class Tab {
  constructor(private readonly driver: WebDriver) {}

  async open(address: string): Promise<void> {
    await this.driver.get("about:blank");
    await this.driver.get(address);
    await this.watch();
  }

  async reload(): Promise<void> {
    await this.expectNoThrow();
    await this.driver.navigate().refresh();
    await this.watch();
  }

  private async watch(): Promise<void> {
    await this.driver.executeScript(`
      window.thrown = [];
      addEventListener("error", ({ message }) => thrown.push(message));
      addEventListener("unhandledrejection", ({ reason }) => thrown.push(String(reason)));`);
  }

  async expectNoThrow(): Promise<void> {
    expect(await this.driver.executeScript("return thrown")).toEqual([]);
  }

  /** Tries until the element is there and the step works, since a view may be drawn again. */
  private async at<T>(path: string, step: (element: WebElement) => Promise<T>): Promise<T> {
    let result: T | undefined;
    try {
      await expect(async () => {
        result = await step(await this.driver.findElement(By.xpath(path)));
      }).toPass(PATIENCE);
    } catch (cause) {
      const page = await this.driver.executeScript("return [document.body.innerText, thrown]");
      throw new Error(`Gave up at ${path}. The page says:\n${page}`, { cause });
    }
    return result as T;
  }

  /** A driver's click misses with no error if the page moves under it, so a script presses. */
  press(name: string): Promise<void> {
    const path = `//button[normalize-space()="${name}"][not(@disabled)]`;
    return this.at(path, (button) => this.driver.executeScript("arguments[0].click()", button));
  }

  /** Types key by key, after what the field holds. */
  type(label: string, text: string): Promise<void> {
    return this.at(fieldPath(label), (field) => field.sendKeys(text));
  }

  /** Replaces all that a field holds. */
  paste(label: string, text: string): Promise<void> {
    const script = `arguments[0].value = arguments[1];
      arguments[0].dispatchEvent(new Event("input", { bubbles: true }));`;
    return this.at(fieldPath(label), (field) => this.driver.executeScript(script, field, text));
  }

  /** Gives a file of these bytes to the button with this name. */
  openFile(name: string, bytes: Buffer): Promise<void> {
    const script = `const chosen = new DataTransfer();
      chosen.items.add(new File([Uint8Array.from(arguments[1])], "file.txt"));
      arguments[0].files = chosen.files;
      arguments[0].dispatchEvent(new Event("change"));`;
    const path = `//label[normalize-space()="${name}"]/input`;
    return this.at(path, (input) => this.driver.executeScript(script, input, [...bytes]));
  }

  /** Goes to another page while a field is still being changed, and then comes back. */
  async leaveWhileTyping(label: string): Promise<void> {
    const address = await this.driver.getCurrentUrl();
    const script = `const field = arguments[0];
      setInterval(() => {
        field.value += "x";
        field.dispatchEvent(new Event("input"));
      });
      setTimeout(() => location.assign("about:blank"), 200);`;
    await this.at(fieldPath(label), (field) => this.driver.executeScript(script, field));
    await expect(async () => expect(await this.driver.getCurrentUrl()).toBe("about:blank")).toPass(
      PATIENCE,
    );
    await this.open(address);
  }

  expectValue(label: string, value: string): Promise<void> {
    return this.at(fieldPath(label), async (field) =>
      expect(await field.getProperty("value")).toBe(value),
    );
  }

  /** Waits until the region of this name has such a text, and gives what matched. */
  expectText(region: string, wanted: RegExp): Promise<string> {
    return this.at(`//*[@aria-label="${region}"]`, async (element) => {
      const text = await element.getProperty("textContent");
      expect(text).toMatch(wanted);
      return wanted.exec(text)![0];
    });
  }
}

const fieldPath = (label: string): string =>
  `//*[self::input or self::textarea][@aria-label="${label}" or @id=//label[normalize-space()="${label}"]/@for]`;
