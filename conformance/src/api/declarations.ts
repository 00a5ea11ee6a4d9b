import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript-5";

export interface Declarations {
  /** One for each export, member, parameter and string that a member can be, if the words hold its name. */
  readonly lines: readonly string[];
  readonly withoutSummary: readonly string[];
}

interface Way {
  readonly path: string;
  readonly type: ts.Type;
  readonly through: readonly ts.Type[];
}

/**
 * Describes the built package at `root` as its users' compilers see it, whichever files hold the declarations.
 * An exported type that is among the `words` has its own lines. Any other of ours is spelt out wherever it is used,
 * or only `once`, by a shortest way.
 */
export function readDeclarations(root: string, words: ReadonlySet<string>, once: boolean): Declarations {
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const entries = Object.entries<string | { default: string }>(exports)
    .map(([path, target]) => [path, typeof target === "string" ? target : target.default] as const)
    .filter(([, file]) => file.endsWith(".js"))
    .map(([path, file]) => [`earshot${path.slice(1)}`, join(root, file.replace(/js$/, "d.ts"))] as const);
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    {
      module: ts.ModuleKind.NodeNext,
      strict: true,
      types: ["node"],
      typeRoots: [join(root, "node_modules/@types")],
    },
  );
  const checker = program.getTypeChecker();
  const lines = new Set<string>();
  const symbols = new Map<ts.Symbol, string>();
  for (const [entry, file] of entries) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.Node) as ts.Symbol;
    for (const exported of checker.getExportsOfModule(module)) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (words.has(exported.name)) lines.add(`${entry} exports ${exported.name}`);
      symbols.set(symbol, exported.name);
    }
  }

  const named = new Map([...symbols].filter(([, name]) => words.has(name)));
  const ways = [...named].flatMap(([symbol, name]) => {
    lines.add(name);
    const types = [
      ...(symbol.flags & ts.SymbolFlags.Type ? [checker.getDeclaredTypeOfSymbol(symbol)] : []),
      ...(symbol.flags & ts.SymbolFlags.Value ? [checker.getTypeOfSymbol(symbol)] : []),
    ];
    return types.map((type): Way => ({ path: name, type, through: [] }));
  });
  // Breadth first, so that the first way to a type is a shortest one.
  const reached = new Set<ts.Type>();
  for (const { path, type, through } of ways) {
    const symbol = type.aliasSymbol ?? type.getSymbol();
    if (through.includes(type) || (through.length > 0 && symbol && named.has(symbol))) continue;
    if (type.isStringLiteral() && words.has(type.value)) lines.add(`${path} "${type.value}"`);
    if (once && reached.has(type)) continue;
    if (hasMembers(type)) reached.add(type);
    for (const [step, next] of stepsFrom(type, checker, words)) {
      if (step.startsWith(".")) lines.add(path + step);
      ways.push({ path: path + step, type: next, through: [...through, type] });
    }
  }
  const bare = [...symbols].filter(([symbol]) => symbol.getDocumentationComment(checker).length === 0);
  return { lines: [...lines], withoutSummary: bare.map(([, name]) => name) };
}

const ANONYMOUS = ts.SymbolFlags.TypeLiteral | ts.SymbolFlags.Method;

/** Whether it is an object or a function of ours, and not of Node's or the language's. */
function hasMembers({ symbol }: ts.Type): boolean {
  const files = symbol?.declarations?.map((each) => each.getSourceFile().fileName) ?? [];
  return files.some((file) => !file.includes("/node_modules/")) || (symbol?.flags & ANONYMOUS) > 0;
}

function* stepsFrom(
  type: ts.Type,
  checker: ts.TypeChecker,
  words: ReadonlySet<string>,
): Iterable<[step: string, next: ts.Type]> {
  if (type.isUnionOrIntersection()) {
    for (const part of type.types) yield ["", part];
  } else if (hasMembers(type)) {
    for (const member of type.getProperties())
      if (words.has(member.name)) yield [`.${member.name}`, checker.getTypeOfSymbol(member)];
    for (const each of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of each.parameters.entries())
        yield [`(${index})`, checker.getTypeOfSymbol(parameter)];
      yield ["()", each.getReturnType()];
    }
  } else if ((type as ts.TypeReference).target) {
    // A promise or a list stands for what it holds.
    for (const each of checker.getTypeArguments(type as ts.TypeReference)) yield ["", each];
  }
}
