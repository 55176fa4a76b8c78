// Reads one page of --help, whether clap, a shell function or a Node script printed it.

export interface Help {
  subcommands: string[];
  /** Such as `--all`, or `--env VALUE` for one that takes a value. */
  options: string[];
  requiredOptions: string[];
  /** Each number of arguments that may be given. */
  argumentCounts: number[];
  /** The fixed words that an argument or an option takes. */
  choices: string[];
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]!);
}

function section(page: string, title: string): string {
  return page.match(new RegExp(`^${title}:\\n((?: .*\\n?|\\n)*)`, 'm'))?.[1] ?? '';
}

/** The first column of an indented table. */
function rowNames(text: string): string[] {
  return captured(text, /^ {2}([a-z][\w-]*) {2,}\S/gm).filter((name) => name !== 'help');
}

function options(page: string, usage: string): string[] {
  const inTable = section(page, 'Options').matchAll(/^ {2,6}(?:(-\w), )?(--[\w-]+)( <)?/gm);
  const inUsage = usage.matchAll(/\[(--[\w-]+)( )?/g);
  const spelled = (name: string, value?: string): string => (value ? `${name} VALUE` : name);
  return [
    ...[...inTable].flatMap(([, short, long, value]) =>
      [short, long].filter((name) => name !== undefined).map((name) => spelled(name, value)),
    ),
    ...[...inUsage].map(([, name, value]) => spelled(name!, value)),
  ];
}

function argumentCounts(page: string, usage: string): number[] {
  // Only clap has the table. The other commands show their arguments in the usage line alone.
  const table = section(page, 'Arguments');
  const names = table
    ? captured(table, /^ {2}([<[]\w+[>\]](?:\.\.\.)?)/gm)
    : captured(usage, /(\[(?!OPTIONS)[A-Z]+(?:\.\.\.)?)/g);
  const least = names.filter((name) => name.startsWith('<')).length;
  const most = names.length + Number(names.some((name) => name.endsWith('...')));
  return Array.from({ length: most - least + 1 }, (_, more) => least + more);
}

function choices(page: string, usage: string): string[] {
  const lists = [
    ...captured(page, /\[possible\s+values:\s+([^\]]+)\]/g),
    ...captured(usage, /\b([a-z]+(?:\|[a-z]+)+)/g),
    ...captured(page, /^ {2}[A-Z]+ {2,}([a-z]+(?:, [a-z]+)+)/gm),
  ];
  const table = section(page, 'Commands') ? [] : rowNames(page);
  return [...lists.flatMap((list) => list.split(/,\s+|\|/)), ...table];
}

export function readHelp(page: string): Help {
  const usage = page.match(/^Usage: (.*)/m)?.[1];
  if (usage === undefined) throw new Error(`This help has no usage line:\n${page}`);
  return {
    subcommands: rowNames(section(page, 'Commands')),
    options: options(page, usage),
    requiredOptions: captured(usage, / (--[\w-]+)/g),
    argumentCounts: argumentCounts(page, usage),
    choices: choices(page, usage),
  };
}
