// A guest's first steps in the playground.
import { type BrowserContext, type Page } from 'playwright-core';
import { button, photograph } from './browser.ts';
import { env, sql } from './world.ts';

/** A new tab with a new guest. */
export async function enter(context: BrowserContext, chosenName?: string) {
  const page = await context.newPage();
  await page.goto(env.SUPABASE_URL);
  if (chosenName) await page.getByLabel('이름').fill(chosenName);
  const name = await page.getByLabel('이름').inputValue();
  await photograph(page, 'gate');
  await button(page, '손님으로 시작하기').click();
  await page.getByText('실시간 연결됨').waitFor();
  const [{ id }] = await sql<
    [{ id: string }]
  >`select id from profiles where character->>'name' = ${name}`;
  return { page, name, id };
}

export async function travel(page: Page, place: string) {
  await button(page.getByRole('navigation', { name: '길' }), place).click();
  await page.getByRole('heading', { name: place }).waitFor();
}
