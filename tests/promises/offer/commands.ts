// Every command, subcommand and flag of ./x, found by following --help.
import { type Checkout, x } from '../checkout.ts';
import { readHelp } from './help.ts';

export type HelpOf = (words: string[]) => Promise<string>;

async function linesUnder(words: string[], helpOf: HelpOf): Promise<string[]> {
  const help = readHelp(await helpOf(words));
  const command = ['./x', ...words].join(' ');
  const required = help.requiredOptions.map((option) => ` and ${option}`).join('');
  const counts = help.subcommands.length > 0 ? [] : help.argumentCounts;
  const lines = [
    ...counts.map((count) => `${command}: runs with ${count} argument(s)${required}`),
    ...help.options.map((option) => `${command}: takes ${option}`),
    ...help.choices.map((choice) => `${command}: takes the word ${choice}`),
  ];
  for (const name of help.subcommands) lines.push(...(await linesUnder([...words, name], helpOf)));
  return lines;
}

export async function linesFromHelp(helpOf: HelpOf): Promise<string[]> {
  // ./x itself lists its commands under no heading.
  const { choices: commands } = readHelp(await helpOf([]));
  return (await Promise.all(commands.map((name) => linesUnder([name], helpOf)))).flat();
}

export function helpIn(checkout: Checkout): HelpOf {
  return (words) => x(checkout, [...words, '--help']);
}

export function commandLines(checkout: Checkout): Promise<string[]> {
  return linesFromHelp(helpIn(checkout));
}
