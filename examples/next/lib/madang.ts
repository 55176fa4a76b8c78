import { createClient } from '@supabase/supabase-js';
import { createMadang } from 'madang';

export const supabase = createClient(
  process.env.NEXT_PUBLIC_SUPABASE_URL!,
  process.env.NEXT_PUBLIC_SUPABASE_ANON_KEY!,
);
export const madang = createMadang(supabase, { functionsUrl: process.env.NEXT_PUBLIC_MADANG_URL! });
