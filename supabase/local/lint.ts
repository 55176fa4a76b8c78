// `supabase db lint` on a throwaway cluster with the migrations applied.
import { messageOf } from './host.ts';
import { pushMigrations, startPostgres, supabaseCli } from './stack.ts';

const cluster = await startPostgres();
try {
  await pushMigrations(cluster.url);
  await supabaseCli(
    ['db', 'lint', '--schema', 'public,madang', '--fail-on', 'warning'],
    cluster.url,
  );
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  await cluster.stop();
}
