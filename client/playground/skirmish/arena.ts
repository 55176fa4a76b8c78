// The canvas: the ground, the fighters and the effects, with the player at its centre.
import type { Effect, Position, SkirmishState } from '../../src/index.ts';
import { circle, inFlight, paintBall, paintEffect } from './effects.ts';
import { glide, guessPlaces } from './motion.ts';

const PLANE = 2000;
/** Units across the canvas's shorter side: enough to see where monsters start. */
const SIGHT = 1150;
const LONGEST_FLASH_MS = 500;
const HARM_MS = 900;
const TUFTS = Array.from({ length: 260 }, (_, n) => ({
  x: (n * n * 131 + n * 977) % PLANE,
  y: (n * n * 71 + n * 613) % PLANE,
}));

export class Arena {
  /** The point under the pointer, in canvas pixels from the centre. */
  #pointer: Position | undefined;
  #places: Position[] = [];
  #healths: number[] = [];
  #harms: { index: number; amount: number; at: number }[] = [];
  /** A flash is shorter than some round trips, so its life starts with the first frame that shows it. */
  #flashes: { effect: Effect; shownAt?: number }[] = [];
  readonly #seen = new Set<string>();
  #paintedAt = 0;
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: CanvasRenderingContext2D;
  readonly #icons: { hero: string; monster: string };

