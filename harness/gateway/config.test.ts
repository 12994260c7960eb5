import { expect, test } from "vitest";
import { networkSchema } from "./config.ts";

test("no section means the five presets and nothing else", () => {
  const presets = ["npm", "apt", "go", "pip", "github"];
  expect(networkSchema.parse(undefined)).toEqual({ presets, allow: [], deny: [], closed: [], houseHosts: [] });
});

test.each([
  [{ allow: [{ host: "*" }] }, "write a host"],
  [{ allow: [{ host: "https://a.test" }] }, "write a host"],
  [{ deny: [{ host: "a.test:8080" }] }, "keys of their own"],
  [{ deny: [{ host: "a.test", path: "/x/*" }] }, "no wildcard"],
  [{ deny: [{ host: "a.test", method: "GET" }] }, "Unrecognized key"],
  [{ presets: ["cargo"] }, "Invalid option"],
  [{ closed: ["*.a.test"] }, "write a site"],
  [{ houseHosts: ["192.168.1.0/24"] }, "write a host name"],
  [{ houseHosts: ["my house"] }, "write a host name"],
])("%j is refused", (section, message) => {
  expect(networkSchema.safeParse(section).error?.message).toContain(message);
});
