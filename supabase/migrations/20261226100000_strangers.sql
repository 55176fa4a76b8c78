-- Moderation, one rule for names and lines, the maps' own topics, and bounds on what a player stores.
-- Workers of the previous release keep working on this schema. They answer a denial with 500.

-- All at once, and Auth's first as a sign-up does, so that no request slips in between two of them.
do $$
begin
  lock table auth.users in share row exclusive mode;
  lock table madang.settings, public.profiles, madang.seat, public.chat_messages,
    public.inventory, public.proficiencies, public.spell_proficiency;
end $$;

alter table madang.settings
  add column lines_per_10_seconds integer not null default 8 check (lines_per_10_seconds > 0),
  add column lines_per_minute integer not null default 30 check (lines_per_minute > 0),
  add column bytes_per_hour bigint not null default 40000000 check (bytes_per_hour > 0),
  add column bytes_per_day bigint not null default 40000000 check (bytes_per_day > 0),
  add column keep_lines integer not null default 5000 check (keep_lines >= 100),
  add column keep_word_results integer not null default 200 check (keep_word_results >= 20),
  add column keep_all_before timestamptz not null default now();

alter table public.profiles add column fed_until timestamptz;
alter table madang.seat add column is_expelled boolean not null default false;

insert into madang.legacy_feature (name, is_open, hooks, allows) values
  ('broadcast', true, 'useRealtimeChat', 'hearing the server on the public map:{id} topics, where anyone can forge a line');

drop function madang.claim_name, madang.open_rooms, madang.load_mud, madang.write_challenges;
drop policy madang_read on public.chat_messages;

