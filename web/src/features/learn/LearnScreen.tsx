import "./learn.css";
import { useEffect, useMemo } from "preact/hooks";
import { backend } from "../../backend";
import { language, t } from "../../shared/i18n";
import { KingSays } from "../../shared/look/King";
import { navigate } from "../../shared/router";
import { Pending, useLoaded } from "../../shared/ui";
import { checkRules } from "../house/saved";
import { noteKnown } from "../table/dialogs/briefings";
import { Chapter } from "./Chapter";
import { Finish } from "./Finish";
import { type Course, placePath, sourceOf } from "./place";

/** `place` has the number of players, the chapter and the frame, as far as the address does. */
export function LearnScreen({ rules, place }: { rules: string; place: string[] }) {
  const [players = 4, number = 0, frame = 0] = place.filter((n) => /^\d+$/.test(n)).map(Number);
  const course = { rules, players };
  const key = `${rules} ${players} ${language()}`;
  const read = useMemo(() => chapterReader(course), [key]);
  const loaded = useLoaded(`${rules} ${players}`, () => read(number), `${language()} ${number}`);
  const { value } = loaded;
  useEffect(() => void (value && read(value.number + 1).catch(() => {})), [value]);
  if (loaded.problem) return <Pending {...loaded} />;
  if (!value) {
    return (
      <main class="page lesson-page">
        <KingSays mood="winking" line={t("learn.shuffling")} />
      </main>
    );
  }
  const { page, chapter } = value;
  if (value.number >= chapter.chapters.length) return <Finish course={course} />;
  const go = (to: number, at = 0) => navigate(placePath(course, to, at), { replace: true });
  const finish = () => {
    noteKnown(page, chapter.chapters[value.number]?.contract ?? null);
    go(value.number + 1);
  };
  return (
    <Chapter
      key={value.number}
      {...value}
      start={frame}
      onPause={(at) => number === value.number && go(number, at)}
      onChapter={go}
      onEnd={finish}
    />
  );
}

/** Gives a reader that asks for each chapter only once. Past the last, it gives the first. */
function chapterReader(course: Course) {
  const rules = sourceOf(course);
  const page = remembered(async () => (await checkRules(rules)).page);
  const chapter = remembered((chapter) =>
    backend.readLesson({ body: { rules, players: course.players, chapter }, lang: language() }),
  );
  return async (number: number) => {
    const [whole, first] = await Promise.all([page(0), chapter(0)]);
    const isOver = number >= first.chapters.length;
    return { page: first.page ?? whole, chapter: isOver ? first : await chapter(number), number };
  };
}

function remembered<T>(load: (key: number) => Promise<T>): (key: number) => Promise<T> {
  const known = new Map<number, Promise<T>>();
  return (key) => {
    const asked = known.get(key) ?? load(key);
    known.set(key, asked);
    asked.catch(() => known.delete(key));
    return asked;
  };
}
