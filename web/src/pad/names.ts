/** About how many letters all the columns of a phone hold between them. */
const LETTERS_ACROSS = 26;

/** Names that would look the same once cut to their column lose their shared start instead. */
export function toldApart(names: string[]): string[] {
  const room = Math.floor(LETTERS_ACROSS / names.length);
  return names.map((name, seat) => {
    const letters = [...name];
    const sharedWith = (other: string) => {
      const differs = letters.findIndex((letter, n) => letter !== [...other][n]);
      return Math.max(differs, 0);
    };
    const shared = Math.max(...names.filter((_, n) => n !== seat).map(sharedWith));
    if (letters.length <= room || shared < room - 2) return name;
    const wordStart = letters.slice(0, shared).findLastIndex((letter) => /[ -]/.test(letter)) + 1;
    const isNear = wordStart > 0 && shared - wordStart < room - 3;
    return `${letters[0]}.${letters
      .slice(isNear ? wordStart : shared)
      .join("")
      .trim()}`;
  });
}
