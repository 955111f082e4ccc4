import { checkVersionAndThrow } from "../../backend";
import { inLanguage, language, type Text } from "../../shared/i18n";

/** The content of a file of examples/rules. */
interface Example {
  name: Text;
  summary: Text;
}

/** Gives the gallery's games by the names of their files, in the order of the reader's alphabet. */
export async function loadGallery(): Promise<[string, Example][]> {
  const file = await import("../../../generated/gallery.json").catch(checkVersionAndThrow);
  return Object.entries<Example>(file.default).toSorted(([, one], [, other]) =>
    inLanguage(one.name).localeCompare(inLanguage(other.name), language()),
  );
}
