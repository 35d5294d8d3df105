// What the library's modules see that no file of lib/ declares, for checking their JSDoc.
/* eslint-disable @typescript-eslint/no-explicit-any */

declare module "native:*";
declare module "internal/packages/*";

declare function require(name: string): any;
declare const process: any;
declare const Buffer: any;
declare function setImmediate(callback: (...values: any[]) => void, ...values: any[]): any;
declare function clearImmediate(immediate: unknown): void;

interface Buffer extends Uint8Array {
  [method: string]: any;
  toString(encoding?: string, start?: number, end?: number): string;
  subarray(start?: number, end?: number): Buffer;
}

interface ErrorConstructor {
  captureStackTrace(target: object, above?: unknown): void;
  prepareStackTrace?: (error: Error, sites: any[]) => unknown;
  stackTraceLimit: number;
}
