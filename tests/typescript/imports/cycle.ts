import named, * as library from "./library.js";
export const early = named() + typeof library.bump;
