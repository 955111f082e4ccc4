import { pack, unpack } from "../../shared/packing";

export const packRules = pack;
export const unpackRules = (text: string) => unpack(text, "house.bad_link");
