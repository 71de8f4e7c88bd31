export class Service {}
export interface Shape {}
export interface Other {}
export namespace Space { export class Inner {} export interface Type {} }
export default interface Default {}
export const used = 1;
