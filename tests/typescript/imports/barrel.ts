export const own = 1;
export * from "./library.js";
export { counter as renamed, default } from "./library.js";
export * as all from "./library.js";
export type { Shape } from "./library.js";
