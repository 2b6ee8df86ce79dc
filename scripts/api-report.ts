// Prints the public types of every entry point, as a game's compiler sees them once the package is built.
// It asks the type checker, since the types of events and keys are put together from many files' declarations.
import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

const { name: packageName, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const entryPoints = Object.entries<string>(exports)
  .filter(([, file]) => file.endsWith(".js"))
  .map(([name, file]) => ({ name: path.posix.join(packageName, name), file: file.replace(/\.js$/, ".d.ts") }));

const { Any, Enum, Object: ObjectType, TypeParameter } = ts.TypeFlags;

/** The report of one entry point's exports, and of every type of this package that they lead to. */
function report(name: string, file: string, exportedSoFar: Set<string>, listed: Map<string, string>): string {
  // Each has a program of its own, so that it cannot lean on declarations that only another one loads.
  const program = ts.createProgram([file], { strict: true, module: ts.ModuleKind.NodeNext, types: ["node"] });
  const checker = program.getTypeChecker();
  const fileOf = (symbol?: ts.Symbol) => symbol?.declarations?.[0]?.getSourceFile().fileName ?? "";
  const isForeign = (symbol?: ts.Symbol) => fileOf(symbol).includes("node_modules/");
  const idOf = (symbol: ts.Symbol) => `${path.resolve(fileOf(symbol))} ${symbol.name}`;
  const isHidden = ({ valueDeclaration: node, name }: ts.Symbol) =>
    name.startsWith("#") ||
    (node && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const exported = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)
    .map((alias) => ({ alias, symbol: alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias }));
  for (const { symbol } of exported) exportedSoFar.add(idOf(symbol));
  const types = exported.filter(({ symbol }) => symbol.flags & ts.SymbolFlags.TypeAlias);
  const aliases = new Map(types.map(({ symbol }) => [checker.getDeclaredTypeOfSymbol(symbol), symbol]));
  const reached = new Set<ts.Symbol>();
  const expanding = new Set<ts.Type>();

  const list = (types: readonly ts.Type[] = []) => types.map((type) => show(type)).join(", ");
  const named = (symbol: ts.Symbol, args: readonly ts.Type[] = []) => {
    if (!isForeign(symbol)) reached.add(symbol);
    // The arguments of a library's schemas spell out its own workings.
    const isSchema = /^(Zod(?!Type$)|Schema|Room$|Client$)/.test(symbol.name) && isForeign(symbol);
    return args.length === 0 || isSchema ? symbol.name : `${symbol.name}<${list(args.slice(0, 2))}>`;
  };

  function signature(call: ts.Signature): string {
    const generics = call.typeParameters?.map((each) => {
      const bound = each.getConstraint();
      return bound ? `${each.symbol.name} extends ${show(bound)}` : each.symbol.name;
    });
    const parameters = call.parameters.map((each) => {
      const node = each.valueDeclaration as ts.ParameterDeclaration | undefined;
      const shown = show(checker.getTypeOfSymbol(each));
      const name = `${node?.dotDotDotToken ? "..." : ""}${each.name.replace(/^__\d+$/, "options")}`;
      return node?.questionToken ? `${name}?: ${shown.replace(/ \| undefined$/, "")}` : `${name}: ${shown}`;
    });
    return `${generics ? `<${generics.join(", ")}>` : ""}(${parameters.join(", ")}) => ${show(call.getReturnType())}`;
  }

  const basesOf = (type: ts.Type) =>
    type.isClassOrInterface()
      ? checker
          .getBaseTypes(type)
          .filter(({ symbol }) => symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))
      : [];

  function members(type: ts.Type): string {
    const isInherited = ({ name, declarations }: ts.Symbol) =>
      basesOf(type).some((base) => base.getProperty(name)?.declarations?.[0] === declarations?.[0]);
    const isStatic = (member: ts.Symbol) => type.getConstructSignatures().length > 0 && isForeign(member);
    const own = type.getProperties().filter((member) => !isHidden(member) && !isInherited(member) && !isStatic(member));
    const lines = [
      ...type.getCallSignatures().map(signature),
      ...type.getConstructSignatures().map((call) => `new ${signature(call)}`),
      ...checker.getIndexInfosOfType(type).map((index) => `[${show(index.keyType)}]: ${show(index.type)}`),
      ...own
        .filter((member) => !/^(prototype$|__@)/.test(member.name))
        .map((member) => `${member.name}${member.flags & ts.SymbolFlags.Optional ? "?" : ""}: ${typeOf(member)}`)
        .sort(),
    ];
    const inLine = lines.join("; ");
    if (lines.length === 1 && type.getCallSignatures().length === 1) return inLine;
    if (inLine.length <= 100 && !inLine.includes("\n")) return `{ ${inLine} }`;
    return `{\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;
  }

  function typeOf(member: ts.Symbol): string {
    const shown = show(checker.getTypeOfSymbol(member));
    return member.flags & ts.SymbolFlags.Optional ? shown.replace(/ \| undefined$/, "") : shown;
  }

  function union({ types }: ts.UnionType): string {
    const parts = types.map((type) => (type.getCallSignatures().length > 0 ? `(${show(type)})` : show(type))).sort();
    const [present, absent] = [
      parts.filter((part) => part !== "undefined"),
      parts.filter((part) => part === "undefined"),
    ];
    const all = [...new Set(present), ...absent].join("\0").replace(/\bfalse(.*)\0true\b/s, "boolean$1");
    return all.replaceAll("\0", all.length > 160 && present.length > 3 ? "\n  | " : " | ");
  }

  function show(type: ts.Type, isDefinition = false): string {
    const { aliasSymbol: alias, symbol } = type;
    const isPublicAlias = alias && (exportedSoFar.has(idOf(alias)) || (!isForeign(alias) && !type.aliasTypeArguments));
    if (!isDefinition && isPublicAlias) return named(alias, type.aliasTypeArguments);
    // Spelt out, it would repeat every key of content.
    if (alias?.name === "WellSpelt") return `${alias.name}<${list(type.aliasTypeArguments)}>`;
    if (type.flags & (TypeParameter | Any | Enum)) return checker.typeToString(type);
    if (checker.isTupleType(type)) return `[${list(checker.getTypeArguments(type as ts.TypeReference))}]`;
    const isNominal = type.flags & ObjectType && symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
    if (isNominal && !isDefinition) {
      const { target } = type as ts.TypeReference;
      const args = target ? checker.getTypeArguments(type as ts.TypeReference) : [];
      return named(symbol, args.slice(0, target?.typeParameters?.length ?? 0));
    }
    if (!isDefinition && aliases.has(type)) return aliases.get(type)!.name;
    const [first] = type.aliasTypeArguments ?? [];
    if (
      alias &&
      isForeign(alias) &&
      first &&
      (alias.name === "Readonly" || (isForeign(first.symbol) && first.symbol.flags & ts.SymbolFlags.Class))
    )
      return named(alias, type.aliasTypeArguments);
    if (expanding.has(type)) return "(itself)";
    expanding.add(type);
    const shown = expand(type);
    expanding.delete(type);
    return shown;
  }

  function expand(type: ts.Type): string {
    if (type.isUnion()) return union(type);
    if (type.isIntersection()) return type.types.map((part) => show(part)).join(" & ");
    if (type.flags & ObjectType) return members(type);
    // A type that waits for its argument, such as an event of some type, is shown as all that it can be.
    const bound = type.flags & ts.TypeFlags.Instantiable && checker.getBaseConstraintOfType(type);
    return bound && bound !== type ? show(bound) : checker.typeToString(type);
  }

  function declare(symbol: ts.Symbol, label: string, isValue: boolean): string[] {
    const lines: string[] = [];
    if (symbol.flags & ts.SymbolFlags.Type) {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      const bases = basesOf(type);
      const kind = symbol.flags & ts.SymbolFlags.Class ? "class" : "type";
      const isOtherName = symbol.flags & ts.SymbolFlags.TypeAlias && type.isClassOrInterface();
      const shown = `${bases.length > 0 ? `extends ${list(bases)} ` : ""}= ${show(type, !isOtherName)}`;
      const isRepeat = listed.get(idOf(symbol)) === shown;
      if (label || !isRepeat) lines.push(`${label}${kind} ${symbol.name} ${isRepeat ? "(as above)" : shown}`);
      listed.set(idOf(symbol), shown);
    }
    if (isValue && symbol.flags & ts.SymbolFlags.Value) {
      const type = checker.getTypeOfSymbol(symbol);
      const shown = isForeign(symbol) ? "(a library's)" : show(type, Boolean(symbol.flags & ts.SymbolFlags.Class));
      lines.push(`export const ${isForeign(symbol) ? "z" : symbol.name}: ${shown}`);
    }
    return lines;
  }

  const isTypeOnly = ({ declarations = [] }: ts.Symbol) => declarations.some(ts.isTypeOnlyExportDeclaration);
  const byName = (a: string, b: string) =>
    a.replace(/^export \w+|^\w+/, "").localeCompare(b.replace(/^export \w+|^\w+/, ""), "en");
  const own = exported.flatMap(({ alias, symbol }) => declare(symbol, "export ", !isTypeOnly(alias)));
  const others: string[] = [];
  // The set grows as it is read.
  for (const symbol of reached) if (!exportedSoFar.has(idOf(symbol))) others.push(...declare(symbol, "", false));
  const code = [...own.sort(byName), ...others.sort(byName)].join("\n\n");
  return `## ${name}\n\n\`\`\`text\n${code}\n\`\`\`\n`;
}

const [exportedSoFar, listed] = [new Set<string>(), new Map<string, string>()];
console.log(
  `# The public types

Written by \`npm run api-report\`. What has no \`export\` can be reached from what has, and cannot be imported.

${entryPoints.map(({ name, file }) => report(name, file, exportedSoFar, listed)).join("\n")}`.trimEnd(),
);
