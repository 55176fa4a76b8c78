// Compiles src/ into lib/: `node client/build.ts`. The result is committed, because a package that builds
// itself makes npm install all of the repository's tools whenever it is installed from a git URL.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import ts from 'typescript';

export const LIB = join(import.meta.dirname, 'lib');
const ENTRY = join(import.meta.dirname, 'src/index.ts');
const BANNER = '// Generated from ../src by `node client/build.ts`.\n';

/** The content of lib/, by file name. */
export function compile(): Record<string, string> {
  const { outputFiles } = buildSync({
    entryPoints: [ENTRY], absWorkingDir: import.meta.dirname, bundle: true, format: 'esm', target: 'es2022', charset: 'utf8', write: false,
  });
  const files: Record<string, string> = { 'index.js': BANNER + outputFiles[0]!.text };
  const program = ts.createProgram([ENTRY], {
    declaration: true, emitDeclarationOnly: true, noCheck: true, strict: true, types: [], newLine: ts.NewLineKind.LineFeed,
    module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022,
  });
  // The generated file holds only types. It ships as it is, so `./x api` never makes lib/ stale.
  program.emit(undefined, (path, text) => {
    if (basename(path) !== 'api.d.ts') files[basename(path)] = BANNER + text.replaceAll('./generated/', '../src/generated/');
  });
  return reachable(files);
}

/** Leaves out the declarations of internal modules. */
function reachable(files: Record<string, string>): Record<string, string> {
  const names = new Set(['index.js', 'index.d.ts']);
  for (const name of names) {
    for (const [, module] of files[name]!.matchAll(/from '\.\/(\w+)\.ts'/g)) names.add(`${module}.d.ts`);
  }
  return Object.fromEntries([...names].map((name) => [name, files[name]!]));
}

if (process.argv[1] === import.meta.filename) {
  const files = compile();
  rmSync(LIB, { recursive: true, force: true });
  mkdirSync(LIB);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(LIB, name), text);
}
