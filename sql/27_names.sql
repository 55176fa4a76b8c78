-- The one rule for names: a character's by either route, and the nickname of a sign-up.

-- Unicode's default-ignorable characters and its confusables (UTS 39), as each deploy publishes them.
-- A letter that is not here stands for itself.
create table madang.letter (
  letter text collate "C" primary key,
  -- Empty for one that draws nothing.
  looks_like text not null,
  -- The same for its lower case. I looks like l, and is also i.
  lower_looks_like text not null
);

-- Until the first deploy has published the rest.
insert into madang.letter
select chr(code), '', ''
from (values (173, 173), (4447, 4448), (8203, 8207), (8234, 8238), (8288, 8303), (12644, 12644), (65279, 65279), (65440, 65440))
  as ranges (first, last), generate_series(first, last) code
union all
select chr(code), chr(code + 32), chr(code + 32) from generate_series(65, 90) code;

-- Two names that share one of these look alike, or differ only in case.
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

-- Not unique: names from before the rule stay, whatever they look like.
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
  insert into madang.taken_name select key, new.id from madang.keys_held_by(new) key on conflict do nothing;
  return null;
end $$;

create trigger madang_names after insert or update of "character", nickname on public.profiles
for each row execute function madang.on_name_change();

-- Has a row while the keys of the players after this one are still to be worked out.
create table madang.name_backlog (
  only_row boolean primary key default true check (only_row),
  after uuid not null
);

-- One batch of the backlog. Returns whether more is left.
create function madang.index_names() returns boolean
language plpgsql set search_path = '' as $$
declare
  c_batch constant integer := 2000;
  v_after uuid := (select after from madang.name_backlog for update);
  v_ids uuid[] := array(select id from public.profiles where id > v_after order by id limit c_batch for key share);
begin
  delete from madang.taken_name where player_id = any (v_ids);
  insert into madang.taken_name
  select key, p.id from public.profiles p, madang.keys_held_by(p) key where p.id = any (v_ids) on conflict do nothing;
  if cardinality(v_ids) < c_batch then
    delete from madang.name_backlog where only_row;
    return false;
  end if;
  update madang.name_backlog set after = v_ids[c_batch] where only_row;
  return true;
end $$;

-- `p_letters` maps each letter to its two looks. If any has changed, so may every key.
create function madang.publish_letters(p_letters jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  if p_letters = (select jsonb_object_agg(letter, array[looks_like, lower_looks_like]) from madang.letter) then
    return;
  end if;
  delete from madang.letter where true;
  insert into madang.letter select key, value->>0, value->>1 from jsonb_each(p_letters);
  analyze madang.letter;
  insert into madang.name_backlog (after) values ('00000000-0000-0000-0000-000000000000')
  on conflict (only_row) do update set after = excluded.after;
  -- The deploy does the other batches, and so does `madang.prune()`.
  perform madang.index_names();
end $$;

-- What poses as staff, or as a name that the server gives.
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

-- The words of a key, without their accents or the marks between them. A change of script ends a word.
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

-- A name as it is stored: without white space around it, and in NFC.
create function madang.tidy_name(p_name jsonb) returns text
language sql immutable set search_path = '' as $$
  select normalize(regexp_replace(p_name#>>'{}', '^' || space || '+|' || space || '+$', '', 'g'), nfc)
  from (values ('[\u0009-\u000D\u0020\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]')) as classes (space)
  where jsonb_typeof(p_name) = 'string' and length(p_name#>>'{}') <= 1000
$$;

-- What is left of a text without its white space, its control characters and all that draws nothing.
create function madang.visible_part(p_text text) returns text
language sql stable set search_path = '' as $$
  select coalesce(string_agg(typed, '' order by place), '')
  from string_to_table(p_text, null) with ordinality as letters (typed, place)
  where typed !~ '[\u0001-\u0020\u007F-\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]'
    and (select looks_like from madang.letter where letter = typed collate "C") is distinct from ''
$$;

-- `p_name` is tidy. If it is free, it is held until the transaction ends, so that two players cannot both take it.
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

-- The nickname names a player who has no character in a word room. A bad one must not fail the sign-up.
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

-- A name is given once. Erasure looks for a player's names, and would not find one that they had dropped.
create function madang.nickname_denial(p_player uuid, p_wanted jsonb) returns json
language plpgsql set search_path = '' as $$
begin
  if exists (select from public.profiles where id = p_player and coalesce("character"->>'name', nickname, '') <> '') then
    return madang.denial('already_named');
  end if;
  return coalesce(madang.mute_denial(p_player), madang.name_denial(p_player, madang.tidy_name(p_wanted)));
end $$;
