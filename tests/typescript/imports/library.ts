import { early } from "./cycle.js";
export let counter = 0;
export function bump(this: unknown) { counter++; console.log(typeof this, early); }
export const zebra = 1, apple = 2;
export enum Kind { A, B }
export const enum Inlined { A = "a" }
export interface Shape {}
export class Thing {}
export default function named() { return "default"; }
