// Compiles src/ into lib/: `node client/build.ts`. The result is committed, because a package that builds
// itself makes npm install all of the repository's tools whenever it is installed from a git URL.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';

export const LIB = join(import.meta.dirname, 'lib');
const SRC = join(import.meta.dirname, 'src');
const ENTRIES = ['index.ts', 'react/index.ts', 'mud-web/index.ts'];
const BANNER = '// Generated from client/src by `node client/build.ts`.\n';

/** The content of lib/, by path. It is not bundled, so that the three entries share their modules. */
export function compile(): Record<string, string> {
  const program = ts.createProgram(
    ENTRIES.map((entry) => join(SRC, entry)),
    {
      declaration: true,
      noCheck: true,
      strict: true,
      types: [],
      newLine: ts.NewLineKind.LineFeed,
      rootDir: SRC,
      outDir: LIB,
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2022,
      rewriteRelativeImportExtensions: true,
      skipLibCheck: true,
    },
  );
  const files: Record<string, string> = {};
  program.emit(undefined, (path, text) => {
    const name = relative(LIB, path);
    // The generated file holds only types. It ships as it is, so `./x api` never makes lib/ stale.
    const generated = relative(dirname(path), join(SRC, 'generated'));
    if (!name.startsWith('generated'))
      files[name] = BANNER + text.replaceAll(/\.{1,2}\/generated\//g, `${generated}/`);
  });
  return files;
}

if (process.argv[1] === import.meta.filename) {
  const files = compile();
  rmSync(LIB, { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(LIB, name)), { recursive: true });
    writeFileSync(join(LIB, name), text);
  }
}
