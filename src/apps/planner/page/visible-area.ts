/** A host sizes its frame to the page, so the frame's own size says nothing of what the user can see of it. */
import { element } from './dom.ts';

/** The part of the frame that is inside the user's window, in the frame's coordinates. It is empty if there is none. */
export function visibleArea(): Promise<DOMRectReadOnly> {
  const frame = element('div', 'whole-frame');
  document.body.append(frame);
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([seen]) => {
      observer.disconnect();
      frame.remove();
      resolve(seen?.intersectionRect ?? new DOMRect());
    });
    observer.observe(frame);
  });
}
