import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, noChromium } from "../../../test/support/chromium.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { buildsIn, fixedBuild } from "../../../test/support/records.ts";
import { historyOf } from "../../watch/history/history.ts";
import { render } from "../formats.ts";
import { readReport } from "../report.ts";
import { timeTicks } from "./time-ticks.ts";

const MARKUP = `"'></title></svg><img src=x><script>document.title="ran"</script>]]>`;
const day = (days) => Date.parse("2026-01-05T00:00Z") + days * 86_400_000;
const span = (from, to, celsius, heating) => ({ fromMs: day(from), toMs: day(to), celsius, target: 20, heating });

/** Ten days: heated on the second, with a minute at 36 °C after it, and not watched on the fifth and sixth. */
function houseFrom(first) {
  const spans = [
    span(0, 1, 18, false),
    span(1, 2, 19, true),
    span(2, 2.001, 36, false),
    span(2.001, 4, 19, false),
    span(6, 10, 20, false),
  ];
  const shifted = spans.map((each) => ({ ...each, fromMs: each.fromMs + first, toMs: each.toMs + first }));
  const incident = {
    id: "i",
    kind: "too-hot",
    subject: "hall",
    text: `Hot ${MARKUP}`,
    atMs: day(3) + first,
    endedMs: day(7) + first,
  };
  const history = historyOf({
    recorded: {
      watched: shifted,
      rooms: new Map([
        ["hall", shifted],
        ["attic", shifted],
      ]),
      incidents: [incident],
    },
    deploys: [{ atMs: day(8) + first, action: "rollback", outcome: "deployed", build: "fixed", house: null }],
    house: {
      timezone: "UTC",
      rooms: [
        { name: "hall", label: `Hall ${MARKUP}` },
        { name: "attic", label: "Attic" },
      ],
    },
  });
  return { history, problems: [] };
}

async function pageOf(builds, house, isPublic) {
  return render(await readReport(builds), "html", { builds, isPublic, house });
}

test("the public page is the same whenever the house was heated, and has no plot of its schedules", async () => {
  const builds = buildsIn(folderWith());
  await (await fixedBuild(builds)).soak();
  const [now, later, whole] = [
    await pageOf(builds, houseFrom(0), true),
    await pageOf(builds, houseFrom(day(1) - day(0)), true),
    await pageOf(builds, undefined, false),
  ];
  expect(now).toBe(later);
  expect(now).toContain("2 rooms over 10 days, with 0 deploys, 1 rollback and 1 incident");
  expect(whole).toContain('<path class="target"');
  expect(now).not.toMatch(/<path class="target"|Attic|Hot /);
});

test.each([
  ["2026-03-29T00:00+01:00", 23, 4, "Sun 29,06:00,12:00,18:00,Mon 30"],
  ["2026-03-29T01:00+01:00", 2, 2, "01:00,03:00,04:00"],
  ["2026-01-01T10:00+01:00", 30 * 24, 5, "5 Jan,12 Jan,19 Jan,26 Jan"],
  ["2026-01-01T10:00:20+01:00", 1 / 60, 2, "10:00:30,10:01:00"],
])("the ticks from %s, for %d hours, are round on the house's clocks", (from, hours, count, texts) => {
  const period = { fromMs: Date.parse(from), toMs: Date.parse(from) + hours * 3_600_000 };
  expect(
    timeTicks(period, "Europe/Berlin", count)
      .map(({ text }) => text)
      .join(),
  ).toBe(texts);
});

describe.skipIf(noChromium)("in Chromium", () => {
  test("each room is drawn to scale, can be zoomed and saved, and fits a phone", { timeout: 600_000 }, async () => {
    const dir = folderWith();
    writeFileSync(join(dir, "page.html"), await pageOf(buildsIn(dir), houseFrom(0), false));
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ offline: true });
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    await page.goto(pathToFileURL(join(dir, "page.html")).href);
    const [hall, attic] = [0, 1].map((index) => page.locator("svg:visible").nth(index));
    const box = (selector) =>
      hall
        .locator(selector)
        .first()
        .evaluate((shape) => {
          const { x, width } = shape.getBBox();
          return { x, width };
        });
    const whole = await box(".rule");
    const daysOf = async (selector) => {
      const { x, width } = await box(selector);
      return [x, x + width].map((each) => Math.round((100 * (each - whole.x)) / whole.width) / 10);
    };
    expect([await daysOf(".unknown"), await daysOf(".wash"), await daysOf(".pole")]).toEqual([
      [4, 6],
      [3, 7],
      [8, 8],
    ]);
    const isHeated = (days) =>
      hall
        .locator(".heat")
        .evaluate((area, x) => area.isPointInFill(new DOMPoint(x, 185)), whole.x + (days * whole.width) / 10);
    expect([await isHeated(0.9), await isHeated(1.1), await isHeated(1.9), await isHeated(2.1)]).toEqual([
      false,
      true,
      true,
      false,
    ]);
    // The line breaks once, and the minute at 36 °C takes it nearly to the top.
    expect((await hall.locator(".temperature").getAttribute("d")).match(/M/g)).toHaveLength(2);
    expect(await hall.locator(".temperature").evaluate((line) => line.getBBox().y)).toBeLessThan(40);
    expect(await attic.locator(".incident").count()).toBe(0);
    expect(await page.locator("img, script").count()).toBe(0);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Save the chart of Hall" }).click(),
    ]);
    expect(download.suggestedFilename()).toBe("hall-2026-01-05-to-2026-01-14.svg");
    await download.saveAs(join(dir, "hall.svg"));
    expect(readFileSync(join(dir, "hall.svg"), "utf8")).not.toContain("var(");

    await page.setViewportSize({ width: 360, height: 740 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.getByText("Last 24 hours").click();
    expect(await page.locator("svg:visible").count()).toBe(2);
    expect(await hall.textContent()).toContain("12:00");
    expect(complaints).toEqual([]);

    await page.goto(pathToFileURL(join(dir, "hall.svg")).href);
    expect(await page.locator("parsererror, script, img").count()).toBe(0);
    expect(await page.locator("text").allTextContents()).toContain(`1. Thu 2026-01-08 00:00, incident: Hot ${MARKUP}`);
  });
});
