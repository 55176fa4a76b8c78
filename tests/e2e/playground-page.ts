// A visitor to the playground, on a desktop or a phone.
import assert from 'node:assert/strict';
import { after, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  Locator,
  Page,
} from 'playwright-core';
import { button, launchBrowser, openBrowserWindow } from './browser.ts';
import { env, sql } from './world.ts';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** A little more than the page takes for a double click. */
const BETWEEN_CLICKS_MS = 520;

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** Runs in the page. The gate may show only to someone who has not played here, or has just signed out. */
function watchTheGate() {
  const slot = new URLSearchParams(location.search).get('player') ?? '1';
  const played = `test:${slot}:has-played`;
  let hasSignedOut = false;
  new MutationObserver(() => {
    if (hasSignedOut) return localStorage.removeItem(played);
    if (document.querySelector('.frame')) localStorage.setItem(played, 'yes');
    if (document.querySelector('.gate') && localStorage.getItem(played))
      console.error('The gate showed to a player.');
  }).observe(document, { childList: true, subtree: true });
  addEventListener(
    'click',
    ({ target }) => {
      hasSignedOut ||= (target as Element).closest('dialog .primary')?.textContent === '로그아웃';
    },
    { capture: true },
  );
}

/** A browser of its own. The test fails if the gate ever shows in it to a player. */
export async function newDevice(t: TestContext, device: BrowserContextOptions = DESKTOP) {
  const context = await openBrowserWindow(
    t,
    await (browser ??= launchBrowser()),
    [env.SUPABASE_URL],
    device,
  );
  await context.addInitScript(watchTheGate);
  return context;
}

export async function open(context: BrowserContext, address = '') {
  const page = await context.newPage();
  await page.goto(new URL(address, env.SUPABASE_URL).href);
  return page;
}

export const isLive = (page: Page) =>
  page.getByText('실시간 연결됨').waitFor({ state: 'attached' });

/** Goes through the gate under the name that it has, or `chosenName`. */
export async function passGate(page: Page, way = '모험 시작하기', chosenName?: string) {
  const name =
    chosenName ?? `${await page.getByLabel('이름').inputValue()}${Math.floor(Math.random() * 100)}`;
  await page.getByLabel('이름').fill(name);
  await tap(button(page, way));
  await isLive(page);
  const [{ id }] = await sql<
    [{ id: string }]
  >`select id from profiles where ${name} in (character->>'name', nickname)`;
  return { page, name, id };
}

/** A new guest with a character. `profile` sets columns, as the operator could. */
export async function adventurer(
  t: TestContext,
  device: BrowserContextOptions = DESKTOP,
  profile?: Record<string, unknown>,
) {
  const guest = await passGate(await open(await newDevice(t, device)));
  if (profile) {
    await sql`update profiles set ${sql(profile)} where id = ${guest.id}`;
    await resync(guest.page);
  }
  return guest;
}

export async function wordPlayer(t: TestContext, device: BrowserContextOptions = DESKTOP) {
  return passGate(await open(await newDevice(t, device)), '끝말잇기만 하기');
}

/** Has the page ask for its state now, as it does when its tab is shown again. */
export async function resync(page: Page) {
  const synced = page.waitForResponse('**/functions/v1/sync');
  await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
  await synced;
}

export const usable = (target: Locator) =>
  target.and(target.page().locator(':not([aria-disabled=true])')).waitFor();

const lastTaps = new WeakMap<Page, { x: number; y: number; at: number }>();

/** A single click: one on the same spot as the last waits until it can no longer be half of a double click. */
export async function tap(target: Locator) {
  await usable(target);
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await target.boundingBox())!;
  const spot = { x: x + width / 2, y: y + height / 2 };
  const last = lastTaps.get(target.page());
  if (last && Math.hypot(spot.x - last.x, spot.y - last.y) < 30)
    await sleep(Math.max(0, last.at + BETWEEN_CLICKS_MS - Date.now()));
  await target.click();
  lastTaps.set(target.page(), { ...spot, at: Date.now() });
}

const READS = ['history', 'list', 'names', 'shop', 'leaderboard'];

/** The reply of the command that `act` sends. */
export async function replyTo(page: Page, name: string, act: () => Promise<unknown>) {
  const [response] = await Promise.all([
    page.waitForResponse(
      (it) =>
        it.url().endsWith(`/functions/v1/${name}`) &&
        !READS.includes(it.request().postDataJSON()?.action),
    ),
    act(),
  ]);
  return response.json();
}

export async function command(target: Locator, name: string) {
  const reply = await replyTo(target.page(), name, () => tap(target));
  assert.ok(reply.success, JSON.stringify(reply));
  return reply;
}

/** The commands that the page sends to a function from now on, once for each idempotency key. */
export function commandsTo(page: Page, name: string) {
  const sent = new Map<string, Record<string, unknown>>();
  page.on('request', (request) => {
    const key = request.headers()['idempotency-key'];
    if (key && request.url().endsWith(`/functions/v1/${name}`))
      sent.set(key, request.postDataJSON());
  });
  return () => [...sent.values()];
}

export const link = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('link', { name, exact: typeof name === 'string' });
export const menu = (page: Page, name: string) =>
  tap(link(page.getByRole('navigation', { name: '메뉴' }), new RegExp(`^${name}`)));
export const dialog = (page: Page) => page.getByRole('dialog').last();
export const notice = (page: Page, text: string | RegExp) =>
  page.getByRole('log', { name: '안내' }).getByText(text).last().waitFor();
export const spoken = (page: Page, text: string | RegExp) =>
  page
    .getByRole('log', { name: '진행 상황' })
    .getByText(text)
    .last()
    .waitFor({ state: 'attached' });

export async function travel(page: Page, place: string) {
  await command(button(page.getByRole('group', { name: '길' }), place), 'travel');
  await page.getByRole('main').getByRole('heading', { name: place }).waitFor();
}

/** Types as a Korean keyboard does: the last syllable is still being composed when Enter comes, once or twice. */
export async function typeWithIme(field: Locator, text: string, enters: 1 | 2 = 2) {
  const page = field.page();
  const ime = await page.context().newCDPSession(page);
  await field.fill(text.slice(0, -1));
  await ime.send('Input.imeSetComposition', {
    text: text.slice(-1),
    selectionStart: 1,
    selectionEnd: 1,
  });
  await ime.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Process',
    code: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await ime.send('Input.insertText', { text: text.slice(-1) });
  if (enters === 2) await page.keyboard.press('Enter');
}
