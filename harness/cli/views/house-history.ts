import { eventRow, heatingTable, numberedEvents, periodSentence } from "../../report/house/tables.ts";
import { flat, tableText } from "../../report/text.ts";
import type { HouseHistory } from "../../watch/history/history.ts";
import { indented, paragraphs, table } from "./layout.ts";

export function historyText(history: HouseHistory): string {
  if (history.days.length === 0) return periodSentence(history);
  const rows = numberedEvents(history).map((event) => eventRow(event, history).map(flat));
  return paragraphs(
    periodSentence(history),
    `Deploys and incidents\n${indented(table(rows) || "None is recorded.", "  ")}`,
    history.rooms.length > 0 && tableText(heatingTable(history)),
  );
}
