// { "target": "es2022", "module": "commonjs" }
const seen = (name: string) => console.log(name, Object.keys(exports).map((key) => `${key}:${exports[key]?.name}`).join());
const swap = (base: any): any => class Swapped extends base {};
export { late as early };
export class Plain { static value = 1; }
@swap export class Replaced { static value = 2; }
export const first = 1, made = class {}, arrow = () => {};
@swap class Listed {}
export { Listed, Listed as Again };
@swap export default class Main {}
export abstract class Merged {}
export namespace Merged { export const extra = 1; }
export function overloaded(a: 1): void;
export function overloaded() {}
export function late() {}
export interface Shape {}
export declare const ambient: number;
export namespace Types { export type A = 1; }
const quoted = 1;
export { quoted as "a-b" };
seen("end");
