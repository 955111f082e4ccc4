// These tidy names as people type them. Whether two may share a table is for Python to decide.

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]/gu;
const SPACES = /[\s\u2800\u{1d159}]+/gu;

/** Leaves out case, invisible characters, and the kind and number of spaces. */
const nameKey = (name: string): string =>
  name.replace(INVISIBLE, "").normalize("NFKC").toLowerCase().replace(SPACES, " ").trim();

/** Gives the name without spaces around it, or "" if nothing in it can be seen. */
export const typedName = (text = ""): string => (nameKey(text) ? text.trim() : "");

/** Keeps the first of the names that look alike, and none that is blank. */
export function distinctNames(names: string[]): string[] {
  const keys = names.map(nameKey);
  return names.filter((_, place) => keys[place] && keys.indexOf(keys[place]) === place);
}
