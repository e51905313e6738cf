// The built-in types that carry a project's values, reduced to the members that give those values back.
// `__element` is what iterating gives, `__awaited` what `await` gives, and `"[]"` what indexing gives.

interface AnyObject {
  hasOwnProperty(key: string): boolean;
  isPrototypeOf(value: unknown): boolean;
  propertyIsEnumerable(key: string): boolean;
  toLocaleString(): string;
  toString(): string;
  valueOf(): unknown;
}

declare class Object {
  static entries<V>(object: Record<string, V>): [string, V][];
  static fromEntries<V>(entries: Iterable<[string, V]>): Record<string, V>;
  static keys(object: unknown): string[];
  static values<V>(object: Record<string, V>): V[];
}

interface Record<K, V> {
  "[]": V;
}

interface Iterable<T> {
  __element: T;
}

interface IteratorResult<T> {
  value: T;
}

interface Iterator<T> extends Iterable<T> {
  next(): IteratorResult<T>;
}

interface IterableIterator<T> extends Iterator<T> {}
interface Generator<T> extends Iterator<T> {}
interface AsyncIterable<T> extends Iterable<T> {}

interface AsyncIterator<T> extends AsyncIterable<T> {
  next(): Promise<IteratorResult<T>>;
}

interface AsyncIterableIterator<T> extends AsyncIterator<T> {}
interface AsyncGenerator<T> extends AsyncIterator<T> {}

interface ArrayLike<T> extends Iterable<T> {
  "[]": T;
  length: number;
}

interface ReadonlyArray<T> extends ArrayLike<T> {
  at(index: number): T;
  concat(...items: unknown[]): T[];
  entries(): Iterator<[number, T]>;
  every(test: (item: T) => unknown): boolean;
  filter(test: (item: T) => unknown): T[];
  find(test: (item: T) => unknown): T;
  findIndex(test: (item: T) => unknown): number;
  findLast(test: (item: T) => unknown): T;
  findLastIndex(test: (item: T) => unknown): number;
  flatMap<U>(map: (item: T) => U | ReadonlyArray<U>): U[];
  forEach(action: (item: T) => void): void;
  indexOf(item: T): number;
  join(separator?: string): string;
  lastIndexOf(item: T): number;
  map<U>(map: (item: T) => U): U[];
  reduce(add: (total: T, item: T) => T): T;
  reduce<U>(add: (total: U, item: T) => U, start: U): U;
  reduceRight(add: (total: T, item: T) => T): T;
  reduceRight<U>(add: (total: U, item: T) => U, start: U): U;
  slice(start?: number, end?: number): T[];
  some(test: (item: T) => unknown): boolean;
  toReversed(): T[];
  toSorted(compare?: (left: T, right: T) => number): T[];
  values(): Iterator<T>;
}

declare class Array<T> implements ReadonlyArray<T> {
  static from<U>(items: Iterable<U>): U[];
  static from<U, V>(items: Iterable<U>, map: (item: U) => V): V[];
  static isArray(value: unknown): boolean;
  static of<U>(...items: U[]): U[];
  fill(item: T): this;
  pop(): T;
  push(...items: T[]): number;
  reverse(): this;
  shift(): T;
  sort(compare?: (left: T, right: T) => number): this;
  splice(start: number, count?: number, ...items: T[]): T[];
  unshift(...items: T[]): number;
}

interface ReadonlySet<T> extends Iterable<T> {
  forEach(action: (item: T) => void): void;
  keys(): Iterator<T>;
  values(): Iterator<T>;
}

declare class Set<T> implements ReadonlySet<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
}

interface ReadonlyMap<K, V> extends Iterable<[K, V]> {
  entries(): Iterator<[K, V]>;
  forEach(action: (value: V, key: K) => void): void;
  get(key: K): V;
  keys(): Iterator<K>;
  values(): Iterator<V>;
}

declare class Map<K, V> implements ReadonlyMap<K, V> {
  constructor(entries?: Iterable<[K, V]>);
  set(key: K, value: V): this;
}

declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakSet<T> extends Set<T> {}

declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

interface PromiseLike<T> {
  __awaited: T;
  then<U>(use: (value: T) => U | PromiseLike<U>, recover?: unknown): Promise<U>;
}

declare class Promise<T> implements PromiseLike<T> {
  static all<U>(values: Iterable<U | PromiseLike<U>>): Promise<U[]>;
  static any<U>(values: Iterable<U | PromiseLike<U>>): Promise<U>;
  static race<U>(values: Iterable<U | PromiseLike<U>>): Promise<U>;
  static resolve<U>(value?: U | PromiseLike<U>): Promise<U>;
  catch(recover: unknown): Promise<T>;
  finally(action: unknown): Promise<T>;
}

declare class String {
  charAt(index: number): string;
  charCodeAt(index: number): number;
  codePointAt(index: number): number;
  endsWith(end: string): boolean;
  localeCompare(other: string): number;
  matchAll(pattern: RegExp): Iterator<string[]>;
  padEnd(length: number): string;
  padStart(length: number): string;
  replace(pattern: unknown, replacement: unknown): string;
  replaceAll(pattern: unknown, replacement: unknown): string;
  split(separator: unknown): string[];
  startsWith(start: string): boolean;
  toLowerCase(): string;
  toUpperCase(): string;
  trim(): string;
  trimEnd(): string;
  trimStart(): string;
}

declare class Number {
  toFixed(digits?: number): string;
  toPrecision(digits?: number): string;
}

declare class Boolean {}
declare class RegExp {}

declare class Date {
  getDate(): number;
  getDay(): number;
  getFullYear(): number;
  getHours(): number;
  getMinutes(): number;
  getMonth(): number;
  getSeconds(): number;
  getTime(): number;
  toISOString(): string;
  toJSON(): string;
}

// The hosts' commonest methods, which are never guessed to be a project's.
interface HostObject {
  addClass(): unknown;
  addEventListener(): unknown;
  addListener(): unknown;
  appendChild(): unknown;
  apply(): unknown;
  bind(): unknown;
  call(): unknown;
  cloneNode(): unknown;
  createElement(): unknown;
  dispatchEvent(): unknown;
  getAttribute(): unknown;
  getBoundingClientRect(): unknown;
  getElementById(): unknown;
  getHeader(): unknown;
  getItem(): unknown;
  hasAttribute(): unknown;
  hasClass(): unknown;
  insertBefore(): unknown;
  postMessage(): unknown;
  preventDefault(): unknown;
  querySelector(): unknown;
  querySelectorAll(): unknown;
  removeAllListeners(): unknown;
  removeAttribute(): unknown;
  removeChild(): unknown;
  removeClass(): unknown;
  removeEventListener(): unknown;
  removeItem(): unknown;
  removeListener(): unknown;
  replaceChild(): unknown;
  scrollIntoView(): unknown;
  setAttribute(): unknown;
  setHeader(): unknown;
  setItem(): unknown;
  setTimeout(): unknown;
  stopPropagation(): unknown;
}
