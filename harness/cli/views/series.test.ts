import { expect, it } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { buildsIn, plainBuild } from "../../../test/support/records.ts";
import { seriesTable } from "./series.ts";

it("shows what was spent on a build in which only some roles were scripted", async () => {
  const rowOf = async (plan) => {
    const { ledger } = await plainBuild(buildsIn(folderWith()), plan);
    const [created, ...rest] = await ledger.entries();
    return seriesTable({ builds: [{ id: ledger.id, entries: [{ ...created, scripted: true }, ...rest] }] });
  };
  expect(await rowOf({ scripted: true })).toMatch(/scripted$/);
  expect(await rowOf({ scripted: false })).toMatch(/\$\d+\.\d\d$/);
});
