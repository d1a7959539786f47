import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** How long a page that is gone back to may take to grow to its old height. */
const SETTLE_MS = 3000;

/** A new page starts at its top, and so does the keyboard. One that is gone back to is where the reader left it. */
export function usePlace(place: string, main: RefObject<HTMLElement | null>): void {
  const began = useRef(place);
  useLayoutEffect(() => {
    // The browser would restore the place before the page has loaded what fills it.
    history.scrollRestoration = "manual";
    const remember = () => history.replaceState({ top: scrollY }, "");
    addEventListener("click", remember, { capture: true });
    return () => removeEventListener("click", remember, { capture: true });
  }, []);

  useLayoutEffect(() => {
    if (began.current === place) return undefined;
    began.current = place;
    const top = Number(history.state?.top ?? 0);
    scrollTo(0, top);
    main.current?.focus({ preventScroll: true });
    if (top === 0) return undefined;
    const growth = new ResizeObserver(() => {
      scrollTo(0, top);
      if (scrollY >= top - 1) growth.disconnect();
    });
    growth.observe(document.body);
    const timer = setTimeout(() => growth.disconnect(), SETTLE_MS);
    return () => {
      growth.disconnect();
      clearTimeout(timer);
    };
  }, [place, main]);
}
