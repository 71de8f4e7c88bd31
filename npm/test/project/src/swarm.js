// Loaded on demand. Its helpers make calls and objects that the optimizer can remove.
import { checked } from "./checks.js";

const vector = (x, y) => ({ x, y });
const plus = (a, b) => vector(a.x + b.x, a.y + b.y);
const scaled = (a, factor) => vector(a.x * factor, a.y * factor);
const dot = (a, b) => a.x * b.x + a.y * b.y;
const clamp = (value, limit) => (value > limit ? limit : value < -limit ? -limit : value);

export const simulate = (steps) => {
  checked(steps);
  const particles = [];
  for (let i = 0; i < 50; i++) particles.push({ x: i, y: 50 - i, kind: JSON.parse(i % 25 ? '"common"' : '"rare"') });
  let energy = 0;
  for (let step = 0; step < steps; step++) {
    particles.forEach((particle) => {
      const pull = scaled(vector(particle.y, -particle.x), 0.01);
      const next = plus(scaled(vector(particle.x, particle.y), 0.99), plus(pull, vector(0.5, 0.25)));
      particle.x = clamp(next.x, 40);
      particle.y = clamp(next.y, 40);
      switch (particle.kind) {
        case "absent":
          energy = 0;
          break;
        case "rare":
          energy -= dot(pull, next);
          break;
        case "common":
          energy += dot(next, next) + dot(pull, pull);
          break;
      }
    });
  }
  return Math.round(energy);
};
