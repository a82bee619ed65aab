// Whether a page can be read.

import type { Page } from "playwright-core";

/** The texts in sight whose contrast is below 4.5:1. Disabled and faded things are exempt, as in WCAG. */
export const faintTexts = (page: Page) =>
  page.evaluate(() => {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const found = new Set<string>();
    for (const element of pixel ? document.querySelectorAll("#app *") : []) {
      const text = [...element.childNodes].find((node) => node instanceof Text && node.data.trim());
      if (!pixel || !text || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
        continue;
      if (element.closest(":disabled, option")) continue;
      const grounds = [];
      for (let above: Element | null = element; above; above = above.parentElement)
        grounds.unshift(getComputedStyle(above).backgroundColor);
      const [ground = 0, ink = 0] = [grounds, [getComputedStyle(element).color]].map((colours) => {
        for (pixel.fillStyle of colours) pixel.fillRect(0, 0, 1, 1);
        const linear = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) =>
          byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
        );
        return [0.2126, 0.7152, 0.0722].reduce(
          (sum, share, index) => sum + share * (linear[index] ?? 0),
          0.05,
        );
      });
      const ratio = Math.max(ground, ink) / Math.min(ground, ink);
      if (ratio < 4.5)
        found.add(`${element.tagName}.${element.className} "${text.textContent ?? ""}" ${ratio.toFixed(2)}`);
    }
    return [...found];
  });
