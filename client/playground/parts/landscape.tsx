// The painted backdrop. Its colours come from the stylesheet, by period and weather.
import type { JSX } from 'preact';
import type { Period, Weather } from '../../src/index.ts';

const SHAPES = {
  house: 'M-62-34Q-38-38-28-62H28Q38-38 62-34Q52-27 40-27V0H-40V-27Q-52-27-62-34Z',
  pine: 'M-3 0Q3-30-3-52Q-40-46-44-56Q-34-70-14-68Q-26-78-16-88Q4-100 22-86Q28-76 14-72Q44-72 48-58Q30-48 5-54Q10-28 5 0Z',
  pagoda:
    'M-24 0V-20L-42-24L-20-36V-48L-35-52L-15-63V-73L-27-77L-3-90V-112H3V-90L27-77L15-73V-63L35-52L20-48V-36L42-24L24-20V0Z',
  banner: 'M-2 0V-104H2V-100Q20-104 44-92Q24-88 38-72Q18-78 2-70V0Z',
};
type Prop = [shape: keyof typeof SHAPES, x: number, scale: number];

const WOODS: Prop[] = [
  ['pine', 70, 1.1],
  ['pine', 560, 0.7],
  ['pine', 690, 1],
  ['pine', 800, 1.45],
  ['pine', 930, 1.1],
];
const PROPS: Record<string, Prop[]> = {
  starting_village: [
    ['house', 520, 0.65],
    ['house', 640, 0.9],
    ['pine', 770, 1.5],
    ['house', 900, 1],
  ],
  market_square: [
    ['banner', 470, 0.7],
    ['house', 560, 0.9],
    ['house', 690, 1.1],
    ['banner', 780, 1],
    ['house', 900, 1.2],
  ],
  training_ground: [
    ['banner', 560, 0.8],
    ['banner', 640, 0.8],
    ['house', 800, 1.3],
    ['pine', 940, 1],
  ],
  deep_forest: [
    ...WOODS,
    ['pine', 200, 1.2],
    ['pine', 430, 1.3],
    ['pine', 620, 1.7],
    ['pine', 870, 1.9],
  ],
  ancient_ruins: [
    ['pagoda', 600, 0.7],
    ['pagoda', 780, 1.4],
    ['pine', 920, 1],
  ],
  arena: [
    ['banner', 520, 1.1],
    ['banner', 610, 1.1],
    ['house', 760, 1.6],
    ['banner', 900, 1.1],
  ],
};
const STARS = Array.from({ length: 46 }, (_, n) => ({
  cx: (n * n * 37 + n * 211) % 1000,
  cy: (n * 53) % 170,
  r: 0.6 + (n % 3) * 0.35,
}));

export function Landscape({
  mapId,
  period,
  weather,
}: {
  mapId: string;
  period: Period;
  weather: Weather;
}): JSX.Element {
  return (
    <div class={`landscape ${period} ${weather}`} aria-hidden="true">
      <svg viewBox="0 0 1000 300" preserveAspectRatio="xMidYMax slice">
        <g class="stars">
          {STARS.map((star) => (
            <circle {...star} />
          ))}
        </g>
        <circle class="halo" cx="672" cy="96" r="48" />
        <circle class="orb" cx="672" cy="96" r="27" />
        <path
          class="far"
          d="M0 190Q50 170 90 128T170 140Q210 176 260 140T350 84Q380 70 410 122T500 160Q540 110 575 122T650 178Q720 160 770 104T860 112Q900 160 950 140T1000 130V300H0Z"
        />
        <path class="mist" d="M90 176H330M440 196H720M800 166H960M520 74H610M730 118H800" />
        <path
          class="middle"
          d="M0 214Q70 168 140 196T290 204Q360 160 430 196T600 216Q690 176 770 200T1000 184V300H0Z"
        />
        <g class="near">
          <path d="M0 262Q200 244 420 260T1000 256V300H0Z" />
          {(PROPS[mapId] ?? WOODS).map(([shape, x, scale]) => (
            <g transform={`translate(${x} 270) scale(${scale})`}>
              <path d={SHAPES[shape]} />
              {shape === 'house' && (
                <path class="window" d="M-26-24h13v13h-13zM-6-24h13v13h-13zM14-24h13v13h-13z" />
              )}
            </g>
          ))}
        </g>
      </svg>
    </div>
  );
}
