// What a declaration file exports, down to each export's own members. The compiler resolves the types,
// so moving or restructuring one changes no line.
import ts from 'typescript';

const { TypeFlags } = ts;

/** Nullability is left out, since whether a program may rely on it depends on who writes the value. */
function alternatives(type: ts.Type): ts.Type[] {
  const present = type.getNonNullableType();
  return present.isUnion() ? present.types : [present];
}

function kindOf(checker: ts.TypeChecker, type: ts.Type): string | undefined {
  // What a generic type comes to depends on its arguments.
  if (type.flags & (TypeFlags.Any | TypeFlags.InstantiableNonPrimitive)) return undefined;
  if (type.flags & TypeFlags.StringLike) return 'a string';
  if (type.flags & TypeFlags.NumberLike) return 'a number';
  if (type.flags & TypeFlags.BooleanLike) return 'a boolean';
  if (checker.isArrayLikeType(type)) return 'an array';
  if (type.getCallSignatures().length > 0) return 'a function';
  return type.getProperties().length > 0 ? 'an object' : undefined;
}

function callLines(checker: ts.TypeChecker, name: string, signature: ts.Signature): string[] {
  const parameters = signature.getDeclaration().parameters.filter(ts.isParameter);
  const least = parameters.filter((it) => !checker.isOptionalParameter(it)).length;
  return Array.from(
    { length: parameters.length - least + 1 },
    (_, more) => `${name} takes ${least + more} argument(s)`,
  );
}

function typeLines(checker: ts.TypeChecker, name: string, type: ts.Type): string[] {
  return alternatives(type).flatMap((it) => {
    const kind = kindOf(checker, it);
    if (it.isStringLiteral()) return [`${name} may be "${it.value}"`];
    if (kind === 'a function')
      return it.getCallSignatures().flatMap((signature) => callLines(checker, name, signature));
    return kind ? [`${name} may be ${kind}`] : [];
  });
}

function memberLines(checker: ts.TypeChecker, owner: string, type: ts.Type): string[] {
  const objects = alternatives(type).filter((it) => kindOf(checker, it) === 'an object');
  return objects
    .flatMap((object) => object.getProperties())
    .flatMap((member) => {
      const name = `${owner}.${member.name}`;
      return [`${name} exists`, ...typeLines(checker, name, checker.getTypeOfSymbol(member))];
    });
}

/** Its members follow the OpenAPI document, whose comparison knows a request from a reply. */
function isGenerated({ declarations = [] }: ts.Symbol): boolean {
  return declarations.some((it) => it.getSourceFile().fileName.endsWith('/generated/api.ts'));
}

export function declarationLines(file: string): string[] {
  const program = ts.createProgram([file], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
    types: [],
  });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  return checker.getExportsOfModule(module).flatMap((exported) => {
    const { name, flags } = exported;
    const symbol = flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (isGenerated(symbol)) return [`${name} exists`];
    const type =
      symbol.flags & ts.SymbolFlags.Type
        ? checker.getDeclaredTypeOfSymbol(symbol)
        : checker.getTypeOfSymbol(symbol);
    return [
      `${name} exists`,
      ...typeLines(checker, name, type),
      ...memberLines(checker, name, type),
    ];
  });
}
