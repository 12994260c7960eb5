import { expect, test } from "vitest";
import { hoursText } from "./tables.ts";

test.each([
  [90, 1440, 0, "1.5"],
  [0, 1440, 0, "0.0"],
  [1, 1440, 0, "0.017"],
  [90, 1439, 1, "1.5"],
  [90, 1430, 10, "≥1.5"],
  [0, 1, 1, "≥0.0"],
  [null, 0, 1440, "?"],
  [null, 0, 0, "–"],
])("%s minutes of heating, with %d known and %d unknown, read as %s", (heating, known, unknown, text) => {
  const time = { heatingMs: heating && heating * 60_000, knownMs: known * 60_000, unknownMs: unknown * 60_000 };
  expect(hoursText(time)).toBe(text);
});
