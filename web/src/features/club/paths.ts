export const clubPath = (id: string, ...rest: (string | number)[]): string =>
  ["/club", id, ...rest].join("/");
