// A room's settings, as the hall and the waiting room show them.
import type { ComputerLevel, Room, Settings } from '../../src/index.ts';
import { COMPUTERS } from '../names.ts';

export const LEVELS = Object.keys(COMPUTERS) as ComputerLevel[];
const MODES = { survival: '생존전', score: '점수전', rounds: '라운드전' };
const CHAINS = { last: '', first: '앞말잇기', initials: '훈민정음' };
const LENGTHS = { any: '', two: '두 글자', three: '쿵쿵따', three_two: '세 글자와 두 글자 번갈아' };

export function rulesOf(settings: Settings): string {
  const {
    chain = 'last',
    word_length = 'any',
    mission,
    mode,
    time_limit,
    dueum,
    banned_finals,
    items,
  } = settings;
  const bans = banned_finals.length > 0 && `${banned_finals.join('·')} 받침으로 끝내기 금지`;
  const game = [CHAINS[chain], LENGTHS[word_length], mission && '미션', MODES[mode]];
  return [...game, `한 차례 ${time_limit}초`, dueum && '두음법칙', bans, items && '아이템']
    .filter(Boolean)
    .join(' · ');
}

/** What the open turn asks for. */
export function demandsOf(room: Room): string {
  const { last_character, alt_character, alt_characters, initials, required_length, mission } =
    room;
  const syllables = [last_character, ...(alt_characters ?? [alt_character])].filter(Boolean);
  const length = required_length ? `${required_length}글자 ` : '';
  const hook = room.settings.chain === 'first' ? '끝나는' : '시작하는';
  const chained = `${syllables.map((it) => `'${it}'`).join(' 또는 ')}(으)로 ${hook} ${length}낱말`;
  const free = initials ? `초성이 ${initials}인 낱말` : `아무 ${length}낱말이나`;
  return (last_character ? chained : free) + (mission ? ` (미션 '${mission}')` : '');
}
