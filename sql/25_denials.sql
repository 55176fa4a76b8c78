-- The database saying no to one player. The functions and the Data API ask the same checks, so each rule has one home.
-- A check returns a denial, which is the core crate's `Denial`, or null.

-- `p_until` is when it may be tried again: infinity for never, and null if time is not the reason.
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
      when 'already_named' then '이미 이름이 있습니다'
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

-- For the Data API: the error's `details` is the code that a function would give.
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
  elsif v_code = 'maintenance' then
    raise sqlstate 'PT503' using message = v_message, detail = v_code;
  elsif v_code is not null then
    raise sqlstate 'PT403' using message = v_message, detail = v_code;
  end if;
end $$;

-- A player's writes take turns, by whatever route, so that no limit is passed by sending many at once.
-- This comes before every other lock.
create function madang.lock_writer(p_player uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtextextended('madang.writer:' || p_player, 0));
end $$;
