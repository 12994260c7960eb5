import { html, type Markup } from "../markup.ts";

/** Room in the page for one kind of content, which keeps the file's size bounded however many builds there are. */
export class Allowance {
  #left: number;

  constructor(characters: number) {
    this.#left = characters;
  }

  get isSpent(): boolean {
    return this.#left <= 0;
  }

  /** What `make` gives, or nothing once the room is used up. */
  async spend(make: () => Promise<Markup> | Markup): Promise<Markup | undefined> {
    if (this.isSpent) return undefined;
    const made = await make();
    this.#left -= made.source.length;
    return made;
  }
}

export function leftOut(what: string, advice: string): Markup {
  return html`<p class="note">To keep this file small, ${what} left out. ${advice}</p>`;
}

/** The start and the end of a long text. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length / 2)}\n[… ${text.length - length} characters left out …]\n${text.slice(-length / 2)}`;
}
