-- What `./x admin` and `./x deploy` call. Grants go through the tables, so the ledger books them.

create function madang.grant_gold(p_player uuid, p_amount integer, p_reason text) returns integer
language sql set search_path = '' as $$
  select set_config('madang.reason', 'admin: ' || p_reason, true);
  update public.profiles set gold = gold + p_amount where id = p_player returning gold::integer;
$$;

-- In new stacks, whatever the player's load. Returns how many they now hold.
create function madang.grant_item(
  p_player uuid, p_item text, p_type text, p_stack_size integer, p_quantity integer, p_reason text) returns bigint
language sql set search_path = '' as $$
  select set_config('madang.reason', 'admin: ' || p_reason, true) from public.profiles where id = p_player for no key update;
  insert into public.inventory (user_id, item_id, item_type, quantity)
  select p_player, p_item, p_type, least(p_stack_size, p_quantity - given)
  from generate_series(0, p_quantity - 1, p_stack_size) given;
  select sum(quantity)::bigint from public.inventory where user_id = p_player and item_id = p_item;
$$;
