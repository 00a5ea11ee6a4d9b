import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript-5";

export interface Declarations {
  /** One for each export, member, parameter and member of a union, so that an addition changes no other. */
  readonly lines: readonly string[];
  readonly withoutSummary: readonly string[];
}

/**
 * Describes the built package at `root` as its users' compilers see it, whichever files hold the declarations.
 * A type whose name is in `named` is referred to by that name. Any other of ours is spelt out where it is used.
 */
export function readDeclarations(root: string, named?: ReadonlySet<string>): Declarations {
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
      const isValue = symbol.flags & ts.SymbolFlags.Value;
      lines.add(`${entry} exports ${isValue ? "" : "type "}${exported.name}`);
      symbols.set(symbol, exported.name);
    }
  }

  const referred = [...symbols].filter(([, name]) => named?.has(name) ?? true).map(([symbol]) => symbol);
  const speller = new Speller(checker, new Set(referred), lines);
  for (const [symbol, name] of symbols) {
    if (symbol.flags & ts.SymbolFlags.Type)
      speller.spell(name, checker.getDeclaredTypeOfSymbol(symbol), true);
    if (symbol.flags & ts.SymbolFlags.Value) speller.spell(`typeof ${name}`, checker.getTypeOfSymbol(symbol));
  }
  const bare = [...symbols].filter(([symbol]) => symbol.getDocumentationComment(checker).length === 0);
  return { lines: [...lines], withoutSummary: bare.map(([, name]) => name) };
}

const ANONYMOUS = ts.SymbolFlags.TypeLiteral | ts.SymbolFlags.Method;

const isOurs = (symbol: ts.Symbol | undefined): boolean =>
  symbol?.declarations?.some((each) => !each.getSourceFile().fileName.includes("/node_modules/")) ?? false;

class Speller {
  readonly #checker: ts.TypeChecker;
  readonly #named: ReadonlySet<ts.Symbol>;
  readonly #lines: Set<string>;
  /** The types that are being spelt out, for those that contain themselves. */
  readonly #open = new Set<ts.Type>();

  constructor(checker: ts.TypeChecker, named: ReadonlySet<ts.Symbol>, lines: Set<string>) {
    this.#checker = checker;
    this.#named = named;
    this.#lines = lines;
  }

  spell(path: string, type: ts.Type, isDefinition = false): void {
    const symbol = type.aliasSymbol ?? type.getSymbol();
    const isInstance = !(symbol?.valueDeclaration && this.#checker.getTypeOfSymbol(symbol) === type);
    if (!isDefinition && isInstance && symbol && this.#named.has(symbol))
      this.#refer(path, symbol.name, type);
    else if (!this.#open.has(type)) {
      this.#open.add(type);
      this.#spellOut(path, type);
      this.#open.delete(type);
    }
  }

  #spellOut(path: string, type: ts.Type): void {
    const symbol = type.getSymbol();
    if (type.isUnionOrIntersection()) {
      for (const part of type.types) this.spell(path, part);
    } else if (!(type.flags & ts.TypeFlags.Object)) {
      this.#lines.add(
        `${path}: ${this.#checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)}`,
      );
    } else if (!symbol || !(isOurs(symbol) || symbol.flags & ANONYMOUS)) {
      this.#refer(path, symbol?.name ?? "tuple", type);
    } else {
      for (const member of type.getProperties()) this.#spellMember(path, member);
      for (const index of this.#checker.getIndexInfosOfType(type)) this.spell(`${path}[]`, index.type);
      for (const each of type.getCallSignatures()) this.#spellSignature(path, each);
      for (const each of type.getConstructSignatures()) this.#spellSignature(`new ${path}`, each);
    }
  }

  #refer(path: string, name: string, type: ts.Type): void {
    this.#lines.add(`${path}: ${name}`);
    const own = type.aliasSymbol?.name === name ? type.aliasTypeArguments : undefined;
    const { target } = type as ts.TypeReference;
    const parameters = target && this.#checker.getTypeArguments(type as ts.TypeReference);
    const given = own ?? parameters?.slice(0, target.typeParameters?.length ?? 0) ?? [];
    for (const [index, each] of given.entries()) this.spell(`${path}<${index}>`, each);
  }

  #spellMember(path: string, member: ts.Symbol): void {
    if (member.name === "prototype" || member.name.startsWith("#")) return;
    const name = member.name.replace(/^__@(\w+)@\d+$/, "[Symbol.$1]");
    this.spell(`${path}.${name}`, this.#checker.getTypeOfSymbol(member));
  }

  #spellSignature(path: string, signature: ts.Signature): void {
    for (const [index, parameter] of signature.parameters.entries()) {
      this.spell(`${path}(${index})`, this.#checker.getTypeOfSymbol(parameter));
    }
    this.spell(`${path}()`, signature.getReturnType());
  }
}
