// Runs the test files in one process, so that they share a stack. An argument picks files by name,
// and `--browser` or `--no-browser` those that do or do not take their time in Chromium.
import { readdirSync } from 'node:fs';

const filter = process.argv[2] ?? '';
const usesBrowser = (file: string) => /^(playground|example)/.test(file);
const isPicked = (file: string) =>
  ({ '--browser': usesBrowser(file), '--no-browser': !usesBrowser(file) })[filter] ??
  file.includes(filter);
const files = readdirSync(import.meta.dirname).filter(
  (file) => file.endsWith('.test.ts') && isPicked(file),
);
if (files.length === 0) {
  console.error(`No end-to-end test file has "${filter}" in its name.`);
  process.exit(1);
}
// Together: they all wait for the stack, and so all register before the first test ends.
await Promise.all(files.map((file) => import(`./${file}`)));
