-- What the Workers of the first release leave to SQL. They run on this schema during a deploy and after a rollback.

create function madang.first_release_display_name(p_player uuid) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (select to_json(left(coalesce("character"->>'name', nickname, ''), 24)) from public.profiles where id = p_player);
end $$;

create function madang.first_release_slot(p_kind text) returns text
language sql immutable set search_path = '' as $$
  select case p_kind when 'room' then 'room' else 'fight' end
$$;

create function madang.first_release_placings(p_result jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select jsonb_agg(value || jsonb_build_object('player_id', key, 'won', value->>'rank' = '1'))
  from jsonb_each(p_result->'final_scores')
$$;

-- As far as a commit of theirs shows it.
create function madang.first_release_caller(p_change jsonb) returns uuid
language sql immutable set search_path = '' as $$
  select coalesce(
    p_change#>>'{receipt,player}', p_change#>>'{chat,0,sender_id}',
    case when p_change#>'{players,0,profile}' ? 'character' then p_change#>>'{players,0,id}' end)::uuid
$$;