create or replace function madang.publish_catalog(p_catalog jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  with published as (
    select m.*, coalesce(not (select content->'maps' @> jsonb_build_array(entry) from madang.catalog), false) as edited
    from jsonb_array_elements(p_catalog->'maps') entry,
      jsonb_to_record(entry) as m(
        id text, "nameKo" text, "nameEn" text, "descriptionKo" text, "descriptionEn" text, icon text,
        "minLevel" integer, "maxPlayers" integer, "isPvp" boolean, "isSafeZone" boolean, "connectedMaps" text[])
  ), added as (
    insert into public.maps (id, name_ko, name_en, description_ko, description_en, icon, min_level,
                             max_players, is_pvp, is_safe_zone, connected_maps)
    select id, "nameKo", "nameEn", "descriptionKo", "descriptionEn", icon, "minLevel",
           coalesce("maxPlayers", 100), "isPvp", "isSafeZone", "connectedMaps"
    from published
    on conflict (id) do nothing
  )
  update public.maps m set
    min_level = p."minLevel", is_safe_zone = p."isSafeZone", connected_maps = p."connectedMaps",
    -- What the owner wrote into the table stays, until they edit that map in the catalog.
    name_ko = case when p.edited then p."nameKo" else m.name_ko end,
    name_en = case when p.edited then p."nameEn" else m.name_en end,
    is_pvp = case when p.edited then p."isPvp" else m.is_pvp end,
    max_players = case when p.edited then coalesce(p."maxPlayers", 100) else m.max_players end,
    description_ko = case when p.edited then p."descriptionKo" else coalesce(m.description_ko, p."descriptionKo") end,
    description_en = case when p.edited then p."descriptionEn" else coalesce(m.description_en, p."descriptionEn") end,
    icon = case when p.edited then p.icon else coalesce(m.icon, p.icon) end
  from published p
  where p.id = m.id;

  delete from madang.healer where true;
  insert into madang.healer
  select * from jsonb_to_recordset(p_catalog->'healers') as h("mapId" text, light integer, medium integer, critical integer);

  delete from madang.altar where true;
  insert into madang.altar
  select * from jsonb_to_recordset(p_catalog->'religions') as r(id text, "altarMapId" text);

  insert into madang.catalog (content) values (p_catalog - 'letters')
  on conflict (only_row) do update set content = excluded.content, published_at = now();

  -- An older release brings none.
  if p_catalog ? 'letters' then
    perform madang.publish_letters(p_catalog->'letters');
  end if;
end $$;

create or replace function madang.on_sign_up() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into public.profiles (id, nickname) values (new.id, madang.nickname_for(new.id, new.raw_user_meta_data->'nickname'))
  on conflict (id) do nothing;
  insert into public.proficiencies (user_id)
  select new.id where not exists (select from public.proficiencies where user_id = new.id);
  return null;
end $$;

create function madang.denial(p_code text, p_until timestamptz default null) returns json
language sql stable set search_path = '' as $$
  select json_strip_nulls(json_build_object(
    'code', p_code,
    'until', case when isfinite(p_until) then ceil(extract(epoch from p_until) * 1000) end,
    'message', case p_code
      when 'no_profile' then '계정 정보를 찾을 수 없습니다'
      when 'banned' then term || ' 이용이 정지된 계정입니다'
      when 'muted' then term || ' 채팅이 금지되었습니다'
      when 'too_fast' then '너무 빠릅니다. 잠시 후 다시 시도해주세요'
      when 'over_budget' then '이용량이 너무 많아 ' || term || ' 쉬어야 합니다'
      when 'invalid_message' then '메시지는 보이는 글자가 있는 한 줄로 1~200자여야 합니다'
      when 'invalid_name' then '이름은 공백 없이 1~12자여야 합니다'
      when 'name_taken' then '이미 사용 중인 이름입니다'
      when 'name_reserved' then '운영진으로 오해할 수 있는 이름은 쓸 수 없습니다'
      when 'blocked' then '차단한 플레이어입니다'
      when 'too_many_blocks' then '차단 목록이 가득 찼습니다'
      when 'already_reported' then '이미 신고가 접수되어 검토 중입니다'
      when 'too_many_reports' then term || ' 더 신고할 수 없습니다'
      when 'unknown_match' then '함께한 게임을 찾을 수 없습니다'
    end))
  from coalesce(
    -- Rounded up, so that the time it names is never too early.
    to_char((p_until + interval '59.999 s') at time zone 'Asia/Seoul', 'YYYY"년" FMMM"월" FMDD"일" HH24:MI"(한국 시간)까지"'),
    '영구적으로') term
$$;

create function madang.enforce(p_denial json) returns void
language plpgsql set search_path = '' as $$
declare
  v_code text := p_denial->>'code';
  v_message text := p_denial->>'message';
begin
  if v_code in ('invalid_message', 'invalid_name', 'name_reserved') then
    raise sqlstate 'PT400' using message = v_message, detail = v_code;
  elsif v_code = 'name_taken' then
    raise sqlstate 'PT409' using message = v_message, detail = v_code;
  elsif v_code in ('too_fast', 'over_budget') then
    raise sqlstate 'PT429' using message = v_message, detail = v_code;
  elsif v_code is not null then
    raise sqlstate 'PT403' using message = v_message, detail = v_code;
  end if;
end $$;

create function madang.lock_writer(p_player uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtextextended('madang.writer:' || p_player, 0));
end $$;

create table madang.sanction (
  player_id uuid references public.profiles on delete cascade,
  kind text check (kind in ('ban', 'mute')),
  -- Infinity if it has no end.
  until timestamptz not null,
  -- For operators. The player is not told it.
  reason text not null,
  primary key (player_id, kind)
);

create function madang.entry_denial(p_player uuid) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_until timestamptz;
begin
  select greatest(u.banned_until, s.until) into v_until
  from auth.users u left join madang.sanction s on s.player_id = u.id and s.kind = 'ban'
  where u.id = p_player and u.deleted_at is null;
  if not found then
    return madang.denial('no_profile');
  elsif v_until is not null and v_until > madang.clock() then
    return madang.denial('banned', v_until);
  end if;
  return null;
end $$;

create function madang.mute_denial(p_player uuid) returns json
language sql stable set search_path = '' as $$
  select madang.denial('muted', until) from madang.sanction
  where player_id = p_player and kind = 'mute' and until > madang.clock()
$$;

create function madang.expel(p_player uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform madang.lock_writer(p_player);
  with running as (
    update madang.match set version = version + 1, due_at = least(due_at, madang.clock())
    where id in (select match_id from madang.seat where player_id = p_player) and ended_at is null
    returning id
  )
  update madang.seat set is_expelled = true where player_id = p_player and slot = 'fight' and match_id in (select id from running);
  delete from madang.seat where player_id = p_player and slot <> 'fight';
  delete from madang.challenge where p_player in (challenger_id, target_id);
end $$;

create function madang.on_account_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if madang.entry_denial(new.id) is not null then
    perform madang.expel(new.id);
  end if;
  return null;
end $$;

create trigger madang_expel after update on auth.users
for each row execute function madang.on_account_change();

create table madang.letter (
  letter text collate "C" primary key,
  -- Empty for one that draws nothing.
  looks_like text not null,
  -- The same for its lower case. I looks like l, and is also i.
  lower_looks_like text not null
);

insert into madang.letter
select chr(code), '', ''
from (values (173, 173), (4447, 4448), (8203, 8207), (8234, 8238), (8288, 8303), (12644, 12644), (65279, 65279), (65440, 65440))
  as ranges (first, last), generate_series(first, last) code
union all
select chr(code), chr(code + 32), chr(code + 32) from generate_series(65, 90) code;

create function madang.name_keys(p_name text) returns text[]
language plpgsql stable set search_path = '' as $$
begin
  return (
    select array[
      normalize(string_agg(coalesce(l.looks_like, typed), '' order by place), nfc),
      normalize(string_agg(coalesce(l.lower_looks_like, typed), '' order by place), nfc)]
    -- An adopted name may have any length.
    from string_to_table(normalize(left(p_name, 50), nfkc), null) with ordinality as letters (typed, place)
    -- The limit has it look each letter up. A plain join would read the whole table.
    left join lateral (select * from madang.letter where letter = typed collate "C" limit 1) l on true);
end $$;

create table madang.taken_name (
  key text collate "C",
  player_id uuid references public.profiles on delete cascade,
  primary key (key, player_id)
);

create index taken_name_by_player on madang.taken_name (player_id);

create function madang.keys_held_by(p_profile public.profiles) returns setof text
language sql stable set search_path = '' as $$
  select distinct key
  from unnest(madang.name_keys(p_profile."character"->>'name') || madang.name_keys(p_profile.nickname)) key
  where key <> ''
$$;

create function madang.on_name_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from madang.taken_name where player_id = new.id;
  insert into madang.taken_name select key, new.id from madang.keys_held_by(new) key;
  return null;
end $$;

create trigger madang_names after insert or update of "character", nickname on public.profiles
for each row execute function madang.on_name_change();

create function madang.publish_letters(p_letters jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  if p_letters = (select jsonb_object_agg(letter, array[looks_like, lower_looks_like]) from madang.letter) then
    return;
  end if;
  delete from madang.letter where true;
  insert into madang.letter select key, value->>0, value->>1 from jsonb_each(p_letters);
  analyze madang.letter;
  delete from madang.taken_name where true;
  insert into madang.taken_name select key, p.id from public.profiles p, madang.keys_held_by(p) key on conflict do nothing;
end $$;

create table madang.reserved_name (
  word text primary key,
  -- Otherwise it counts only as a word of its own: 공지 is in 인공지능, and admin in badminton.
  is_anywhere boolean not null
);

insert into madang.reserved_name
select unnest(array['운영자', '운영진', '운영팀', '관리자', '관리팀', '공지사항', '공지봇', '고객센터', '게임마스터',
                    'administrator', 'moderator', 'gamemaster']), true
union all
select unnest(array['공지', '알림', '시스템', '운영', '관리인', '개발자', '스태프', '컴퓨터', '손님',
                    'admin', 'gm', 'mod', 'staff', 'system', 'official', 'notice', 'support']), false;

create function madang.words_in(p_key text) returns text[]
language sql immutable set search_path = '' as $$
  select array(
    select found[1] from regexp_matches(
      normalize(regexp_replace(normalize(p_key, nfd), '[\u0300-\u036F]', '', 'g'), nfc) collate "C",
      '[a-z]+|[가-힣]+|[^가-힣\u0001-\u00BF\u1100-\u11FF\u2000-\u303F\U0001F000-\U0001FAFF]+', 'g') found)
$$;

create function madang.is_reserved(p_name text) returns boolean
language sql stable set search_path = '' as $$
  with spellings as (
    -- A digit may stand for a letter, as in adm1n, or only part two words, as in admin1. A capital parts them too.
    select madang.words_in(key) as words
    -- UTS 39 does not take small capitals for letters, but a reader does.
    from translate(normalize(p_name, nfkc) collate "C", 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ', 'ABCDEFGHIJKLMNOPRSTUVWYZ') name, unnest(array[
      name,
      regexp_replace(name, '[0-9|]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])', ' ', 'g'),
      regexp_replace(name, '(?<=[A-Z]{2})(?=[a-z])', ' ', 'g')
    ]) spelling, unnest(madang.name_keys(spelling)) key
  ), reserved as materialized (
    select array_to_string(madang.words_in(key), '') as word, is_anywhere
    from madang.reserved_name, unnest(madang.name_keys(word) || madang.name_keys(upper(word))) key
  )
  select exists (
    select from reserved, spellings, array_to_string(words, '') joined
    where word <> '' and (word = joined or word = any (words) or (is_anywhere and strpos(joined, word) > 0)))
$$;

create or replace function madang.tidy_name(p_name jsonb) returns text
language sql immutable set search_path = '' as $$
  select normalize(regexp_replace(p_name#>>'{}', '^' || space || '+|' || space || '+$', '', 'g'), nfc)
  from (values ('[\u0009-\u000D\u0020\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]')) as classes (space)
  where jsonb_typeof(p_name) = 'string' and length(p_name#>>'{}') <= 1000
$$;

create function madang.visible_part(p_text text) returns text
language sql stable set search_path = '' as $$
  select coalesce(string_agg(typed, '' order by place), '')
  from string_to_table(p_text, null) with ordinality as letters (typed, place)
  where typed !~ '[\u0001-\u0020\u007F-\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]'
    and (select looks_like from madang.letter where letter = typed collate "C") is distinct from ''
$$;

create function madang.name_denial(p_player uuid, p_name text) returns json
language plpgsql set search_path = '' as $$
declare
  -- U+FE0F gives the symbol before it its colour, and elsewhere draws nothing.
  v_drawn text := regexp_replace(p_name, '(?<=[\u00A9\u00AE\u203C-\u2BFF\U0001F000-\U0001FAFF])\uFE0F', '', 'g');
  v_keys text[] := madang.name_keys(p_name);
begin
  if coalesce(length(p_name), 0) not between 1 and 12 or madang.visible_part(v_drawn) <> v_drawn then
    return madang.denial('invalid_name');
  elsif madang.is_reserved(p_name) then
    return madang.denial('name_reserved');
  end if;
  perform pg_advisory_xact_lock(hashtextextended('madang.name:' || key, 0)) from unnest(v_keys) key order by key;
  if exists (select from madang.named(p_name) where id <> p_player) then
    return madang.denial('name_taken');
  elsif exists (select from madang.taken_name where key = any (v_keys) and player_id <> p_player) then
    return to_json(madang.denial('name_taken')::jsonb || '{"message": "이미 사용 중인 이름과 같거나 너무 비슷합니다"}'::jsonb);
  end if;
  return null;
end $$;

create function madang.nickname_for(p_player uuid, p_wanted jsonb) returns text
language plpgsql set search_path = '' as $$
begin
  if coalesce(jsonb_typeof(p_wanted), 'null') = 'null' then
    return null;
  elsif madang.name_denial(p_player, madang.tidy_name(p_wanted)) is null then
    return madang.tidy_name(p_wanted);
  end if;
  return '손님' || left(p_player::text, 4);
end $$;

create table madang.block (
  blocker_id uuid references public.profiles on delete cascade,
  blocked_id uuid references public.profiles on delete cascade,
  primary key (blocker_id, blocked_id)
);

create index block_by_blocked on madang.block (blocked_id);

create function madang.blocked_by(p_player uuid) returns uuid[]
language plpgsql stable set search_path = '' as $$
begin
  return array(select blocked_id from madang.block where blocker_id = p_player order by blocked_id);
end $$;

create function madang.kept_apart_from(p_player uuid) returns uuid[]
language sql stable set search_path = '' as $$
  select madang.blocked_by(p_player) || array(select blocker_id from madang.block where blocked_id = p_player)
$$;

create function madang.contact_denial(p_sender uuid, p_recipient uuid) returns json
language sql stable set search_path = '' as $$
  select madang.denial('blocked') from madang.block where blocker_id = p_sender and blocked_id = p_recipient
$$;

create function madang.block_denial(p_caller uuid, p_write jsonb) returns json
language sql stable set search_path = '' as $$
  select madang.denial('too_many_blocks')
  where (p_write->'is_blocked')::boolean and cardinality(madang.blocked_by(p_caller)) >= 200
$$;

create function madang.write_block(p_caller uuid, p_write jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_other uuid := (p_write->>'player')::uuid;
begin
  if (p_write->'is_blocked')::boolean then
    insert into madang.block select p_caller, id from public.profiles where id = v_other on conflict do nothing;
    -- They could still take it up.
    delete from madang.challenge where challenger_id = p_caller and target_id = v_other;
  else
    delete from madang.block where blocker_id = p_caller and blocked_id = v_other;
  end if;
end $$;

create table madang.usage (
  player_id uuid primary key references public.profiles on delete cascade,
  -- A period begins with the first write after the last one has ended.
  hour_ends_at timestamptz not null,
  hour_bytes bigint not null,
  day_ends_at timestamptz not null,
  day_bytes bigint not null,
  -- Each paced change moves this on, from now if it has passed.
  paced_until timestamptz not null default '-infinity'
) with (fillfactor = 70);

create function madang.charge(p_player uuid, p_lasting bigint, p_receipt bigint default 0) returns void
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
begin
  insert into madang.usage as u (player_id, hour_ends_at, hour_bytes, day_ends_at, day_bytes)
  select id, v_now + interval '1 hour', p_lasting + p_receipt, v_now + interval '24 hours', p_lasting
  from public.profiles where id = p_player
  on conflict (player_id) do update set
    hour_ends_at = case when u.hour_ends_at > v_now then u.hour_ends_at else excluded.hour_ends_at end,
    hour_bytes = excluded.hour_bytes + case when u.hour_ends_at > v_now then u.hour_bytes else 0 end,
    day_ends_at = case when u.day_ends_at > v_now then u.day_ends_at else excluded.day_ends_at end,
    day_bytes = excluded.day_bytes + case when u.day_ends_at > v_now then u.day_bytes else 0 end;
end $$;

create function madang.budget_denial(p_player uuid) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_until timestamptz;
begin
  select greatest(
    case when u.hour_bytes >= s.bytes_per_hour then u.hour_ends_at end,
    case when u.day_bytes >= s.bytes_per_day then u.day_ends_at end)
  into v_until from madang.usage u, madang.settings s where u.player_id = p_player;
  if v_until is not null and v_until > madang.clock() then
    return madang.denial('over_budget', v_until);
  end if;
  return null;
end $$;

create function madang.pace_denial(p_player uuid) returns json
language sql stable set search_path = '' as $$
  select madang.denial('too_fast', free_at)
  from (select paced_until - 11 * interval '2 s' as free_at from madang.usage where player_id = p_player) pace
  where free_at > madang.clock()
$$;

create function madang.count_paced_change(p_player uuid) returns void
language sql set search_path = '' as $$
  update madang.usage set paced_until = greatest(paced_until, madang.clock()) + interval '2 s' where player_id = p_player
$$;

create function madang.row_bytes() returns integer
language sql immutable set search_path = '' as $$
  select 250
$$;

create function madang.on_direct_ledger_entry() returns trigger
language plpgsql set search_path = '' as $$
begin
  perform madang.charge(new.player_id, madang.row_bytes());
  return null;
end $$;

create trigger madang_charge after insert on madang.ledger
for each row when (current_setting('madang.direct_writer', true) = new.player_id::text)
execute function madang.on_direct_ledger_entry();

create table madang.unaccepted_challenge (
  challenger_id uuid references public.profiles on delete cascade,
  target_id uuid references public.profiles on delete cascade,
  count integer not null,
  -- These two are of the latest.
  ends_at timestamptz not null,
  was_declined boolean not null,
  primary key (challenger_id, target_id)
);

create index unaccepted_challenge_by_target on madang.unaccepted_challenge (target_id);

create or replace function madang.on_profile_delete() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_lone_fight uuid := (
    select m.id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = old.id and s.slot = 'fight' and m.ended_at is null
      and not exists (select from madang.seat where match_id = m.id and player_id <> old.id));
begin
  delete from madang.match where id = v_lone_fight;
  delete from madang.step where match_id = v_lone_fight;
  update madang.match set version = version + 1, due_at = least(due_at, madang.clock())
  where id in (select match_id from madang.seat where player_id = old.id) and ended_at is null;
  return old;
end $$;

create or replace function madang.caller_may_follow(p_topic text) returns boolean
language sql stable security definer set search_path = '' as $$
  select madang.may_follow(auth.uid(), p_topic) and madang.entry_denial(auth.uid()) is null
$$;

create or replace function madang.store_word_result(p_result jsonb, p_placings jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_ended_at timestamptz := to_timestamp((p_result->>'ended_at')::float8 / 1000);
begin
  with placings as (
    select given.* from jsonb_to_recordset(p_placings) given (player_id uuid, name text, score bigint, won boolean, is_ranked boolean)
    -- An account may have been deleted during the game.
    join public.profiles p on p.id = given.player_id
  ), remembered as (
    insert into madang.word_result select player_id, v_ended_at, (p_result->>'game_id')::uuid, p_result from placings
  )
  insert into madang.word_standing as s
  select player_id, week, name, score, 1, won::integer
  from placings, unnest(array['-infinity'::date, madang.korean_week(v_ended_at)]) week
  where is_ranked is not false
  order by player_id, week
  on conflict (player_id, week) do update
  set name = excluded.name, score = s.score + excluded.score, games = s.games + 1, wins = s.wins + excluded.wins;
end $$;

create or replace function madang.leaderboard(p_week date) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(ranked order by rank, name), '[]')
  from (
    select rank() over (order by score desc, wins desc), player_id, name, score, games, wins
    from (
      select * from (select * from madang.word_standing where week = p_week order by score desc, wins desc offset 0) best_first
      where madang.entry_denial(player_id) is null limit 50
    ) top
  ) ranked
$$;

create function madang.open_rooms(p_caller uuid, p_filter jsonb) returns table (id uuid, listing jsonb)
language sql stable set search_path = '' as $$
  select id, listing from madang.match
  where listing is not null and kind = 'room' and listing @> jsonb_strip_nulls(p_filter) and not listing ? 'join_code'
    and due_at > (select madang.clock()) and not madang.is_set_aside(id, version)
    and (not p_filter ? 'wants_strangers' or to_timestamp((listing->'host_away_at')::float8 / 1000) > (select madang.clock()))
    and id not in (select match_id from madang.seat where player_id = any (madang.kept_apart_from(p_caller)))
  -- The first release's listings have no priority.
  order by coalesce(listing->'priority', listing->'member_count') desc, due_at
  limit 50
$$;

create function madang.line_denial(p_sender uuid, p_recipient uuid, p_content text, p_at timestamptz) returns json
language plpgsql stable set search_path = '' as $$
declare
  c_controls_and_line_breaks constant text := '[\u0001-\u001F\u007F-\u009F\u2028\u2029]';
  c_direction_controls constant text := '[\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069]';
  v_free_at timestamptz;
begin
  if coalesce(length(p_content), 0) not between 1 and 200
    or p_content ~ c_controls_and_line_breaks or p_content ~ c_direction_controls
    or madang.visible_part(p_content) = ''
  then
    return coalesce(madang.mute_denial(p_sender), madang.denial('invalid_message'));
  end if;
  -- One request to the Data API may hold thousands of rows, and this sees its earlier ones.
  select max(earliest.created_at + span) into v_free_at
  from madang.settings,
    lateral (values (interval '10 s', lines_per_10_seconds), (interval '1 minute', lines_per_minute)) as limits (span, most),
    lateral (
      select created_at from public.chat_messages where sender_id = p_sender and created_at > p_at - span
      order by created_at desc offset most - 1 limit 1) earliest;
  return coalesce(
    madang.mute_denial(p_sender),
    madang.contact_denial(p_sender, p_recipient),
    case when v_free_at is not null then madang.denial('too_fast', v_free_at) end);
end $$;

create function madang.tell_map(p_map_id text, p_payload jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  perform realtime.send(p_payload, p_payload->>'type', 'map-chat:' || p_map_id, true);
  if madang.is_open('broadcast') then
    perform realtime.send(p_payload, p_payload->>'type', 'map:' || p_map_id, false);
  end if;
end $$;

create function madang.caller_may_enter() returns boolean
language sql stable security definer set search_path = '' as $$
  select madang.entry_denial(auth.uid()) is null
$$;

create function madang.blocked_by_caller() returns uuid[]
language sql stable security definer set search_path = '' as $$
  select madang.blocked_by(auth.uid())
$$;

create policy madang_hear_maps on realtime.messages for select to anon, authenticated
using ((select realtime.topic()) like 'map-chat:%');

create policy madang_appear_on_maps on realtime.messages for insert to authenticated
with check ((select realtime.topic()) like 'map-chat:%' and extension = 'presence');

create policy madang_maps_are_the_servers on realtime.messages as restrictive for insert to anon, authenticated
with check (topic not like 'map-chat:%' or (extension = 'presence' and madang.caller_may_enter()));

create or replace function madang.chat_history(p_caller uuid, p_query jsonb) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_limit integer := (p_query->>'limit')::integer;
  v_before bigint := coalesce((p_query->>'before')::bigint, 9223372036854775807);
  v_map text := coalesce(p_query->>'map_id', (select current_map_id from public.profiles where id = p_caller));
  v_wants_map boolean := p_query->>'only' is distinct from 'whispers';
  v_wants_whispers boolean := p_query->>'only' is distinct from 'map';
  v_blocked uuid[] := madang.blocked_by(p_caller);
  -- Newest first, and one more than the page, to tell whether another follows.
  v_ids bigint[] := array(
    (select id from public.chat_messages
     where v_wants_map and message_type = 'normal' and map_id = v_map and id < v_before and sender_id <> all (v_blocked)
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and sender_id = p_caller and id < v_before
     order by id desc limit v_limit + 1)
    union
    (select id from public.chat_messages
     where v_wants_whispers and message_type = 'whisper' and recipient_id = p_caller and id < v_before and sender_id <> all (v_blocked)
     order by id desc limit v_limit + 1)
    order by id desc limit v_limit + 1);
begin
  return json_build_object(
    'messages', (
      select coalesce(json_agg(madang.chat_message_json(line) order by id), '[]')
      from public.chat_messages line where id = any (v_ids[:v_limit])),
    'nextBefore', case when cardinality(v_ids) > v_limit then v_ids[v_limit] end);
end $$;

create table madang.player_report (
  id bigint generated always as identity primary key,
  created_at timestamptz not null,
  reporter_id uuid references public.profiles on delete set null,
  accused_id uuid not null references public.profiles on delete cascade,
  reason text not null,
  note text,
  -- Copies of the accused's latest lines, oldest first.
  lines json not null,
  -- Not pruned while the report is open.
  match_ids uuid[] not null,
  closed_at timestamptz,
  resolution text
);

create index player_report_by_reporter on madang.player_report (reporter_id, created_at);

create index player_report_by_accused on madang.player_report (accused_id);

create function madang.shared_matches(p_reporter uuid, p_accused uuid, p_named uuid) returns uuid[]
language sql stable set search_path = '' as $$
  with candidates (id) as (
    select p_named
    union
    select match_id from madang.seat where p_named is null and player_id in (p_reporter, p_accused)
    union
    (select game_id from madang.word_result own join madang.word_result other using (ended_at, game_id)
     where p_named is null and own.player_id = p_reporter and other.player_id = p_accused
     order by ended_at desc limit 1)
    union
    -- Only its room's document knows of a word game until it ends.
    select m.id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_reporter and s.slot = 'room' and m.document#>>'{state,game,id}' = p_named::text
  )
  select array(
    select coalesce((m.document#>>'{state,game,id}')::uuid, m.id) from candidates join madang.match m using (id)
    -- Seats hold only the latest match, but every document names its players.
    where strpos(m.document::text, p_reporter::text) > 0 and strpos(m.document::text, p_accused::text) > 0
    order by 1)
$$;

create function madang.report_denial(p_caller uuid, p_write jsonb) returns json
language sql stable set search_path = '' as $$
  select case
    when p_write ? 'match' and madang.shared_matches(p_caller, accused, (p_write->>'match')::uuid) = '{}'
      then madang.denial('unknown_match')
    when exists (select from madang.player_report where reporter_id = p_caller and accused_id = accused and closed_at is null)
      then madang.denial('already_reported')
    else (
      select madang.denial('too_many_reports', created_at + interval '24 hours') from madang.player_report
      where reporter_id = p_caller and created_at > madang.clock() - interval '24 hours'
      order by created_at desc offset 9 limit 1)
  end
  from cast(p_write->>'player' as uuid) accused
$$;

create function madang.write_report(p_caller uuid, p_write jsonb) returns void
language sql set search_path = '' as $$
  insert into madang.player_report (created_at, reporter_id, accused_id, reason, note, lines, match_ids)
  select madang.clock(), p_caller, accused.id, p_write->>'reason', p_write->>'note',
    (select coalesce(json_agg(madang.chat_message_json(line) order by line.id), '[]') from public.chat_messages line
     where line.id in (
       (select id from public.chat_messages where sender_id = accused.id and message_type = 'normal'
        order by created_at desc limit 30)
       union all
       (select id from public.chat_messages where sender_id = accused.id and recipient_id = p_caller
        order by id desc limit 20))),
    madang.shared_matches(p_caller, accused.id, (p_write->>'match')::uuid)
  from public.profiles accused where accused.id = (p_write->>'player')::uuid;
  select madang.charge(p_caller, madang.row_bytes() + pg_column_size(latest.*))
  from (select * from madang.player_report where reporter_id = p_caller order by id desc limit 1) latest;
$$;

create or replace function madang.player_json(p_id uuid) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_build_object('version', p.version, 'player', json_build_object(
      'id', p.id,
      'profile', (
        select row_to_json(profile) from (
          select
            case when jsonb_typeof(p."character") <> 'null'
              then json_build_object('name', p."character"->>'name', 'stats', p."character"->'stats')
            end as "character",
            p.level, p.experience, p.gold, p.stamina, p.stamina_updated_at, p.current_hp, p.current_mp,
            p.current_map_id, p.injuries || p.cured_injuries as injuries, p.religion, p.karma, p.whisper_charges, p.crystal_tier,
            p.rest_since, p.rest_minutes, p.daily_casts, p.fed_until
        ) profile),
      'inventory', (
        select coalesce(json_agg(stack), '[]') from (
          select id, item_id, coalesce(item_type, 'misc') as item_type, quantity, acquired_at, slot_index, equipped_slot
          from public.inventory where user_id = p.id and quantity > 0
        ) stack),
      'proficiencies', coalesce((
        select row_to_json(categories) from (
          select weapon, magic, crafting, medical, knowledge from public.proficiencies where user_id = p.id limit 1
        ) categories), '{}'),
      'spells', (
        select coalesce(json_object_agg(spell_id, json_build_object(
          'experience', experience, 'cast_count', coalesce(cast_count, 0), 'last_cast_at', last_cast_at)), '{}')
        from public.spell_proficiency where user_id = p.id),
      'account', json_build_object(
        'character', p."character", 'gems', p.gems, 'traits', p.traits,
        'isPremium', p.is_premium, 'premiumUntil', p.premium_until)))
    from public.profiles p where p.id = p_id);
end $$;

create or replace function madang.find_people(p_caller uuid, p_query jsonb) returns json
language sql stable set search_path = '' as $$
  select coalesce(json_agg(json_build_object('id', id, 'name', coalesce("character"->>'name', ''))), '[]')
  from (
    select id, "character" from madang.named(p_query->>'name')
    union all
    select id, "character" from public.profiles
    where "character" is not null and id = case p_query->>'by'
      when 'id' then (p_query->>'id')::uuid
      when 'last_whisper' then (
        select sender_id from public.chat_messages
        where recipient_id = p_caller and sender_id <> all (madang.blocked_by(p_caller)) order by id desc limit 1)
    end
  ) people
$$;

create function madang.unaccepted_json(p_challenger uuid, p_target uuid) returns json
language sql stable set search_path = '' as $$
  select json_build_object('count', count, 'ends_at', floor(extract(epoch from ends_at) * 1000), 'was_declined', was_declined)
  from madang.unaccepted_challenge where challenger_id = p_challenger and target_id = p_target
$$;

create function madang.load_mud(
  p_request jsonb, p_caller uuid, p_now timestamptz,
  out fight_id uuid, out fight json, out players json[], out expelled uuid[], out challenges json, out world json)
language plpgsql stable set search_path = '' as $$
declare
  v_opponent uuid := (p_request->>'opponent')::uuid;
  v_fight madang.match;
  v_player_ids uuid[];
  v_id uuid;
begin
  players := '{}';
  if p_request ? 'overdue' then
    select * into v_fight from madang.match
    where id = (p_request->>'overdue')::uuid and kind in ('battle', 'duel', 'skirmish');
  elsif (p_request->'mud')::boolean then
    select m.* into v_fight from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_caller and s.slot = 'fight';
    v_player_ids := array[p_caller];
  end if;
  if v_fight.due_at is not null and (v_fight.kind = 'duel' or p_caller is null) then
    v_player_ids := array(select player_id from madang.seat where match_id = v_fight.id);
  end if;
  if v_player_ids is null then
    return;
  end if;
  if v_opponent <> all (v_player_ids) then
    v_player_ids := v_player_ids || v_opponent;
  end if;

  fight_id := v_fight.id;
  fight := madang.match_json(v_fight);
  world := madang.world_json();
  if v_fight.due_at <= p_now then
    expelled := array(select player_id from madang.seat where match_id = v_fight.id and is_expelled order by player_id);
  end if;
  foreach v_id in array v_player_ids loop
    players := players || madang.player_json(v_id);
  end loop;
  if p_request ? 'challenges' then
    select json_agg(request order by challenger_id) into challenges from madang.challenge
    where expires_at > p_now and (challenger_id = any (v_player_ids) or target_id = any (v_player_ids))
      -- Its challenger sees it lapse like any other.
      and not (target_id = p_caller and challenger_id = any (madang.blocked_by(p_caller)));
  end if;
end $$;

create or replace function madang.find_room(p_caller uuid, p_query jsonb) returns uuid
language plpgsql stable set search_path = '' as $$
declare
  v_id uuid;
begin
  if p_query->>'by' <> 'id' then
    -- A room that is set aside does not keep its members from another.
    select m.id into v_id from madang.seat s join madang.match m on m.id = s.match_id
    where s.player_id = p_caller and s.slot = 'room' and (p_query->>'by' = 'own' or not madang.is_set_aside(m.id, m.version));
  end if;
  if v_id is null and p_query->>'by' = 'own_else_open' then
    select id into v_id from madang.open_rooms(p_caller, p_query - 'by') limit 1;
  elsif v_id is null and p_query->>'by' = 'own_else_code' then
    select id into v_id from madang.match where listing is not null and listing->>'join_code' = p_query->>'code';
  elsif v_id is null and p_query->>'by' = 'own_else_id' and exists (
    select from madang.seat where match_id = (p_query->>'id')::uuid and player_id = any (madang.kept_apart_from(p_caller)))
  then
    -- It is gone from their list, and must seem to have closed.
    return null;
  end if;
  return coalesce(v_id, (p_query->>'id')::uuid);
end $$;

create or replace function madang.report(p_caller uuid, p_name text) returns json
language sql stable set search_path = '' as $$
  select case p_name
    when 'rooms' then (select coalesce(json_agg(listing), '[]') from madang.open_rooms(p_caller, '{}'))
    when 'leaderboard' then json_build_object(
      'all_time', madang.leaderboard('-infinity'),
      'this_week', madang.leaderboard(madang.korean_week(madang.clock())))
    when 'history' then (
      select coalesce(json_agg(result), '[]')
      from (select result from madang.word_result where player_id = p_caller order by ended_at desc limit 20) latest)
  end
$$;

create or replace function madang.load_word_chain(p_request jsonb, p_caller uuid) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_room_id uuid := (p_request->>'overdue')::uuid;
  v_room madang.match;
  v_revision bigint;
  v_edits json;
  v_own_names json;
begin
  if p_request ? 'report' then
    return json_build_object('report', json_build_object(p_request->>'report', madang.report(p_caller, p_request->>'report')));
  end if;
  if p_request ? 'room' then
    v_room_id := madang.find_room(p_caller, p_request->'room');
  end if;
  if v_room_id is not null then
    select * into v_room from madang.match where id = v_room_id and kind = 'room' and ended_at is null;
    select word_edits_revision into v_revision from madang.settings;
    if v_revision is distinct from (p_request->>'edits_revision')::bigint then
      select json_build_object('revision', v_revision, 'words', coalesce(json_object_agg(word, listing), '{}'))
      into v_edits from madang.word_edit;
    end if;
  end if;
  if (p_request->'own_names')::boolean then
    select json_build_object('character', "character"->>'name', 'nickname', nickname)
    into v_own_names from public.profiles where id = p_caller;
  end if;
  return json_build_object(
    'room', madang.match_json(v_room), 'edits', v_edits, 'own_names', v_own_names,
    'seated', array(select player_id from madang.seat where match_id = v_room.id));
end $$;

create function madang.load_social(p_caller uuid, p_named jsonb) returns json
language sql stable set search_path = '' as $$
  with people as (
    select id, id = any (madang.blocked_by(p_caller)) as is_blocked, madang.entry_denial(id) is not null as is_barred,
      left(coalesce("character"->>'name', nickname), 24) as name
    from public.profiles
    where id = any (madang.blocked_by(p_caller) || array(select jsonb_array_elements_text(p_named)::uuid))
  )
  select json_build_object('people', coalesce(json_agg(people order by name, id), '[]')) from people
$$;

create or replace function madang.load_lookups(p_request jsonb, p_caller uuid, p_fight uuid, p_now timestamptz) returns json
language plpgsql stable set search_path = '' as $$
declare
  v_topic text := coalesce(p_request#>>'{page,stream}', 'player:' || p_caller);
begin
  return (
    select json_object_agg(name, value) from unnest(
      array['page', 'outcome', 'blocked', 'opponent_is_fighting', 'unaccepted', 'people', 'fight_log', 'chat_history', 'display_name'],
      array[
        case when p_request ? 'page' and madang.may_follow(p_caller, v_topic) then
          madang.page_of_events(v_topic, (p_request#>>'{page,after}')::bigint) end,
        case when p_request ? 'outcome_of' then (
          select reply::json from madang.receipt
          where player_id = p_caller and key = p_request->>'outcome_of' and expires_at > p_now) end,
        case when p_request ? 'page' then to_json(madang.blocked_by(p_caller)) end,
        case when p_request ? 'opponent' then to_json(madang.is_fighting((p_request->>'opponent')::uuid)) end,
        case when p_request ? 'opponent' then madang.unaccepted_json(p_caller, (p_request->>'opponent')::uuid) end,
        case when p_request ? 'person' then madang.find_people(p_caller, p_request->'person') end,
        case when p_request ? 'fight_log' and p_fight is not null then madang.fight_log(p_caller, p_fight) end,
        case when p_request ? 'chat_history' then madang.chat_history(p_caller, p_request->'chat_history') end,
        case when not p_request ? 'own_names' and p_request ? 'room' then madang.first_release_display_name(p_caller) end
      ]) lookups (name, value)
    where value is not null);
end $$;

create or replace function public.madang_load(p_request jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_caller uuid := (p_request->>'caller')::uuid;
  v_receipt json;
  v_denial json;
  v_mud record;
  v_word_chain json;
  v_lookups json;
begin
  if p_request ? 'key' then
    select json_build_object('receipt', json_build_object('fingerprint', fingerprint, 'reply', reply)) into v_receipt
    from madang.receipt where player_id = v_caller and key = p_request->>'key' and expires_at > v_now;
    if found then
      return v_receipt;
    end if;
  end if;

  if v_caller is not null then
    v_denial := madang.entry_denial(v_caller);
    if v_denial is not null then
      return json_build_object('denied', v_denial);
    end if;
  end if;

  v_mud := madang.load_mud(p_request, v_caller, v_now);
  if p_request ?| array['room', 'report', 'overdue'] then
    v_word_chain := madang.load_word_chain(p_request, v_caller);
  end if;
  if p_request ?| array['page', 'outcome_of', 'opponent', 'person', 'fight_log', 'chat_history']
    or (p_request ? 'room' and not p_request ? 'own_names')
  then
    v_lookups := madang.load_lookups(p_request, v_caller, v_mud.fight_id, v_now);
  end if;

  return json_build_object('snapshot', json_build_object(
    'now', floor(extract(epoch from v_now) * 1000),
    'players', v_mud.players,
    'fight', v_mud.fight,
    'expelled', v_mud.expelled,
    'challenges', v_mud.challenges,
    'world', v_mud.world,
    'word_chain', v_word_chain,
    'social', case when p_request ? 'social' then madang.load_social(v_caller, p_request->'social') end,
    'readings', v_lookups));
end $$;

create or replace function madang.write_profile(p_player jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  v_patch jsonb := p_player->'profile';
  v_written uuid;
begin
  if p_player ? 'as_opponent' then
    -- Their version is not checked, or they could put off this commit for ever by raising it.
    update public.profiles p
    set version = p.version + 1,
      (stamina, stamina_updated_at) = (
        select accrued.stamina - cost, accrued.updated_at
        from madang.stamina_at(p.stamina, p.stamina_updated_at, p.max_stamina, madang.clock()) accrued)
    from cast(p_player#>>'{as_opponent,stamina_cost}' as integer) cost
    where p.id = (p_player->>'id')::uuid
      and p.current_map_id = p_player#>>'{as_opponent,map_id}'
      and (madang.stamina_at(p.stamina, p.stamina_updated_at, p.max_stamina, madang.clock())).stamina >= cost
    returning p.id into v_written;
  elsif v_patch - array['stamina', 'stamina_updated_at', 'current_hp', 'current_mp'] = '{}' then
    -- A round of a fight changes no more than this, and its statement is planned only once.
    update public.profiles p
    set version = p.version + 1,
      stamina = coalesce((v_patch->'stamina')::integer, stamina),
      stamina_updated_at = coalesce((v_patch->>'stamina_updated_at')::timestamptz, stamina_updated_at),
      current_hp = case when v_patch ? 'current_hp' then (v_patch->>'current_hp')::integer else current_hp end,
      current_mp = case when v_patch ? 'current_mp' then (v_patch->>'current_mp')::integer else current_mp end
    where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint
    returning p.id into v_written;
  else
    execute format(
      $update$
        update public.profiles p
        set version = p.version + 1,
          cured_injuries = case when $1 ? 'injuries' then '[]' else p.cured_injuries end,
          (%1$s) = (select %1$s from jsonb_populate_record(p, $1))
        from (select $2 as p_player) given
        where p.id = (p_player->>'id')::uuid and p.version = (p_player->>'version')::bigint
        returning p.id
      $update$,
      (select string_agg(quote_ident(name), ', ') from jsonb_object_keys(v_patch) name))
    into v_written
    using v_patch, p_player;
  end if;
  if v_written is null then
    raise sqlstate 'PT409';
  end if;
end $$;

create function madang.write_challenges(p_challenges jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_request jsonb;
  v_challenger uuid;
  v_target uuid;
  v_expires_at timestamptz;
begin
  for v_request in select jsonb_array_elements(p_challenges->'withdrawn') loop
    delete from madang.challenge where challenger_id = (v_request->>'challengerId')::uuid and request = v_request
    returning challenger_id, target_id into v_challenger, v_target;
    if not found then
      raise sqlstate 'PT409';
    elsif v_request = p_challenges->'accepted' then
      delete from madang.unaccepted_challenge
      where (challenger_id, target_id) in ((v_challenger, v_target), (v_target, v_challenger));
    else
      update madang.unaccepted_challenge set ends_at = p_now, was_declined = coalesce(v_request = p_challenges->'declined', false)
      where challenger_id = v_challenger and target_id = v_target;
    end if;
  end loop;

  for v_request in select jsonb_array_elements(p_challenges->'made') loop
    v_challenger := (v_request->>'challengerId')::uuid;
    v_target := (v_request->>'targetId')::uuid;
    v_expires_at := to_timestamp((v_request->>'expiresAt')::float8 / 1000);
    perform pg_advisory_xact_lock(
      hashtextextended('madang.pair:' || least(v_challenger, v_target) || greatest(v_challenger, v_target), 0));
    if exists (select from madang.challenge where challenger_id = v_target and target_id = v_challenger and expires_at > p_now) then
      raise sqlstate 'PT409';
    end if;
    insert into madang.challenge values (v_challenger, v_target, v_expires_at, v_request)
    on conflict (challenger_id) do update
    set target_id = excluded.target_id, expires_at = excluded.expires_at, request = excluded.request;
    insert into madang.unaccepted_challenge as u values (v_challenger, v_target, 1, v_expires_at, false)
    on conflict (challenger_id, target_id) do update set count = u.count + 1, ends_at = excluded.ends_at, was_declined = false;
  end loop;
end $$;

create or replace function madang.write_seats(p_match jsonb, p_now timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  v_id uuid := (p_match->>'id')::uuid;
  v_slot text := coalesce(p_match->>'slot', madang.first_release_slot(p_match->>'kind'));
  v_players uuid[] := array(select jsonb_array_elements_text(p_match->'seats')::uuid);
begin
  perform madang.give_up(m.id, m.version, p_now)
  from madang.match m join madang.unreadable_match u on (u.match_id, u.version) = (m.id, m.version)
  where m.ended_at is null and m.id in (select match_id from madang.seat where player_id = any (v_players) and slot = v_slot);

  delete from madang.seat where match_id = v_id and player_id <> all (v_players);
  insert into madang.seat as s
  select id, v_slot, v_id from public.profiles where id = any (v_players) order by id
  on conflict (player_id, slot) do update set match_id = v_id, is_expelled = false
  where exists (select from madang.match where id = s.match_id and ended_at is not null);
  if exists (select from madang.seat where player_id = any (v_players) and slot = v_slot and match_id <> v_id) then
    raise sqlstate 'PT409';
  end if;
end $$;

create or replace function public.madang_commit(p_change jsonb) returns json
language plpgsql security definer set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_receipt jsonb := p_change->'receipt';
  v_matches jsonb := coalesce(p_change->'matches', '[]');
  v_players jsonb := coalesce(p_change->'players', '[]');
  v_events jsonb := coalesce(p_change->'events', '[]');
  v_caller uuid := coalesce((p_change->>'caller')::uuid, madang.first_release_caller(p_change));
  v_answer json;
  v_receipt_bytes integer := 0;
  v_event jsonb;
  v_payers uuid[];
begin
  if v_caller is null then
    -- What the sweep stores is shared between those who left it to fall due.
    v_payers := array(select player_id from madang.seat where match_id = (v_matches#>>'{0,id}')::uuid order by player_id);
  else
    v_payers := array[v_caller];
    -- A racing copy of the request waits here, and then finds the key taken.
    perform madang.lock_writer(v_caller);
    if v_receipt is not null then
      select json_build_object('repeat', json_build_object('fingerprint', fingerprint, 'reply', reply)) into v_answer
      from madang.receipt where player_id = v_caller and key = v_receipt->>'key' and expires_at > v_now;
      if found then
        return v_answer;
      end if;
    end if;
    v_answer := madang.commit_denial(v_caller, p_change);
    if v_answer is not null then
      return json_build_object('denied', v_answer);
    end if;
  end if;

  if p_change ? 'unreadable' then
    perform madang.set_aside((p_change#>>'{unreadable,id}')::uuid, (p_change#>>'{unreadable,version}')::bigint);
  end if;
  if p_change ? 'found_no_room' then
    -- Two quick matches at once should meet, and not wait in a room each.
    perform pg_advisory_xact_lock(hashtextextended('madang.quick_match', 0));
    if exists (select from madang.open_rooms(v_caller, p_change->'found_no_room')) then
      raise sqlstate 'PT409';
    end if;
  end if;

  perform set_config('madang.keeps_versions', 'on', true), set_config('madang.reason', p_change->>'reason', true);
  for i in 0 .. jsonb_array_length(v_matches) - 1 loop
    perform madang.write_match(v_matches->i, v_now);
  end loop;
  for i in 0 .. jsonb_array_length(v_players) - 1 loop
    perform madang.write_profile(v_players->i);
  end loop;
  for i in 0 .. jsonb_array_length(v_players) - 1 loop
    if v_players->i ?| array['emptied', 'stacks', 'proficiencies', 'spells'] then
      perform madang.write_belongings(v_players->i);
    end if;
  end loop;
  for i in 0 .. jsonb_array_length(v_matches) - 1 loop
    if v_matches->i ? 'seats' then
      perform madang.write_seats(v_matches->i, v_now);
    end if;
  end loop;
  if p_change ? 'challenges' then
    perform madang.write_challenges(p_change->'challenges', v_now);
  end if;
  if p_change ? 'word_result' then
    perform madang.store_word_result(
      p_change->'word_result', coalesce(p_change->'word_placings', madang.first_release_placings(p_change->'word_result')));
  end if;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'chat'), 0) - 1 loop
    perform madang.write_chat(p_change->'chat'->i);
  end loop;
  if p_change ? 'block' then
    perform madang.write_block(v_caller, p_change->'block');
  end if;
  if p_change ? 'report' then
    perform madang.write_report(v_caller, p_change->'report');
  end if;

  for i in 0 .. jsonb_array_length(v_events) - 1 loop
    v_event := v_events->i;
    if v_event->>'topic' like 'map:%' then
      perform madang.tell_map(substr(v_event->>'topic', 5), v_event->'payload');
    elsif not v_event ? 'contact'
      or (v_event#>>'{contact,from}')::uuid <> all (madang.blocked_by((v_event#>>'{contact,to}')::uuid))
    then
      perform madang.announce(v_event->>'topic', v_event->'payload', v_now, (v_event->>'seq')::bigint);
    end if;
  end loop;

  if v_receipt is not null then
    insert into madang.receipt
    select v_caller, v_receipt->>'key', v_receipt->>'fingerprint', v_now + keep_receipts, v_receipt->>'reply' from madang.settings
    on conflict (player_id, key) do update
    set fingerprint = excluded.fingerprint, expires_at = excluded.expires_at, reply = excluded.reply;
    select madang.row_bytes() + 2 * octet_length(key) + pg_column_size(reply) into v_receipt_bytes
    from madang.receipt where player_id = v_caller and key = v_receipt->>'key';
  end if;
  for i in 1 .. cardinality(v_payers) loop
    perform madang.charge(v_payers[i], madang.lasting_bytes(p_change) / cardinality(v_payers), v_receipt_bytes);
  end loop;
  if p_change ? 'pace' then
    perform madang.count_paced_change(v_caller);
  end if;
  return '{"committed":{}}'::json;
exception
  -- An answer and not an error: conflicts are routine, and some versions of PostgREST retry class 40 for ever.
  when sqlstate 'PT409' or deadlock_detected then
    return '{"stale":{}}'::json;
end $$;

create function madang.first_release_caller(p_change jsonb) returns uuid
language sql immutable set search_path = '' as $$
  select coalesce(
    p_change#>>'{receipt,player}', p_change#>>'{chat,0,sender_id}',
    case when p_change#>'{players,0,profile}' ? 'character' then p_change#>>'{players,0,id}' end)::uuid
$$;

create function madang.commit_denial(p_caller uuid, p_change jsonb) returns json
language plpgsql set search_path = '' as $$
declare
  v_line jsonb := p_change#>'{chat,0}';
  v_new_name text := p_change#>>'{players,0,profile,character,name}';
  -- Someone who cannot leave a shared room would hold the others up.
  v_denial json := case when (p_change->'is_commanded')::boolean and p_change->>'pace' is distinct from 'counted'
    then madang.budget_denial(p_caller) end;
begin
  -- A ban may have come since the load, and would have found no seat to take.
  if p_change @? '$.matches[*].seats' then
    v_denial := coalesce(madang.entry_denial(p_caller), v_denial);
  end if;
  if v_denial is not null then
    return v_denial;
  elsif v_line is not null then
    return madang.line_denial(p_caller, (v_line->>'recipient_id')::uuid, v_line->>'content', (v_line->>'created_at')::timestamptz);
  elsif v_new_name is not null then
    return coalesce(madang.mute_denial(p_caller), madang.name_denial(p_caller, v_new_name));
  elsif p_change#>'{challenges,made,0}' is not null then
    return madang.contact_denial(p_caller, (p_change#>>'{challenges,made,0,targetId}')::uuid);
  elsif p_change->>'pace' = 'limited' then
    return madang.pace_denial(p_caller);
  elsif p_change ? 'block' then
    return madang.block_denial(p_caller, p_change->'block');
  elsif p_change ? 'report' then
    return madang.report_denial(p_caller, p_change->'report');
  end if;
  return null;
end $$;

create function madang.lasting_bytes(p_change jsonb) returns bigint
language plpgsql set search_path = '' as $$
declare
  v_bytes bigint := 0;
  v_part jsonb;
begin
  for i in 0 .. coalesce(jsonb_array_length(p_change->'matches'), 0) - 1 loop
    v_part := p_change->'matches'->i;
    if not v_part ? 'version' then
      v_bytes := v_bytes + madang.row_bytes() + octet_length(v_part->>'document');
    end if;
    if v_part ? 'step' then
      v_bytes := v_bytes + madang.row_bytes() + (
        select pg_column_size(record) from madang.step
        where match_id = (v_part#>>'{step,match_id}')::uuid and no = (v_part#>>'{step,no}')::integer);
    end if;
  end loop;
  -- Those are kept for a week, twice as long as anything else that comes in bulk.
  v_bytes := 2 * v_bytes;
  for i in 0 .. coalesce(jsonb_array_length(p_change->'players'), 0) - 1 loop
    v_part := p_change->'players'->i;
    -- Each stack has a row and an entry in the ledger, and so has gold.
    v_bytes := v_bytes + madang.row_bytes() * (
      2 * coalesce(jsonb_array_length(v_part->'stacks'), 0) + coalesce(jsonb_array_length(v_part->'emptied'), 0)
      + (v_part->'profile' ? 'gold')::integer);
  end loop;
  -- Realtime keeps a copy of each event, and each of a game's players one of its result.
  return v_bytes
    + coalesce(2 * (pg_column_size(p_change->'events') + madang.row_bytes() * jsonb_array_length(p_change->'events')), 0)
    + coalesce(pg_column_size(p_change->'chat') + madang.row_bytes(), 0)
    + coalesce((pg_column_size(p_change->'word_result') + madang.row_bytes()) * jsonb_array_length(p_change->'word_placings'), 0);
end $$;

create or replace function madang.lock_own_profile(p_user_id uuid) returns public.profiles
language plpgsql set search_path = '' as $$
declare
  v_profile public.profiles;
begin
  perform madang.lock_writer(auth.uid());
  select * into v_profile from public.profiles where id = p_user_id and id = auth.uid() for no key update;
  if not found then
    raise sqlstate 'PT403' using message = '본인의 정보만 바꿀 수 있습니다';
  end if;
  perform madang.enforce(coalesce(madang.entry_denial(p_user_id), madang.budget_denial(p_user_id)));
  -- For the triggers that count and bound what this write stores.
  perform set_config('madang.direct_writer', p_user_id::text, true);
  return v_profile;
end $$;

create function madang.admit_writer() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform madang.lock_own_profile(auth.uid());
  return null;
end $$;

create trigger madang_guard_mover before update of current_map_id on public.profiles
for each statement when (current_user = 'authenticated') execute function madang.admit_writer();

create or replace function madang.guard_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_sender public.profiles := madang.lock_own_profile(new.sender_id);
begin
  new.sender_name := v_sender."character"->>'name';
  new.message_type := coalesce(new.message_type, 'normal');
  new.created_at := madang.clock();
  new.recipient_name := case when new.message_type = 'whisper' then left(new.recipient_name, 50) end;
  new.recipient_id := (select (array_agg(id))[1] from madang.named(new.recipient_name) having count(*) = 1);
  if new.sender_name is null then
    raise sqlstate 'PT403' using message = '캐릭터를 먼저 만들어주세요';
  elsif new.map_id is distinct from v_sender.current_map_id then
    raise sqlstate 'PT403' using message = '지금 있는 지역에서만 말할 수 있습니다';
  end if;
  perform madang.enforce(madang.line_denial(new.sender_id, new.recipient_id, new.content, new.created_at));
  if new.message_type not in ('normal', 'whisper') then
    raise sqlstate 'PT403' using message = '보낼 수 없는 종류의 메시지입니다';
  elsif new.message_type = 'whisper' and not madang.is_open('whispers') then
    if not madang.spend_whisper_charge(v_sender.id) then
      raise sqlstate 'PT403' using message = '통신용 크리스탈이 필요합니다';
    end if;
  end if;
  return new;
end $$;

create function madang.on_direct_line() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  v_payload jsonb := madang.chat_message_json(new)::jsonb || '{"type": "chat_message"}';
begin
  if new.message_type = 'normal' then
    perform realtime.send(v_payload, 'chat_message', 'map-chat:' || new.map_id, true);
  end if;
  perform madang.charge(new.sender_id, 2 * (pg_column_size(v_payload) + madang.row_bytes()));
  return null;
end $$;

create trigger madang_relay after insert on public.chat_messages
for each row when (current_user = 'authenticated') execute function madang.on_direct_line();

create or replace function public.save_character(p_user_id uuid, p_character jsonb) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  v_profile public.profiles := madang.lock_own_profile(p_user_id);
  v_name text := madang.tidy_name(p_character->'name');
  v_fault text := madang.character_fault(p_character);
  v_denial json := coalesce(madang.mute_denial(p_user_id), madang.name_denial(p_user_id, v_name));
begin
  if jsonb_typeof(v_profile."character") <> 'null' then
    raise sqlstate 'PT409' using message = '이미 캐릭터가 있습니다';
  elsif v_fault is not null and v_denial->>'code' is distinct from 'invalid_name' then
    raise sqlstate 'PT400' using message = v_fault;
  end if;
  perform madang.enforce(v_denial);
  update public.profiles
  set "character" = p_character || jsonb_build_object('name', v_name), current_hp = null, current_mp = null,
      stamina = madang.max_stamina(p_character), stamina_updated_at = madang.clock()
  where id = p_user_id
  returning * into v_profile;
  return jsonb_build_object('success', true, 'character', v_profile."character");
end $$;

create function madang.bound_columns() returns trigger
language plpgsql set search_path = '' as $$
declare
  v_was bigint;
  v_is bigint;
begin
  select sum(octet_length(to_jsonb(old)->>name)), sum(octet_length(to_jsonb(new)->>name))
  into v_was, v_is from unnest(tg_argv[1:]) name;
  if v_is > greatest(tg_argv[0]::integer, v_was) then
    raise sqlstate 'PT400' using message = '저장할 내용이 너무 큽니다', detail = 'too_large';
  end if;
  return new;
end $$;

create trigger madang_bound before update of injuries, traits on public.profiles
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(16000, 'injuries', 'traits');

create trigger madang_bound_cures before update of cured_injuries on public.profiles
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(32000, 'cured_injuries');

create trigger madang_bound before insert or update on public.proficiencies
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(4000, 'weapon', 'magic', 'crafting', 'medical', 'knowledge');

create trigger madang_bound before insert on public.inventory
for each row when (current_setting('madang.direct_writer', true) <> '')
execute function madang.bound_columns(128, 'item_id', 'item_type');

create function madang.bound_rows() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  -- The mud crate's `MAX_STACKS`, and far more than there are spells.
  c_most constant integer := 200;
begin
  if tg_table_name = 'inventory' and (select count(*) from public.inventory where user_id = new.user_id) >= c_most then
    raise sqlstate 'PT400' using message = '가방이 가득 찼습니다', detail = 'bag_full';
  elsif tg_table_name = 'spell_proficiency' and (
    select count(*) from public.spell_proficiency where user_id = new.user_id and spell_id <> to_jsonb(new)->>'spell_id'
  ) >= c_most then
    raise sqlstate 'PT400' using message = '저장할 내용이 너무 큽니다', detail = 'too_large';
  end if;
  return new;
end $$;

create trigger madang_bound_rows before insert on public.inventory
for each row when (current_setting('madang.direct_writer', true) <> '') execute function madang.bound_rows();

create trigger madang_bound_rows before insert on public.spell_proficiency
for each row when (current_setting('madang.direct_writer', true) <> '') execute function madang.bound_rows();

create function madang.prune_histories(p_settings madang.settings, p_now timestamptz) returns void
language sql set search_path = '' as $$
  delete from public.chat_messages where id in (
    select old.id from madang.usage u, lateral (
      select id from public.chat_messages where sender_id = u.player_id and created_at >= p_settings.keep_all_before
      order by created_at desc, id desc offset p_settings.keep_lines) old
    where u.hour_ends_at > p_now - interval '1 hour');
  delete from madang.word_result where (player_id, ended_at, game_id) in (
    select old.* from madang.usage u, lateral (
      select player_id, ended_at, game_id from madang.word_result where player_id = u.player_id and ended_at >= p_settings.keep_all_before
      order by ended_at desc offset p_settings.keep_word_results) old
    where u.hour_ends_at > p_now - interval '1 hour');
$$;

create or replace function madang.prune() returns void
language plpgsql set search_path = '' as $$
declare
  v_now timestamptz := madang.clock();
  v_settings madang.settings := (select s from madang.settings s);
begin
  delete from madang.receipt where expires_at <= v_now;
  delete from madang.challenge where expires_at <= v_now - interval '1 hour';
  delete from madang.unaccepted_challenge where ends_at <= v_now - interval '24 hours';
  delete from madang.player_report where closed_at <= v_now - interval '90 days';
  perform madang.prune_histories(v_settings, v_now);
  delete from madang.event where created_at <= v_now - v_settings.keep_events;
  with pruned as (
    delete from madang.match where ended_at <= v_now - v_settings.keep_matches
      and id not in (select unnest(match_ids) from madang.player_report where closed_at is null)
    returning id
  ), closed_streams as (
    delete from madang.stream where topic in (select 'room:' || id from pruned)
  )
  delete from madang.step where match_id in (select id from pruned);
  delete from cron.job_run_details
  where start_time <= v_now - v_settings.keep_cron_history
    and jobid in (select jobid from cron.job where jobname like 'madang-%');
end $$;

create table madang.audit (
  id bigint generated always as identity primary key,
  created_at timestamptz not null default now(),
  -- The account that ran it, as its own machine names it.
  operator text not null,
  command text not null,
  -- No foreign key: the entry outlives the player.
  player_id uuid
);

create function madang.impose(p_player uuid, p_kind text, p_length interval, p_reason text) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  v_until timestamptz := coalesce(madang.clock() + p_length, 'infinity');
begin
  if p_kind = 'ban' then
    perform madang.expel(p_player);
  end if;
  insert into madang.sanction values (p_player, p_kind, v_until, p_reason)
  on conflict (player_id, kind) do update set until = excluded.until, reason = excluded.reason;
  return v_until;
end $$;

create function madang.lift(p_player uuid, p_kind text) returns boolean
language plpgsql set search_path = '' as $$
declare
  v_denial json := case p_kind when 'ban' then madang.entry_denial(p_player) else madang.mute_denial(p_player) end;
begin
  delete from madang.sanction where player_id = p_player and kind = p_kind;
  update auth.users set banned_until = null where id = p_player and p_kind = 'ban' and banned_until is not null;
  return coalesce(v_denial->>'code' in ('banned', 'muted'), false);
end $$;

create or replace function madang.restore_access() returns void
language plpgsql set search_path = '' as $$
declare
  v_statement text;
begin
  revoke all on schema madang from public, anon, authenticated, service_role;
  revoke all on all tables in schema madang from public, anon, authenticated, service_role;
  revoke all on all sequences in schema madang from public, anon, authenticated, service_role;
  revoke all on all functions in schema madang from public, anon, authenticated, service_role;
  -- Policies call these. Without USAGE on the schema, nobody can call them by name.
  grant execute on function madang.caller_may_follow, madang.caller_may_enter to anon, authenticated;
  grant execute on function madang.blocked_by_caller to authenticated;

  revoke all on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.maps, public.game_settings, public.chat_messages, public.user_locations
  from public, anon, authenticated, service_role;
  grant select, insert, update, delete on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.maps, public.game_settings, public.chat_messages, public.user_locations
  to service_role;
  grant select on public.maps, public.game_settings to anon, authenticated;
  grant select on
    public.profiles, public.inventory, public.proficiencies, public.spell_proficiency,
    public.chat_messages, public.user_locations
  to authenticated;

  -- Every one of these is behind a guard in the triggers.
  grant update (current_map_id, level, experience, gold, current_hp, current_mp, stamina, stamina_updated_at, injuries, traits)
    on public.profiles to authenticated;
  grant insert (user_id, item_id, item_type, quantity, acquired_at), update (quantity, slot_index), delete
    on public.inventory to authenticated;
  grant insert (user_id, weapon, magic, crafting, medical, knowledge),
    update (weapon, magic, crafting, medical, knowledge, updated_at)
    on public.proficiencies to authenticated;
  grant insert (map_id, sender_id, sender_name, message_type, recipient_name, content)
    on public.chat_messages to authenticated;

  for v_statement in
    select format('revoke all on function public.%1$I from public, anon, authenticated, service_role; '
                  'grant execute on function public.%1$I to %2$s', name, roles)
    from (values
      ('service_role', array[
        'madang_load', 'madang_commit', 'madang_recover_stamina', 'madang_overdue', 'madang_status', 'batch_recover_stamina']),
      ('authenticated, service_role', array[
        'calculate_max_stamina_from_con', 'get_main_character_con', 'get_user_max_stamina', 'get_recent_messages',
        'get_spell_proficiencies']),
      ('authenticated', array[
        'save_character', 'consume_stamina', 'upsert_user_location', 'consume_whisper_charge', 'heal_injury_with_gold',
        'increase_proficiency', 'update_karma', 'add_injury', 'restore_stamina', 'use_crystal', 'increase_spell_proficiency'])
    ) as rights (roles, names), unnest(names) name
    union all
    select format('alter table public.%I enable row level security', name)
    from unnest(array['profiles', 'inventory', 'proficiencies', 'spell_proficiency', 'maps', 'game_settings',
                      'chat_messages', 'user_locations']) name
  loop
    execute v_statement;
  end loop;
end $$;

create policy madang_read on public.chat_messages for select to authenticated
using (
  (message_type = 'normal' or (select auth.uid()) in (sender_id, recipient_id))
  and (select madang.caller_may_enter()) and sender_id <> all ((select madang.blocked_by_caller())::uuid[]));

-- Those whom Auth banned or deleted before now.
select madang.expel(player_id) from (select distinct player_id from madang.seat) seated
where madang.entry_denial(player_id) is not null;

select madang.restore_access();
