import { httpBackend } from "./http";
import type { Backend } from "./interface";

export type * from "./interface";
export { Refusal, reasonOf } from "./refusal";
export type * from "./types";
export { httpBackend };

export const backend: Backend = httpBackend();
