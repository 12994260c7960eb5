import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { html, Markup } from "../markup.ts";

/** Narrow enough to be read on a phone, where it is scaled down a little. */
export const CHART_WIDTH = 440;

/** Draws a chart as SVG. Its colours are the stylesheet's variables, so that it follows light and dark. */
export function draw(description: string, options: PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const svg = plot({ document, width: CHART_WIDTH, className: "chart", ariaLabel: description, ...options });
  // The page's policy allows its one stylesheet and no other.
  svg.querySelector("style")?.remove();
  svg.setAttribute("role", "img");
  return new Markup(String(svg.outerHTML).replace(/ d="[^"]*"/g, (path: string) => path.replace(/(\.\d)\d+/g, "$1")));
}

/** Each key is a class of the stylesheet, and each value its meaning. */
export function legend(keys: Readonly<Record<string, string | false>>): Markup {
  const items = Object.entries(keys).map(([key, text]) => text && html`<li><i class="key ${key}"></i>${text}</li>`);
  return html`<ul class="legend">${items}</ul>`;
}
