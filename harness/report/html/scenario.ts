/** The parts of a failed scenario's screen: its story, and its file. */
import type { HouseConfig } from "../../house-config/resolve.ts";
import { houseOf, parseScenario } from "../../scenario/format.ts";
import { storyOf } from "../../scenario/story.ts";
import { plural, printable, shellQuote } from "../../text.ts";
import { html, type Markup } from "../markup.ts";
import { collapsible, titled } from "./parts.ts";

/** A longer story starts folded, so that it does not push the failure off the screen. */
const MAX_OPEN_LINES = 15;

export function storyHtml(text: string): Markup {
  const scenario = parseScenario(text);
  const lines = storyOf(scenario);
  const items = lines.map((line) => {
    const [when, ...what] = line.split(": ");
    return html`<li><time>${when}</time>${what.join(": ")}`;
  });
  const list = html`<ol class="story">${items}</ol>`;
  const about =
    lines.length === 0
      ? "The controller is started, and nothing else happens."
      : "Times count from when the controller is first online.";
  return titled("What happened", [
    html`<p>${houseText(houseOf(scenario))} ${about}</p>`,
    lines.length > MAX_OPEN_LINES ? collapsible(plural(scenario.events.length, "event"), list) : list,
  ]);
}

function houseText({ zones, boiler }: HouseConfig): string {
  const names = zones.map(({ name }) => name).join(", ");
  return `The house has ${plural(zones.length, "zone")} (${names}) and ${boiler ? "a" : "no"} boiler.`;
}

interface Replay {
  readonly build: string;
  readonly check: string;
  /** Set if the failure is of the source as this earlier round left it. */
  readonly round: number | undefined;
}

/** Shows the scenario's whole file, with the commands that play it against the source that failed. */
export function scenarioFileHtml(text: string, { build, check, round }: Replay): Markup {
  const file = shellQuote(`${check}.yaml`);
  const commands =
    round === undefined
      ? `harness play ${build} ${file}`
      : `harness show ${build} --round ${round} --source round-${round}\nharness play ./round-${round} ${file}`;
  return titled("To repeat it", [
    html`<p>Save the file below as <code>${check}.yaml</code>, outside any source folder. One click selects all of it.</p>`,
    html`<pre>${commands}</pre><pre class="file">${withEscapes(text)}</pre>`,
  ]);
}

/** A page replaces control characters, which would change the scenario, so they are written as YAML's escapes. */
function withEscapes(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[^\n -~]/gu, (character) =>
    printable(character) === character ? character : escaped(character),
  );
}
