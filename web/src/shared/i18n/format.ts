// This is the twin of src/barbu/locales/__init__.py. tests/fixtures/messages.json tests both.

export type Catalogue = { [key: string]: string | Catalogue };
export type Params = Record<string, unknown>;

const HOLE = /\{(\w+)(?::(\w+))?\}/g;

export const plain = (number: number): string => String(number).replace("-", "−");
export const signed = (number: number): string => (number > 0 ? `+${number}` : plain(number));

export class Translator {
  private readonly plurals: Intl.PluralRules;

  constructor(
    readonly language: string,
    private readonly catalogue: Catalogue,
  ) {
    this.plurals = new Intl.PluralRules(language);
  }

  say(code: string, params: Params = {}): string {
    let entry = this.find(code);
    if (typeof entry === "object") {
      entry = entry[this.plurals.select(Number(params.count)) === "one" ? "one" : "other"];
    }
    if (typeof entry !== "string") return code;
    return entry.replace(HOLE, (_, name: string, form?: string) => this.fill(params[name], form));
  }

  fill(value: unknown, form?: string): string {
    if (Array.isArray(value)) {
      const items = value.map((item) => this.fill(item, form === "or" ? undefined : form));
      if (items.length < 2) return items.join("");
      const parts = { first: items.slice(0, -1).join(", "), last: items.at(-1) };
      return this.say(form === "or" ? "list.or" : "list.and", parts);
    }
    if (value instanceof Object) {
      const words = value as Record<string, string>;
      if (words.code) return this.say(words.code, (value as { params: Params }).params);
      return words[this.language] ?? words.en ?? Object.values(words)[0] ?? "";
    }
    const local = (number: string) => number.replace(".", this.say("list.decimal"));
    if (!form) return typeof value === "number" ? local(plain(value)) : String(value);
    if (form === "signed") return local(signed(Number(value)));
    const [rank, suit] = String(value);
    const isCardForm = typeof this.find(`forms.${form}`) === "string";
    return isCardForm
      ? this.say(`forms.${form}`, { rank, suit })
      : this.say(`forms.${form}.${value}`);
  }

  private find(code: string): string | Catalogue | undefined {
    let entry: string | Catalogue | undefined = this.catalogue;
    for (const part of code.split(".")) entry = typeof entry === "object" ? entry[part] : undefined;
    return entry;
  }
}
