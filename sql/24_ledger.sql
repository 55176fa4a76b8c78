-- Every change of gold or items. Triggers are the only writer, so no route can miss it.
-- A route names its reason in the transaction's `madang.reason`.

create table madang.ledger (
  id bigint generated always as identity primary key,
  -- No foreign key: a deleted player's entries stay, and add up to nothing.
  player_id uuid not null,
  -- Null for gold.
  item_id text,
  change bigint not null,
  reason text not null,
  created_at timestamptz not null default now()
);
create index ledger_by_player on madang.ledger (player_id, id);

insert into madang.ledger (player_id, item_id, change, reason)
select id, null, gold, 'opening balance' from public.profiles where gold <> 0
union all
select user_id, item_id, sum(quantity), 'opening balance' from public.inventory
group by user_id, item_id having sum(quantity) <> 0;

create function madang.book(p_player uuid, p_item text, p_change bigint) returns void
language plpgsql set search_path = '' as $$
begin
  if p_change <> 0 then
    insert into madang.ledger (player_id, item_id, change, reason)
    values (p_player, p_item, p_change, coalesce(
      nullif(current_setting('madang.reason', true), ''),
      'direct: ' || coalesce(nullif(current_setting('role'), 'none'), session_user)));
  end if;
end $$;

create function madang.on_gold_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- The rules check this too. Money is worth checking twice.
  if new.gold < least(coalesce(old.gold, 0), 0) then
    raise sqlstate 'PT400' using message = '골드는 0보다 적을 수 없습니다';
  end if;
  perform madang.book(coalesce(new.id, old.id), null, coalesce(new.gold, 0)::bigint - coalesce(old.gold, 0));
  return null;
end $$;

create trigger madang_ledger after insert or delete on public.profiles
for each row execute function madang.on_gold_change();

create trigger madang_ledger_update after update on public.profiles
for each row when (old.gold <> new.gold) execute function madang.on_gold_change();

create function madang.on_items_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.quantity < 1 and new.quantity is distinct from old.quantity then
    raise sqlstate 'PT400' using message = '수량은 1 이상이어야 합니다';
  end if;
  if (old.user_id, old.item_id) = (new.user_id, new.item_id) then
    perform madang.book(new.user_id, new.item_id, new.quantity::bigint - old.quantity);
  else
    perform madang.book(old.user_id, old.item_id, -old.quantity::bigint);
    perform madang.book(new.user_id, new.item_id, new.quantity);
  end if;
  return null;
end $$;

create trigger madang_ledger after insert or update or delete on public.inventory
for each row execute function madang.on_items_change();

create function madang.refuse_truncate() returns trigger
language plpgsql set search_path = '' as $$
begin
  raise sqlstate 'PT403' using message = 'TRUNCATE would bypass the ledger', hint = 'Use DELETE.';
end $$;

create trigger madang_no_truncate before truncate on public.profiles execute function madang.refuse_truncate();
create trigger madang_no_truncate before truncate on public.inventory execute function madang.refuse_truncate();

-- Empty while every balance is the sum of its entries.
create view madang.ledger_mismatch with (security_invoker) as
select player_id, item_id, sum(held) as held, sum(booked) as booked
from (
  select id, null, gold::bigint, 0 from public.profiles
  union all select user_id, item_id, quantity, 0 from public.inventory
  union all select player_id, item_id, 0, change from madang.ledger
) as amounts (player_id, item_id, held, booked)
group by player_id, item_id
having sum(held) <> sum(booked);
