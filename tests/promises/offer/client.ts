// The client package as an app meets it: its entry points, and what each exports.
import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { declarationLines } from './declarations.ts';

type Target = string | { types: string; default: string };

/** npm installs a git URL from the root, and a folder or a tarball from client/. */
const PACKAGES = ['.', 'client'];

function entryPoints(dir: string): [name: string, target: Target][] {
  const { name, exports } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  return Object.entries<Target>(exports).map(([path, target]) => [posix.join(name, path), target]);
}

async function valueLines(entry: string, script: string): Promise<string[]> {
  const values: object = await import(pathToFileURL(script).href);
  return Object.entries(values).map(([name, value]) => `${entry} exports ${typeof value} ${name}`);
}

export async function clientLines(root: string): Promise<string[]> {
  const lines: string[] = [];
  for (const folder of PACKAGES) {
    for (const [entry, target] of entryPoints(join(root, folder))) {
      const files = typeof target === 'string' ? [target] : [target.types, target.default];
      if (files.every((file) => existsSync(join(root, folder, file))))
        lines.push(`${entry} is an entry point of ${folder}/package.json`);
    }
  }
  const client = join(root, 'client');
  for (const [entry, target] of entryPoints(client)) {
    if (typeof target === 'string') continue;
    lines.push(...(await valueLines(entry, join(client, target.default))));
    lines.push(...declarationLines(join(client, target.types)).map((line) => `${entry}: ${line}`));
  }
  return lines;
}
