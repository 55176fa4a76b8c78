// `./x schema`.
import { schemaDrift } from './database/drift.ts';
import { startPostgres } from './database/postgres.ts';
import { messageOf } from './host.ts';

const cluster = await startPostgres();
try {
  const drift = await schemaDrift(cluster);
  if (drift)
    throw new Error(
      `${drift}\nThe migrations do not produce sql/. Add one that makes these changes.`,
    );
  console.log('The migrations produce the schema in sql/.');
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  await cluster.stop();
}
