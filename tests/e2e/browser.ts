// Chromium, for the tests of a page. SCREENSHOTS names a folder for pictures of each screen.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
  type Response,
} from 'playwright-core';

const { CHROMIUM_BIN, SCREENSHOTS } = process.env;
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

let failures = 0;

export const NEEDS_BROWSER = { skip: !CHROMIUM_BIN && 'CHROMIUM_BIN is not set' };

export const launchBrowser = () =>
  chromium.launch({ executablePath: CHROMIUM_BIN, args: OFFLINE_FLAGS });

/** The test fails if a page in it throws, logs an error of its own, or asks any other origin for anything. */
export async function openBrowserWindow(
  t: TestContext,
  browser: Browser,
  origins: string[],
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({
    viewport: { width: 1360, height: 850 },
    locale: 'ko-KR',
    ...options,
  });
  const faults: string[] = [];
  context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 90_000));
  context.on('weberror', (fault) => faults.push(String(fault.error().stack)));
  context.on(
    'console',
    (line) =>
      line.type() === 'error' &&
      !/^(Failed to load resource|WebSocket)/.test(line.text()) &&
      faults.push(line.text()),
  );
  context.on(
    'request',
    (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()),
  );
  t.after(async () => {
    // Where a failed test had got to.
    const isFailed = !Reflect.get(t, 'passed');
    for (const page of isFailed ? context.pages() : [])
      await photograph(page, `failed-${++failures}`);
    if (isFailed && faults.length > 0) t.diagnostic(faults.join('\n'));
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name });
export const row = (within: Page | Locator, text: string) =>
  within.getByRole('listitem').filter({ hasText: text });

export async function photograph(page: Page, name: string) {
  if (SCREENSHOTS)
    await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), animations: 'disabled' });
}

/** Clicks, and returns the reply of the function that the click calls. */
export async function press(target: Locator, name: string) {
  const isReply = (response: Response) =>
    response.url().endsWith(`/functions/v1/${name}`) &&
    response.request().postDataJSON()?.action !== 'history';
  const [response] = await Promise.all([target.page().waitForResponse(isReply), target.click()]);
  const reply = await response.json();
  assert.ok(reply.success, JSON.stringify(reply));
  return reply;
}
