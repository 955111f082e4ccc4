import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "./geometry";

/** Follows an element's size, and that of its text, in pixels. */
export function useSize<E extends HTMLElement>(): [RefObject<E | null>, Size & { em: number }] {
  const box = useRef<E>(null);
  const [size, setSize] = useState({ width: 0, height: 0, em: 16 });
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = () => {
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      setSize({ width: element.clientWidth, height: element.clientHeight, em });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [box, size];
}
