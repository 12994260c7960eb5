import { storyOfFile } from "../../report/scenario-text.ts";
import { plural } from "../../text.ts";
import { indented, lines } from "./layout.ts";

/** Tells a scenario's house, and the first `most` of its events. */
export function storyText(scenario: string, most = Infinity): string {
  const story = storyOfFile(scenario);
  const more = story.lines.length - most;
  const events = lines(...story.lines.slice(0, most), more > 0 && `… and ${plural(more, "more event")}`);
  return lines(story.opening, indented(events, "  "));
}
