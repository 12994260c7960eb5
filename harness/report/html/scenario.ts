/** The parts of a failed scenario's screen: its story, and its file. */
import { plural } from "../../text.ts";
import { html, type Markup } from "../markup.ts";
import { copyableFile, playCommands, SHORT_STORY_LINES, storyOfFile } from "../scenario-text.ts";
import { collapsible, titled } from "./parts.ts";

export function storyHtml(text: string): Markup {
  const { opening, lines } = storyOfFile(text);
  const items = lines.map((line) => {
    const [when, ...what] = line.split(": ");
    return html`<li><time>${when}</time>${what.join(": ")}`;
  });
  const list = html`<ol class="story">${items}</ol>`;
  return titled("What happened", [
    html`<p>${opening}</p>`,
    lines.length > SHORT_STORY_LINES ? collapsible(plural(lines.length, "event"), list) : list,
  ]);
}

export function scenarioFileHtml(text: string, build: string, check: string, round: number | undefined): Markup {
  return titled("To repeat it", [
    html`<p>Save the file below as <code>${check}.yaml</code>, outside any source folder. One click selects all of it.</p>`,
    html`<pre>${playCommands(build, check, round)}</pre><pre class="file">${copyableFile(text)}</pre>`,
  ]);
}
