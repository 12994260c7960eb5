import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { installHouse } from "./install.ts";

describe("installing the house config", () => {
  it("never writes into the old file, and keeps a link, the mode and the line ends", () => {
    const dir = folderWith({ "real.yaml": "a: 1\r\n" });
    const [real, link, old] = ["real.yaml", "house.yaml", "old.yaml"].map((name) => join(dir, name));
    chmodSync(real, 0o660);
    symlinkSync("real.yaml", link);
    linkSync(real, old);
    installHouse(link, "a: 2\nb: 3\n");
    expect(readFileSync(old, "utf8")).toBe("a: 1\r\n");
    expect(readFileSync(real, "utf8")).toBe("a: 2\r\nb: 3\r\n");
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(statSync(real).mode & 0o777).toBe(0o660);
    expect(readdirSync(dir).sort()).toEqual(["house.yaml", "old.yaml", "real.yaml"]);
  });
});
