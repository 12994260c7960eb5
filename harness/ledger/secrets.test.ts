import { expect, test } from "vitest";
import { Secrets } from "./secrets.ts";

test("a secret that holds another is redacted whole", () => {
  const secrets = new Secrets();
  secrets.add("my-house", "https://alerts.example/my-house/token-1234");
  expect(secrets.redact("POST https://alerts.example/my-house/token-1234 as my-house")).toBe(
    "POST [redacted] as [redacted]",
  );
});

test("a password that is one of a record's own words leaves the record readable", () => {
  const secrets = new Secrets();
  secrets.add("finished", "sk-only-letters");
  expect(
    secrets.redactJson({
      type: "grade.finished",
      reason: "password=finished",
      payload: "finished",
      key: "sk-only-letters",
    }),
  ).toEqual({
    type: "grade.finished",
    reason: "password=[redacted]",
    payload: "[redacted]",
    key: "[redacted]",
  });
});
