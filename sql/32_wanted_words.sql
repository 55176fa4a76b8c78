-- The words that players were refused as unknown, for `./x dict wanted`. No row says who typed one.

create table madang.wanted_word (
  word text primary key check (word ~ '^[\uAC00-\uD7A3]{2,50}$'),
  refusals integer not null,
  -- A day and no finer, so that it cannot be matched with a game's steps.
  last_refused_on date not null
);

create function madang.want_word(p_word text) returns void
language plpgsql set search_path = '' as $$
declare
  c_most_words constant integer := 5000;
  -- Room is made in bulk, or each new word would push out the one before it and none could ever be counted twice.
  c_dropped_at_once constant integer := 500;
  v_refusals integer;
begin
  insert into madang.wanted_word as w values (p_word, 1, madang.korean_day(madang.clock()))
  on conflict (word) do update set refusals = least(w.refusals + 1, 1000000000), last_refused_on = excluded.last_refused_on
  returning refusals into v_refusals;
  if v_refusals = 1 and (select count(*) from madang.wanted_word) > c_most_words then
    delete from madang.wanted_word where word in (
      select word from madang.wanted_word where word <> p_word
      order by refusals, last_refused_on limit c_dropped_at_once for update skip locked);
  end if;
end $$;
