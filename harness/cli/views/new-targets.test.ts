import { expect, it } from "vitest";
import { houseSchema } from "../../house-config/settings.ts";
import { alertWarnings } from "./approval.ts";
import { unaskedResult } from "./new-targets.ts";

it("says before the yes that harness.yaml takes effect, and that it leaves the house with no alerts", () => {
  const running = { build: "one", house: { text: "target: 20\n" } };
  const warnings = alertWarnings(houseSchema.parse({}));
  const { text } = unaskedResult({ running, houseFile: { text: "target: 21\n" }, digest: "abc", warnings });
  expect(text).toMatch(/\+target: 21.*harness.yaml take effect.*no destination for alerts.*--digest abc/s);
});
