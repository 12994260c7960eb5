/** Splits a folder of check files into its top-level statements, and says which names each one touches. */
import { type AnyNode, parse } from "acorn";
import { full, recursive } from "acorn-walk";
import { build } from "esbuild";
import { API_NAME, checkFilesIn } from "../../checking/load.ts";

export interface Statement {
  /** The compiled code, with no comments, types or layout. */
  readonly code: string;
  readonly isDeclaration: boolean;
  /** Whether it only names a function. Such a function can keep state in top-level variables alone. */
  readonly isFunction: boolean;
  readonly declares: readonly string[];
  /** Every name that occurs in it, also inside its functions. */
  readonly mentions: ReadonlySet<string>;
  /** The names that it assigns to, or whose content it visibly changes, also inside its functions. */
  readonly changes: ReadonlySet<string>;
}

/** The variable through which all statements reach the check API. */
export const API_VARIABLE = "import_checks";

const API_IMPORT = new RegExp(`^var (${API_VARIABLE}\\d*)=require\\("${API_NAME}"\\);?$`);
const CHANGING_METHOD = /^(add|clear|copyWithin|delete|fill|pop|push|reverse|set\w*|shift|sort|splice|unshift)$/;

/** Returns the statements of all check files and their imports, in the order in which they run. */
export async function statementsIn(folder: string): Promise<Statement[]> {
  const code = await bundle(folder);
  const { body } = parse(code, { ecmaVersion: "latest" });
  const codeOf = ({ start, end }: AnyNode): string => code.slice(start, end);
  // The bundler numbers each file's import of the API, so a new file would change the code of all that follow it.
  const aliases = body.flatMap((node) => API_IMPORT.exec(codeOf(node))?.[1] ?? []);
  const withOneAlias = (text: string): string =>
    text.replace(/[\w$]+/g, (word) => (aliases.includes(word) ? API_VARIABLE : word));
  return body
    .filter((node) => !API_IMPORT.test(codeOf(node)))
    .map((node) => ({
      code: withOneAlias(codeOf(node)).replace(/;$/, ""),
      isDeclaration: node.type.endsWith("Declaration"),
      isFunction: isFunction(node),
      declares: declaredBy(node),
      mentions: namesIn(node, (inner) => [inner]),
      changes: namesIn(node, changedBy),
    }));
}

/** In a bundle, all files share one scope, every top-level variable is a `var`, and no local name hides one of them. */
async function bundle(folder: string): Promise<string> {
  const imports = (await checkFilesIn(folder)).map((file) => `import ${JSON.stringify(`./${file}`)};`);
  const { outputFiles } = await build({
    stdin: { contents: imports.join(""), resolveDir: folder },
    absWorkingDir: folder,
    bundle: true,
    write: false,
    platform: "node",
    format: "cjs",
    external: [API_NAME],
    supported: { "dynamic-import": false },
    treeShaking: false,
    ignoreAnnotations: true,
    minifyWhitespace: true,
    legalComments: "none",
    tsconfigRaw: {},
    logLevel: "silent",
  });
  return outputFiles.map(({ text }) => text).join("");
}

function isFunction(node: AnyNode): boolean {
  if (node.type !== "VariableDeclaration") return node.type === "FunctionDeclaration";
  return node.declarations.every(({ init }) => init?.type.endsWith("FunctionExpression"));
}

/** The top-level names that a statement declares. A `var` inside a block or a loop is one too. */
function declaredBy(node: AnyNode): string[] {
  if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") return node.id ? [node.id.name] : [];
  const names: string[] = [];
  recursive(node, undefined, {
    Function() {},
    VariableDeclaration(inner) {
      if (inner !== node && inner.kind !== "var") return;
      names.push(...inner.declarations.flatMap(({ id }) => rootsOf(id)));
    },
  });
  return names;
}

/** Collects the variables behind the nodes that `select` picks, anywhere in a statement. */
function namesIn(node: AnyNode, select: (inner: AnyNode) => readonly AnyNode[]): Set<string> {
  const names: string[] = [];
  full(node, (inner) => names.push(...select(inner).flatMap(rootsOf)));
  return new Set(names);
}

function changedBy(node: AnyNode): readonly AnyNode[] {
  if (["AssignmentExpression", "ForOfStatement", "ForInStatement"].includes(node.type) && "left" in node) {
    return [node.left];
  }
  if (node.type === "UpdateExpression") return [node.argument];
  if (node.type === "UnaryExpression" && node.operator === "delete") return [node.argument];
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return [];
  const { object, property } = node.callee;
  const method = property.type === "Identifier" ? property.name : "";
  if (method === "assign") return node.arguments.slice(0, 1);
  return CHANGING_METHOD.test(method) ? [object] : [];
}

/** Returns `a` for `a` and for `a.b[c]`, and both names for the pattern `[a, { b }]`. */
function rootsOf(node: AnyNode | null): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "MemberExpression":
      return rootsOf(node.object);
    case "ArrayPattern":
      return node.elements.flatMap(rootsOf);
    case "ObjectPattern":
      return node.properties.flatMap((part) => rootsOf(part.type === "Property" ? part.value : part));
    case "AssignmentPattern":
      return rootsOf(node.left);
    case "RestElement":
      return rootsOf(node.argument);
    default:
      return [];
  }
}
