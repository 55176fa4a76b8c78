// The folder that keeps each release. CI may have no git history, so the tests know a release by these files alone.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const RELEASES = join(import.meta.dirname, 'releases');

export class Release {
  name: string;
  dir: string;

  constructor(name: string) {
    this.name = name;
    this.dir = join(RELEASES, name);
  }

  path(file: string): string {
    return join(this.dir, file);
  }

  text(file: string): string {
    return readFileSync(this.path(file), 'utf8');
  }

  lines(file: string): string[] {
    return this.text(file).trimEnd().split('\n');
  }

  json<Content>(file: string): Content {
    return JSON.parse(this.text(file)) as Content;
  }
}

export function releases(): Release[] {
  const folders = readdirSync(RELEASES, { withFileTypes: true }).filter((it) => it.isDirectory());
  assert.ok(folders.length > 0, `${RELEASES} holds no release`);
  return folders.map(({ name }) => new Release(name));
}
