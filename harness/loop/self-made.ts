/** Spots a cited command that tests nothing. It catches a careless reviewer, and is no parser of the shell. */
const READER = "(cat|jq|grep|sed|head|tail)";
/** Does nothing, prints given words, or reads the spec. */
const TESTS_NOTHING = new RegExp(`^(true|cat <<)?$|^(echo|printf|cd)\\b[^\`(]*$|^${READER}\\b.* \\S*/spec(/\\S*)?$`);
const FILTERS = new RegExp(`^${READER}\\b`);

const HERE_DOCUMENT = /<<-? *(['"]?)(\w+)\1(.*)\n((?:.*\n)*?)\t*\2$/gm;
const QUOTE_OR_COMMENT = /'[^']*'|"[^"$`]*"|(?<!\S)#.*/g;

/** Whether the command can only have printed the reviewer's own words, or the spec's. */
export function isSelfMade(command: string, reviewFile: string): boolean {
  if (new RegExp(`\\b${READER}\\b[^>\\n]*${reviewFile}`).test(command)) return true;
  return skeletonOf(command)
    .split(/&&?|\|\||[;\n]/)
    .every((pipeline) => {
      const [source = "", ...rest] = pipeline.split("|").map((stage) => stage.replace(/\s+/g, " ").trim());
      return TESTS_NOTHING.test(source) && rest.every((stage) => FILTERS.test(stage));
    });
}

/** Without the text that the shell does not run. What is quoted becomes one plain word, since it may be a path. */
function skeletonOf(command: string): string {
  return command
    .replace(HERE_DOCUMENT, (whole, quote, _end, rest, body) => (!quote && /\$\(|`/.test(body) ? whole : `<<${rest}`))
    .replace(QUOTE_OR_COMMENT, (text) => (text.startsWith("#") ? "" : text.slice(1, -1).replace(/[^\w./-]/g, "_")))
    .replace(/ 2> ?(&1|\/dev\/null)/g, "")
    .replace(/\|\s+/g, "|");
}
