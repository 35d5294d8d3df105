// node scripts/screenshot.mjs BINARY OUT: a picture of the page on examples/ledger.js, with a card and a call graph open.
import { withServedPage } from "../tests/support/chromium.mjs";

const [binary, out] = process.argv.slice(2);
await withServedPage(binary, ["serve", "examples/ledger.js"], async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(`${url}#file=examples/ledger.js&line=40&column=1&function=function`);
  await page.locator(".graph").waitFor();
  await page.locator(".source .cm-scroller").evaluate((scroller) => (scroller.scrollTop = 26 * 20));
  await page.locator('.hint[aria-label="return: Entry"]').hover();
  await page.locator(".card").waitFor();
  await page.screenshot({ path: out });
});
