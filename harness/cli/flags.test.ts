import { expect, test } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { requireFileName } from "./flags.ts";

test.each([
  ["", "is a folder"],
  ["new/", "is a folder"],
  ["file/a.xml", "is not a folder"],
])("the name %j is refused before the work whose result it would lose", (name, message) => {
  expect(() => requireFileName("--junit", `${folderWith({ file: "" })}/${name}`)).toThrow(message);
});
