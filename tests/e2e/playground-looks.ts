// What every screen of the playground is held to, at each size.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { photograph } from './browser.ts';

const SIZES = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 360, height: 640 },
  sideways: { width: 640, height: 360 },
  keyboard: { width: 360, height: 320 },
  'sideways-keyboard': { width: 640, height: 170 },
};
type Size = keyof typeof SIZES;

async function seriousFindings(page: Page) {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await (Reflect.get(window, 'axe') as typeof axe).run({
      resultTypes: ['violations'],
    });
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
  });
}

/** Whether all of it is on the screen without scrolling, and nothing lies over its middle. */
const isInView = (target: Locator) =>
  target.evaluate(async (element) => {
    const share = await new Promise<number>((resolve) => {
      new IntersectionObserver(([entry]) => resolve(entry!.intersectionRatio)).observe(element);
    });
    const { x, y, width, height } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return (
      share > 0.98 && (element.contains(top) || getComputedStyle(element).pointerEvents === 'none')
    );
  });

const spillsSideways = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('#app, main, .panel, .scroll, .controls, .top, dialog')]
      .filter(
        (box) => box.scrollWidth > box.clientWidth + 1 && !box.matches('.items, .unseen-text'),
      )
      .map((box) => box.className),
  );

/** At each size: axe finds nothing serious, nothing spills sideways, and `essentials` are in view together. */
export async function inspect(
  page: Page,
  name: string,
  essentials: Locator[] = [],
  sizes?: Size[],
) {
  const own = page.viewportSize()!;
  for (const size of sizes ?? (['desktop', 'phone', 'sideways'] as const)) {
    await page.setViewportSize(SIZES[size]);
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    // Only what has come to rest is judged.
    await page.evaluate(() => {
      for (const animation of document.getAnimations())
        if (animation.effect?.getTiming().iterations !== Infinity) animation.finish();
    });
    await photograph(page, `${name}-${size}`);
    assert.deepEqual(await spillsSideways(page), [], `${name} spills at ${size}`);
    for (const essential of essentials)
      assert.ok(await isInView(essential), `${name} at ${size} hides ${essential}`);
    // The other sizes show the phone's elements in other places.
    if (size === 'desktop' || size === 'phone')
      assert.deepEqual(await seriousFindings(page), [], `${name} at ${size}`);
  }
  await page.setViewportSize(own);
}
