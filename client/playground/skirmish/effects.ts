// The effects. Their colours, opacities and lifetimes are the server's; only the shapes are ours.
import type { Effect, Position } from '../../src/index.ts';
import { prefersStillness } from '../page/viewport.ts';

type Pen = CanvasRenderingContext2D;

const STRIKE_HEIGHT = 520;
/** An effect's `scale` is its radius in hundreds. */
const UNIT_RADIUS = 100;

/** From 0 to 1, anew in each frame, unless the player has asked for less motion. */
function flicker(): number {
  return prefersStillness.value ? 0.5 : Math.random();
}

export function circle(pen: Pen, { x, y }: Position, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function bolt(pen: Pen, from: Position, to: Position, width: number): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const kinks = Math.max(3, Math.round(length / 40));
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  for (let kink = 1; kink < kinks; kink++) {
    const sway = ((flicker() - 0.5) * 50) / length;
    pen.lineTo(from.x + (dx * kink) / kinks - dy * sway, from.y + (dy * kink) / kinks + dx * sway);
  }
  pen.lineTo(to.x, to.y);
  pen.lineWidth = width;
  pen.stroke();
}

function sparks(pen: Pen, centre: Position, inner: number, outer: number, count: number): void {
  for (let spark = 0; spark < count; spark++) {
    const angle = ((spark + flicker()) * 2 * Math.PI) / count;
    const at = (radius: number): Position => ({
      x: centre.x + Math.cos(angle) * radius,
      y: centre.y + Math.sin(angle) * radius,
    });
    bolt(pen, at(inner), at(outer), 3);
  }
}

function colourOf({ color }: Effect): string {
  return `rgb(${color.map((part) => Math.round(part * 255)).join()})`;
}

export function inFlight(flight: Effect, serverNow: number): Position {
  const { x, y, to = flight, startedAt, lifetimeMs } = flight;
  const share = Math.min(1, Math.max(0, (serverNow - startedAt) / lifetimeMs));
  return { x: x + (to.x - x) * share, y: y + (to.y - y) * share };
}

/** For an effect that moves: a projectile, or a ward on the player. */
export function paintBall(pen: Pen, effect: Effect, at: Position, radius: number): void {
  pen.save();
  pen.globalAlpha = effect.alpha[0] ?? 1;
  pen.fillStyle = colourOf(effect);
  circle(pen, at, radius);
  pen.fill();
  pen.restore();
}

/** Returns false, and draws nothing, once its lifetime is over. */
export function paintEffect(pen: Pen, effect: Effect, ageMs: number): boolean {
  const life = Math.max(0, ageMs) / effect.lifetimeMs;
  if (life >= 1) return false;
  const [first = 1, last = first] = effect.alpha;
  pen.save();
  pen.globalAlpha = first + (last - first) * life;
  pen.fillStyle = pen.strokeStyle = pen.shadowColor = colourOf(effect);
  pen.shadowBlur = effect.scale ? 0 : 16;
  pen.lineJoin = 'round';
  if (effect.to) {
    bolt(pen, effect, effect.to, 8);
  } else if (effect.scale) {
    const radius = effect.scale * UNIT_RADIUS;
    circle(pen, effect, radius);
    pen.fill();
    pen.lineWidth = 6;
    pen.stroke();
    sparks(pen, effect, radius * 0.15, radius, 7);
  } else {
    if (effect.type === 'strike')
      bolt(pen, { x: effect.x + 60, y: effect.y - STRIKE_HEIGHT }, effect, 11);
    circle(pen, effect, 30 + 16 * life);
    pen.fill();
    sparks(pen, effect, 30, 75 + 30 * life, 6);
  }
  pen.restore();
  return true;
}
