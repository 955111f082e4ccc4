import { useEffect, useState } from "preact/hooks";
import { t } from "../../shared/i18n";

/** With very large text the table scrolls under the hand, and this says so. */
export function MoreBelow() {
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    const look = () => setShown(document.documentElement.scrollHeight - scrollY - innerHeight > 4);
    const observer = new ResizeObserver(look);
    observer.observe(document.body);
    addEventListener("scroll", look);
    return () => {
      observer.disconnect();
      removeEventListener("scroll", look);
    };
  }, []);
  if (!isShown) return null;
  return (
    <button type="button" class="more-below" onClick={() => scrollBy(0, innerHeight / 3)}>
      {t("table.more_below")} <span aria-hidden="true">↓</span>
    </button>
  );
}
