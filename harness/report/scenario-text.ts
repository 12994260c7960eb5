/** The words for a failed scenario that the terminal, the page and JUnit share. */
import { houseOf, parseScenario } from "../scenario/format.ts";
import { storyOf } from "../scenario/story.ts";
import { plural, printable, shellQuote } from "../text.ts";

/** A longer story is cut or folded, so that it does not push the failure off the screen. */
export const SHORT_STORY_LINES = 15;

export interface Story {
  /** Says what the house is like, and how to read the lines. */
  readonly opening: string;
  /** Each is a time, a colon and an event. */
  readonly lines: readonly string[];
}

export function storyOfFile(text: string): Story {
  const scenario = parseScenario(text);
  const { zones, boiler } = houseOf(scenario);
  const names = zones.map(({ name }) => name).join(", ");
  const lines = storyOf(scenario);
  const about =
    lines.length === 0
      ? "The controller is started, and nothing else happens."
      : "Times count from when the controller is first online.";
  return {
    opening: `The house has ${plural(zones.length, "zone")} (${names}) and ${boiler ? "a" : "no"} boiler. ${about}`,
    lines,
  };
}

/** The commands that play `CHECK.yaml` against the source that failed. With `round`, that is an earlier source. */
export function playCommands(build: string, check: string, round: number | undefined): string {
  const file = shellQuote(`${check}.yaml`);
  return round === undefined
    ? `harness play ${build} ${file}`
    : `harness show ${build} --round ${round} --source round-${round}\nharness play ./round-${round} ${file}`;
}

/** Every output replaces control characters, which would change the scenario, so they are written as YAML's escapes. */
export function copyableFile(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[^\n -~]/gu, (character) =>
    printable(character) === character ? character : escaped(character),
  );
}
