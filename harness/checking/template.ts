/**
 * Renders a Jinja template as Home Assistant would, within the limits of clause I7. A template is a build's text, so it is
 * interpreted and never compiled. It has no loop, macro or function, so each part runs at most once, on values of bounded size.
 */
import { Environment, Interpreter, Template } from "@huggingface/jinja";
import { messageOf } from "../errors.ts";

const MAX_TEMPLATE_LENGTH = 1000;
const MAX_VALUE_LENGTH = 10_000;
const REFUSED_STATEMENTS = ["For", "Macro", "CallStatement", "FilterStatement"];
const TEXT_FILTERS = ["default", "lower", "string", "trim"];
const CONSTANTS = { true: true, false: false, none: null, True: true, False: false, None: null };

/** Home Assistant has its own versions of these filters. Each fails on what is not a number, unless it is given a default. */
const NUMBER_FILTERS: Record<string, { parameters: string[]; apply(value: number, precision: number): number }> = {
  float: { parameters: ["default"], apply: (value) => value },
  int: { parameters: ["default"], apply: Math.trunc },
  round: { parameters: ["precision", "method", "default"], apply: (value, digits) => Number(value.toFixed(digits)) },
};

/** The parts of the library's syntax tree that are read here. */
interface Syntax {
  readonly type: string;
  readonly value?: unknown;
  readonly body?: Syntax[];
  readonly alternate?: Syntax[];
  readonly operand?: Syntax;
  readonly filter?: Syntax;
  readonly callee?: Syntax;
  readonly property?: Syntax;
  readonly computed?: boolean;
  readonly args?: Syntax[];
  readonly key?: Syntax;
}

interface JinjaValue {
  readonly type: string;
  readonly value: unknown;
}

export type Rendering = { readonly text: string } | { readonly problem: string };

/** The text is trimmed, as Home Assistant trims it. */
export function renderTemplate(template: unknown, variables: Record<string, unknown>): Rendering {
  if (typeof template !== "string") return { problem: "it is not text" };
  if (template.length > MAX_TEMPLATE_LENGTH) return { problem: `it has over ${MAX_TEMPLATE_LENGTH} characters` };
  try {
    const program: Syntax = new Template(template).parsed;
    const nodes = nodesOf(program);
    refuseWhatIsUnbounded(nodes);
    const environment = new Environment();
    for (const [name, value] of Object.entries({ ...CONSTANTS, ...variables })) environment.set(name, value);
    return { text: String(new HomeAssistantInterpreter(environment, nodes).run(program).value).trim() };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function nodesOf(part: unknown): Syntax[] {
  if (typeof part !== "object" || part === null) return [];
  const inner = (part instanceof Map ? [...part] : Object.values(part)).flatMap(nodesOf);
  return "type" in part ? [part as Syntax, ...inner] : inner;
}

function nameOf(filter: Syntax): string {
  return String((filter.callee ?? filter).value);
}

function refuseWhatIsUnbounded(nodes: readonly Syntax[]): void {
  const filters = nodes.flatMap(({ filter }) => filter ?? []);
  for (const node of nodes) {
    const { type, callee } = node;
    if (REFUSED_STATEMENTS.includes(type)) throw new Error("it has a statement other than `if` and `set`");
    if (filters.includes(node)) {
      const known = [...TEXT_FILTERS, ...Object.keys(NUMBER_FILTERS)].includes(nameOf(node));
      if (!known) throw new Error(`it uses the filter \`${nameOf(node)}\``);
    } else if (callee && (callee.computed || callee.property?.value !== "get")) {
      throw new Error("it calls something other than a mapping's `get`");
    }
  }
}

class HomeAssistantInterpreter extends Interpreter {
  /** The library's own types do not resolve under `nodenext`. */
  declare run: (program: Syntax) => JinjaValue;
  readonly #printed: ReadonlySet<Syntax>;

  constructor(environment: unknown, nodes: readonly Syntax[]) {
    super(environment);
    this.#printed = new Set(nodes.flatMap(({ body = [], alternate = [] }) => [...body, ...alternate]));
  }

  evaluate(node: Syntax | undefined, environment: unknown): JinjaValue {
    const result = node?.filter ? this.#filter(node, node.filter, environment) : super.evaluate(node, environment);
    if (String(result).length > MAX_VALUE_LENGTH) {
      throw new Error(`it makes a value of over ${MAX_VALUE_LENGTH} characters`);
    }
    // The library prints nothing for none. Home Assistant ignores an empty result, and takes `None` to mean no value.
    return node && this.#printed.has(node) && result.type === "NullValue" ? this.#none() : result;
  }

  #filter(node: Syntax, filter: Syntax, environment: unknown): JinjaValue {
    const name = nameOf(filter);
    const numeric = NUMBER_FILTERS[name];
    const operand = this.evaluate(node.operand, environment);
    if (!numeric) {
      const isNone = operand.type === "NullValue" && name !== "default";
      return super.applyFilter(isNone ? this.#none() : operand, filter, environment);
    }
    const given = new Map(
      (filter.args ?? []).map((arg, index) => [
        arg.key?.value ?? numeric.parameters[index],
        this.evaluate(arg.key ? (arg.value as Syntax) : arg, environment),
      ]),
    );
    const number = Number.parseFloat(String(operand.value));
    if (Number.isFinite(number)) {
      const value = numeric.apply(number, Number(given.get("precision")?.value ?? 0));
      return super.evaluate({ type: name === "int" ? "IntegerLiteral" : "FloatLiteral", value }, environment);
    }
    const fallback = given.get("default");
    if (!fallback) throw new Error(`\`${name}\` got no number, and has no default`);
    return fallback;
  }

  #none(): JinjaValue {
    return super.evaluate({ type: "StringLiteral", value: "None" });
  }
}
