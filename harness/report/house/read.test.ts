import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { buildsIn, plainBuild } from "../../../test/support/records.ts";
import { FIVE_ROOM_HOUSE } from "../../house-config/five-rooms.ts";
import { readHistory } from "./read.ts";

test("the journal adds another computer's releases, settles an unknown one, and gives the running house", async () => {
  const builds = buildsIn(folderWith());
  const { ledger } = await plainBuild(builds, { id: "here" });
  await ledger.append({ type: "deploy.finished", release: "b", action: "deploy", outcome: "unknown", approval: "d" });
  const release = (id, build, sinceMs) => ({ id, build, sinceMs, action: "deploy", house: { text: FIVE_ROOM_HOUSE } });
  const journal = {
    previous: release("a", "elsewhere", 1000),
    current: release("b", "here", 2000),
    failed: { release: release("c", "elsewhere", 3000), reason: "It crashed.\n  │ its output" },
  };
  const { history } = await readHistory(builds, { journal, nowMs: 4000 }, { timezone: "Asia/Tokyo", rooms: [] }, {});
  expect(history).toMatchObject({
    timezone: "Europe/Berlin",
    period: { fromMs: 1000, toMs: 4000 },
    deploys: [
      { release: "a", outcome: "deployed" },
      { release: "b", outcome: "deployed" },
      { release: "c", outcome: "rolled-back", reason: "It crashed." },
    ],
  });
});