  constructor(canvas: HTMLCanvasElement, icons: { hero: string; monster: string }) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext('2d')!;
    this.#icons = icons;
  }

  /** The same effects come in the reply and in the event. Those that last are drawn from the state instead. */
  flash(effects: Effect[]): void {
    for (const effect of effects) {
      const key = [effect.type, effect.startedAt, effect.x, effect.y].join();
      if (effect.lifetimeMs <= LONGEST_FLASH_MS && !this.#seen.has(key))
        this.#flashes.push({ effect });
      this.#seen.add(key);
    }
  }

  point({ offsetX, offsetY }: MouseEvent): void {
    this.#pointer = {
      x: offsetX - this.#canvas.clientWidth / 2,
      y: offsetY - this.#canvas.clientHeight / 2,
    };
  }

  /** The place last pointed at, or else the player's own. */
  aim(): Position {
    const [hero = { x: PLANE / 2, y: PLANE / 2 }] = this.#places;
    const along = (axis: 'x' | 'y'): number =>
      Math.round(
        Math.min(PLANE, Math.max(0, hero[axis] + (this.#pointer?.[axis] ?? 0) / this.#zoom())),
      );
    return { x: along('x'), y: along('y') };
  }

  #zoom(): number {
    return Math.min(this.#canvas.clientWidth, this.#canvas.clientHeight) / SIGHT;
  }

  /** `aimRadius` shows where a field would open. */
  paint(skirmish: SkirmishState, serverNow: number, frameAt: number, aimRadius?: number): void {
    const pen = this.#pen;
    this.#places = glide(this.#places, guessPlaces(skirmish, serverNow), frameAt - this.#paintedAt);
    this.#paintedAt = frameAt;
    this.#lookAt(this.#places[0]!);
    this.#paintGround();
    for (const field of skirmish.fields) paintEffect(pen, field, serverNow - field.startedAt);
    if (skirmish.player.destination) this.#paintRing(skirmish.player.destination, 16);
    if (aimRadius) this.#paintRing(this.aim(), aimRadius);
    this.#paintFighters(skirmish);
    for (const ward of skirmish.wards) paintBall(pen, ward, this.#places[0]!, 54);
    for (const rock of skirmish.projectiles) paintBall(pen, rock, inFlight(rock, serverNow), 22);
    this.#flashes = this.#flashes.filter((flash) =>
      paintEffect(pen, flash.effect, frameAt - (flash.shownAt ??= frameAt)),
    );
    this.#paintHarms(
      [skirmish.player, ...skirmish.monsters].map(({ hp }) => hp),
      frameAt,
    );
  }

  #lookAt({ x, y }: Position): void {
    const canvas = this.#canvas;
    const pen = this.#pen;
    const scale = this.#zoom() * devicePixelRatio;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
    Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineCap: 'round' });
  }

  #paintGround(): void {
    const pen = this.#pen;
    const centre = { x: PLANE / 2, y: PLANE / 2 };
    const soil = pen.createRadialGradient(
      centre.x,
      centre.y,
      100,
      centre.x,
      centre.y,
      PLANE * 0.65,
    );
    soil.addColorStop(0, '#2b3f3c');
    soil.addColorStop(1, '#142026');
    pen.fillStyle = soil;
    pen.fillRect(0, 0, PLANE, PLANE);
    pen.lineWidth = 3;
    pen.strokeStyle = '#7fb59a38';
    pen.strokeRect(0, 0, PLANE, PLANE);
    pen.beginPath();
    for (const { x, y } of TUFTS) {
      for (const lean of [-9, 0, 9]) {
        pen.moveTo(x + lean / 2, y);
        pen.lineTo(x + lean, y - 16 + Math.abs(lean) / 2);
      }
    }
    pen.stroke();
    pen.strokeStyle = '#e3b9641c';
    for (const radius of [120, 300, 550]) {
      circle(pen, centre, radius);
      pen.stroke();
    }
  }

  #paintRing(centre: Position, radius: number): void {
    this.#pen.lineWidth = 4;
    this.#pen.strokeStyle = '#e3b964';
    circle(this.#pen, centre, radius);
    this.#pen.stroke();
  }

  #paintFighters({ monsters, player }: SkirmishState): void {
    const pen = this.#pen;
    monsters.forEach(({ hp, maxHp, electrocuted, stunned }, index) => {
      const { x, y } = this.#places[index + 1]!;
      pen.globalAlpha = hp > 0 ? 1 : 0.2;
      pen.fillStyle = '#fff';
      pen.font = '76px sans-serif';
      pen.fillText(this.#icons.monster, x, y);
      pen.globalAlpha = 1;
      pen.font = '40px sans-serif';
      if (electrocuted) pen.fillText('⚡', x + 44, y - 24);
      if (stunned) pen.fillText('💫', x - 44, y - 24);
      if (hp > 0) this.#paintHealth({ x, y }, hp / maxHp, '#e0654f');
    });
    const hero = this.#places[0]!;
    pen.fillStyle = '#c8452f';
    circle(pen, hero, 34);
    pen.fill();
    this.#paintRing(hero, 34);
    pen.fillStyle = '#f6ecd6';
    pen.font = 'bold 38px sans-serif';
    pen.fillText(this.#icons.hero, hero.x, hero.y + 2);
    this.#paintHealth(hero, player.hp / player.maxHp, '#6cc39b');
  }

  #paintHealth({ x, y }: Position, share: number, colour: string): void {
    this.#pen.fillStyle = '#000a';
    this.#pen.fillRect(x - 38, y - 62, 76, 12);
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(x - 36, y - 60, 72 * share, 8);
  }

  /** Fields and bites hurt without an event, so the numbers come from the fall in health. */
  #paintHarms(healths: number[], frameAt: number): void {
    const pen = this.#pen;
    healths.forEach((hp, index) => {
      const amount = (this.#healths[index] ?? hp) - hp;
      if (amount > 0) this.#harms.push({ index, amount, at: frameAt });
    });
    this.#healths = healths;
    this.#harms = this.#harms.filter(({ at }) => frameAt - at < HARM_MS);
    pen.font = 'bold 44px sans-serif';
    for (const { index, amount, at } of this.#harms) {
      const { x, y } = this.#places[index]!;
      const life = (frameAt - at) / HARM_MS;
      pen.globalAlpha = 1 - life * life;
      pen.fillStyle = index === 0 ? '#ff8a75' : '#ffe9a8';
      pen.fillText(`-${amount}`, x, y - 90 - 60 * life);
    }
    pen.globalAlpha = 1;
  }
}
