import { COURT } from "../../../generated/options";

export type Member = keyof typeof COURT;

/** The weakest comes first. */
export const MEMBERS = Object.keys(COURT) as Member[];

export const isMember = (bot: string | null): bot is Member => MEMBERS.includes(bot as Member);

/** Counts from 1. Any other bot has 0. */
export const stepOf = (bot: string): number => MEMBERS.indexOf(bot as Member) + 1;

/** Fills so many seats with the first of `wanted`, weakest first. Too few come round again. */
export const lineUp = <Bot extends string>(wanted: readonly Bot[], count: number): Bot[] =>
  Array.from({ length: count }, () => wanted)
    .flat()
    .slice(0, count)
    .sort((a, b) => stepOf(a) - stepOf(b));
