// { "target": "es2022", "experimentalDecorators": true, "emitDecoratorMetadata": true }
(Reflect as any).metadata = (_: string, type: any) => (_: any, member: string) => console.log(member, type?.name);
const mark: any = () => {};
declare const tag: unique symbol;
type Id = string & { brand: "id" };
type Brand<T, Name = "any"> = T & { readonly [tag]: Name };
type Cents = Brand<number, "cents">;
type Same<T> = T;
type Bounded<T extends string> = T;
type Maybe<T> = T | null;
type Defaulted<T = bigint> = T;
type List<T> = T[];
type ValueOf<T> = T[keyof T];
type Pick1<T> = T extends string ? number : boolean;
type Either<T> = T extends string ? "a" : "b";
namespace Db { export type Count = number; export namespace Deep { export type Flag = boolean; } export enum Kind { A = "a" } }
namespace Db { export type Again = Count; export interface Hook { (): void } export class Table {} }
declare namespace Ambient { type Text = string; }
import Count = Db.Count;
import Deep = Db.Deep;
enum Num { A, B }
enum Word { A = "a", B = "b" }
enum Mixed { A, B = "b" }
enum Empty {}
enum Computed { A = "a".length }
const enum Inlined { A = "a" }
declare enum Declared { A }
const Colour = { Red: "red", Blue: "blue" } as const;
type Colour = (typeof Colour)[keyof typeof Colour];
const sizes = [1, 2, -3] as const, words = ["a", "b"], text = "text", action = () => {};
function Made(): Made { return {}; }
interface Made {}
interface Shape { name: string; size?: number; nested: { list: string[] }; run(): void }
interface Wide extends Shape { wide: boolean }
interface Callable { (): void }
interface MoreCallable extends Callable { extra: 1 }
interface Strings extends Array<string> {}
class Service { id!: number; }
type Json = string | Json[] | { [key: string]: Json };
type A1 = A2; type A2 = A3; type A3 = Id;
type SameText = Same<Same<string>>; type MaybeText = Maybe<string>; type UsesDefault = Defaulted; type Numbers = List<number>;
type Values = ValueOf<typeof Colour>; type Picked = Pick1<"a">; type Size = (typeof sizes)[number]; type OneWord = (typeof words)[number];
type Text = typeof text; type Action = typeof action; type Maker = typeof Made; type Keys = keyof Shape; type EnumKeys = keyof typeof Num;
type Name = Wide["name"]; type Optional = Shape["size"]; type Nested = Shape["nested"]["list"]; type Method = Shape["run"]; type Field = Service["id"];
type OfEnum = Word; type Member = Mixed.B; type Members = Word.A | "c"; type Template = `${Num}`; type OfClass = Service; type OfDate = Date;
type Generic = Array<string>; type Frozen = readonly string[]; type FrozenToo = Readonly<string[]>; type Pair = [1, 2]; type Lists = string[] | number[];
type BrandedList = string[] & { brand: 1 }; type Fn = () => void; type Fns = Fn | (() => 1); type Ctor = new () => Service; type CallType = { (): void };
type Nothing = never; type Void = void; type Null = null | undefined; type Anything = any; type Impossible = string & number; type Loose = "a" | (string & {});
type Upper = Uppercase<"a">; type Present = NonNullable<string | null>; type Without = Exclude<string | number, number>; type Only = Extract<"a" | 1, number>;
type Dictionary = Record<string, number>; type Entry = Dictionary[string]; type Sym = typeof tag; type Bool = true | false;
class Row<T extends string, U extends string[], V extends Fn, W, X extends Service, Y extends Id | Word> {
  @mark 'Id'!: Id;
  @mark 'Brand<string>'!: Brand<string>;
  @mark 'Cents'!: Cents;
  @mark 'Same<string>'!: Same<string>;
  @mark 'Bounded<"a">'!: Bounded<"a">;
  @mark 'Maybe<string>'!: Maybe<string>;
  @mark 'Defaulted'!: Defaulted;
  @mark 'List<1>'!: List<1>;
  @mark 'Pick1<1>'!: Pick1<1>;
  @mark 'Either<1>'!: Either<1>;
  @mark 'Db.Count'!: Db.Count;
  @mark 'Db.Deep.Flag'!: Db.Deep.Flag;
  @mark 'Db.Kind'!: Db.Kind;
  @mark 'Db.Kind.A'!: Db.Kind.A;
  @mark 'Db.Again'!: Db.Again;
  @mark 'Db.Hook'!: Db.Hook;
  @mark 'Db.Table'!: Db.Table;
  @mark 'Ambient.Text'!: Ambient.Text;
  @mark 'Count'!: Count;
  @mark 'Deep.Flag'!: Deep.Flag;
  @mark 'Num'!: Num;
  @mark 'Word'!: Word;
  @mark 'Mixed'!: Mixed;
  @mark 'Mixed.A'!: Mixed.A;
  @mark 'Empty'!: Empty;
  @mark 'Computed'!: Computed;
  @mark 'Inlined'!: Inlined;
  @mark 'Declared'!: Declared;
  @mark 'Colour'!: Colour;
  @mark 'Made'!: Made;
  @mark 'Shape'!: Shape;
  @mark 'MoreCallable'!: MoreCallable;
  @mark 'Strings'!: Strings;
  @mark 'Json'!: Json;
  @mark 'A1'!: A1;
  @mark 'SameText'!: SameText;
  @mark 'MaybeText'!: MaybeText;
  @mark 'UsesDefault'!: UsesDefault;
  @mark 'Numbers'!: Numbers;
  @mark 'Values'!: Values;
  @mark 'Picked'!: Picked;
  @mark 'Size'!: Size;
  @mark 'OneWord'!: OneWord;
  @mark 'Text'!: Text;
  @mark 'Action'!: Action;
  @mark 'Maker'!: Maker;
  @mark 'Keys'!: Keys;
  @mark 'EnumKeys'!: EnumKeys;
  @mark 'Name'!: Name;
  @mark 'Optional'!: Optional;
  @mark 'Nested'!: Nested;
  @mark 'Method'!: Method;
  @mark 'Field'!: Field;
  @mark 'OfEnum'!: OfEnum;
  @mark 'Member'!: Member;
  @mark 'Members'!: Members;
  @mark 'Template'!: Template;
  @mark 'OfClass'!: OfClass;
  @mark 'OfDate'!: OfDate;
  @mark 'Generic'!: Generic;
  @mark 'Frozen'!: Frozen;
  @mark 'FrozenToo'!: FrozenToo;
  @mark 'Pair'!: Pair;
  @mark 'Lists'!: Lists;
  @mark 'BrandedList'!: BrandedList;
  @mark 'Fn'!: Fn;
  @mark 'Fns'!: Fns;
  @mark 'Ctor'!: Ctor;
  @mark 'CallType'!: CallType;
  @mark 'Nothing'!: Nothing;
  @mark 'Void'!: Void;
  @mark 'Null'!: Null;
  @mark 'Anything'!: Anything;
  @mark 'Impossible'!: Impossible;
  @mark 'Loose'!: Loose;
  @mark 'Upper'!: Upper;
  @mark 'Present'!: Present;
  @mark 'Without'!: Without;
  @mark 'Only'!: Only;
  @mark 'Dictionary'!: Dictionary;
  @mark 'Entry'!: Entry;
  @mark 'Sym'!: Sym;
  @mark 'Bool'!: Bool;
  @mark 'T'!: T;
  @mark 'U'!: U;
  @mark 'V'!: V;
  @mark 'W'!: W;
  @mark 'X'!: X;
  @mark 'Y'!: Y;
  @mark 'Array<1>'!: Array<1>;
  @mark 'ReadonlyArray<1>'!: ReadonlyArray<1>;
  @mark 'Record<string, 1>'!: Record<string, 1>;
  @mark 'Partial<Shape>'!: Partial<Shape>;
  @mark 'Uppercase<"a">'!: Uppercase<"a">;
  @mark 'NonNullable<string>'!: NonNullable<string>;
  @mark 'Symbol'!: Symbol;
  @mark 'Function'!: Function;
  @mark 'String'!: String;
  @mark 'Map<1, 1>'!: Map<1, 1>;
  @mark 'Id | Word'!: Id | Word;
  @mark 'Id | null'!: Id | null;
  @mark 'Service | undefined'!: Service | undefined;
  @mark 'Service | null'!: Service | null;
  @mark 'string & { brand: 1 }'!: string & { brand: 1 };
  @mark 'string & unknown'!: string & unknown;
  @mark 'string & never'!: string & never;
  @mark 'string | never'!: string | never;
  @mark 'Shape["name"]'!: Shape["name"];
  @mark 'keyof Shape'!: keyof Shape;
  @mark 'typeof text'!: typeof text;
  @mark 'Num | number'!: Num | number;
  @mark 'null | undefined'!: null | undefined;
  @mark 'Word.A | Word.B'!: Word.A | Word.B;
  @mark 'Later'!: Later;
}
const Later = { parse() {} };
interface Later {}
namespace Db { export class Inner { @mark count!: Count; @mark again!: Again; @mark table!: Table; } }
