// Runs the test files in one process, so that they share a stack. An argument picks files by name.
import { readdirSync } from 'node:fs';

const filter = process.argv[2] ?? '';
const files = readdirSync(import.meta.dirname).filter(
  (file) => file.endsWith('.test.ts') && file.includes(filter),
);
if (files.length === 0) {
  console.error(`No end-to-end test file has "${filter}" in its name.`);
  process.exit(1);
}
// Together: they all wait for the stack, and so all register before the first test ends.
await Promise.all(files.map((file) => import(`./${file}`)));
