-- Adopting the client's live database, part one: remove what would collide with ours or stay open.
-- On an empty project this finds nothing.

do $$
declare
  v_statement text;
begin
  -- Every overload goes: a return type cannot be replaced, and two overloads confuse the Data API.
  for v_statement in
    select format('drop function %s', p.oid::regprocedure)
    from pg_proc p
    where p.pronamespace = 'public'::regnamespace
      and p.proname in (
        'save_character', 'consume_stamina', 'upsert_user_location', 'get_recent_messages',
        'increase_proficiency', 'update_karma', 'add_injury', 'heal_injury_with_gold', 'restore_stamina',
        'use_crystal', 'consume_whisper_charge', 'get_spell_proficiencies', 'increase_spell_proficiency',
        'calculate_max_stamina_from_con', 'get_main_character_con', 'get_user_max_stamina',
        'batch_recover_stamina')
    union all
    -- The old sign-up trigger goes with its function, since we do not own auth.users.
    select distinct format('drop function %s cascade', p.oid::regprocedure)
    from pg_trigger t
    join pg_proc p on p.oid = t.tgfoid
    where t.tgrelid = 'auth.users'::regclass
      and p.prosrc ~* 'insert\s+into\s+("?public"?\.)?"?(profiles|proficiencies)\M'
    union all
    select format('drop policy %I on public.%I', policyname, tablename)
    from pg_policies
    where schemaname = 'public'
      and tablename in ('profiles', 'inventory', 'proficiencies', 'spell_proficiency', 'maps',
                        'game_settings', 'chat_messages', 'user_locations')
  loop
    execute v_statement;
  end loop;

  -- The old job adds stamina without moving its timestamp, which would count each minute twice.
  -- pg_cron lets nobody remove another role's job. `./x deploy` and `./x doctor` name any that is left.
  perform cron.unschedule(jobid) from cron.job where username = current_user and concat(jobname, ' ', command) ~* 'stamina';
end $$;
