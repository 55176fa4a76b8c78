// The canvas: the ground, the fighters and the effects, with the player at its centre.
import type { Effect, Position, SkirmishState } from '../../src/index.ts';
import { prefersStillness } from '../page/viewport.ts';
import { circle, inFlight, paintBall, paintEffect } from './effects.ts';
import { distance, glide, guessPlaces, spreadOut } from './motion.ts';

const PLANE = 2000;
/** Units across the canvas's shorter side. The widest shows where monsters start, and the closest tells a crowd apart. */
const WIDEST_SIGHT = 1200;
const CLOSEST_SIGHT = 640;
const ZOOM_MS = 700;
const LONGEST_FLASH_MS = 500;
const HARM_MS = 900;
const TUFTS = Array.from({ length: 260 }, (_, n) => ({
  x: (n * n * 131 + n * 977) % PLANE,
  y: (n * n * 71 + n * 613) % PLANE,
}));

type Offset = Pick<MouseEvent, 'offsetX' | 'offsetY'>;

function onPlane({ x, y }: Position): Position {
  const within = (units: number): number => Math.round(Math.min(PLANE, Math.max(0, units)));
  return { x: within(x), y: within(y) };
}

export class Arena {
  #pointer: Offset | undefined;
  /** Where the player and each monster are drawn. */
  #places: Position[] = [];
  /** Where the server has the player, and each living monster. */
  #hero: Position = { x: PLANE / 2, y: PLANE / 2 };
  #living: Position[] = [];
  #sight = WIDEST_SIGHT;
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

  /** Undefined while no mouse is over the canvas. */
  point(pointer: Offset | undefined): void {
    this.#pointer = pointer && { offsetX: pointer.offsetX, offsetY: pointer.offsetY };
  }

  pointedAt(): Position | undefined {
    return this.#pointer && this.placeOf(this.#pointer);
  }

  placeOf({ offsetX, offsetY }: Offset): Position {
    const [centre = this.#hero] = this.#places;
    return onPlane({
      x: centre.x + (offsetX - this.#canvas.clientWidth / 2) / this.#zoom(),
      y: centre.y + (offsetY - this.#canvas.clientHeight / 2) / this.#zoom(),
    });
  }

  nearestMonster(): Position {
    const [nearest = this.#hero] = this.#living.toSorted(
      (a, b) => distance(a, this.#hero) - distance(b, this.#hero),
    );
    return onPlane(nearest);
  }

  /** As far as the player can walk that way. */
  ahead(heading: Position): Position {
    const { x, y } = this.#hero;
    const room = (from: number, step: number): number =>
      step === 0 ? PLANE : (step > 0 ? PLANE - from : from) || PLANE;
    const steps = Math.min(room(x, heading.x), room(y, heading.y));
    return onPlane({ x: x + heading.x * steps, y: y + heading.y * steps });
  }

  #zoom(): number {
    return Math.min(this.#canvas.clientWidth, this.#canvas.clientHeight) / this.#sight;
  }

  #follow(skirmish: SkirmishState, serverNow: number, frameMs: number): void {
    const [hero = this.#hero, ...monsters] = guessPlaces(skirmish, serverNow);
    const isAlive = skirmish.monsters.map(({ hp }) => hp > 0);
    this.#hero = hero;
    this.#living = monsters.filter((_, index) => isAlive[index]);
    this.#places = glide(this.#places, [hero, ...spreadOut(hero, monsters, isAlive)], frameMs);
    if (prefersStillness.value) return;
    const farthest = Math.max(0, ...this.#living.map((monster) => distance(monster, hero)));
    const wanted = Math.min(WIDEST_SIGHT, CLOSEST_SIGHT + farthest * 1.2);
    this.#sight += (wanted - this.#sight) * (1 - Math.exp(-frameMs / ZOOM_MS));
  }

  /** `aimRadius` shows where a field would open. */
  paint(skirmish: SkirmishState, serverNow: number, frameAt: number, aimRadius?: number): void {
    const pen = this.#pen;
    this.#follow(skirmish, serverNow, frameAt - (this.#paintedAt || frameAt));
    this.#paintedAt = frameAt;
    this.#lookAt(this.#places[0]!);
    this.#paintGround();
    for (const field of skirmish.fields) paintEffect(pen, field, serverNow - field.startedAt);
    if (skirmish.player.destination) this.#paintRing(skirmish.player.destination, 16);
    if (aimRadius) this.#paintRing(this.pointedAt() ?? this.nearestMonster(), aimRadius);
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
      pen.globalAlpha = hp > 0 ? 1 : 0.15;
      pen.fillStyle = '#fff';
      pen.font = '64px sans-serif';
      pen.fillText(this.#icons.monster, x, y);
      pen.globalAlpha = 1;
      if (hp === 0) return;
      // The same number as in the roster.
      pen.font = 'bold 32px sans-serif';
      pen.fillText(`${index + 1}`, x - 40, y + 22);
      if (electrocuted || stunned) pen.fillText(stunned ? '💫' : '⚡', x + 38, y + 22);
      this.#paintHealth({ x, y }, hp / maxHp, '#e0654f');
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
    this.#pen.fillRect(x - 38, y - 50, 76, 12);
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(x - 36, y - 48, 72 * share, 8);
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
      pen.fillText(`-${amount}`, x, y - 76 - (prefersStillness.value ? 0 : 60 * life));
    }
    pen.globalAlpha = 1;
  }
}
