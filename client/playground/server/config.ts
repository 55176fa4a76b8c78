// Which project the page talks to. The local stack serves this, and a deploy writes it.
const RETRY_MS = 3000;

interface Config {
  supabaseUrl: string;
  publishableKey: string;
  /** Default: the page's own origin. */
  functionsUrl?: string;
}

/** Set by `loadConfig`. */
export let config: Config;

/** Keeps trying until it has it. */
export async function loadConfig(onFailure: () => void): Promise<void> {
  try {
    const response = await fetch('config.json');
    if (!response.ok) throw new Error(`config.json answered ${response.status}`);
    config = (await response.json()) as Config;
  } catch {
    onFailure();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    await loadConfig(onFailure);
  }
}
