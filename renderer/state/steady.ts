/**
 * Keeps a decision from landing on something that the owner did not aim at. A control that decides takes no click until
 * it has stood still for a moment, and a doubled click or key counts once. Everything else is answered at once.
 */

/** About the time it takes to see that something has changed, and to stop a finger. */
const SETTLE_MS = 400;

const CONTROLS = '.decisive, .button, [role=option]';

interface Sighting {
  place: string;
  /** When it came to this place. */
  since: number;
}

const sightings = new WeakMap<Element, Sighting>();
const doubledKeys = new WeakSet<KeyboardEvent>();
let followsAnotherKey = false;

function isOutOfReach(control: HTMLElement): boolean {
  const dialog = document.querySelector('dialog[open]');
  return dialog ? !dialog.contains(control) : !control.checkVisibility({ visibilityProperty: true });
}

/** Where a control is and what it is about. Offsets leave out animations, and the owner's own scrolling. */
function placeOf(control: HTMLElement): string {
  let left = 0;
  let top = 0;
  for (let box: Element | null = control; box instanceof HTMLElement; box = box.offsetParent) {
    left += box.offsetLeft;
    top += box.offsetTop;
  }
  return JSON.stringify([left, top, isOutOfReach(control), control.textContent, control.dataset.subject]);
}

function isSettled(control: HTMLElement): boolean {
  const place = placeOf(control);
  const now = performance.now();
  const last = sightings.get(control);
  const since = last?.place === place ? last.since : now;
  sightings.set(control, { place, since });
  return now - since >= SETTLE_MS;
}

/** Whether a key that decides was meant. `control` is the button that it stands for, if it has one. */
export function isDeliberate(event: KeyboardEvent, control?: HTMLElement): boolean {
  if (doubledKeys.has(event)) return false;
  // Whoever has just moved here by another key knows what is on screen.
  return followsAnotherKey || !control || isSettled(control);
}

/** The same for a control that an agent can replace at any moment, so that no other key vouches for it. */
export function isUnhurried(event: KeyboardEvent, control: HTMLElement): boolean {
  return !doubledKeys.has(event) && isSettled(control);
}

/** Notes when each control moves, and tells assistive technology which ones are not ready. */
function watchControls(signal: AbortSignal): void {
  let frame: number | undefined;
  let timer: number | undefined;

  function look(): void {
    frame = undefined;
    const controls = [...document.querySelectorAll<HTMLElement>(CONTROLS)];
    const moving = new Set(controls.filter((control) => !isSettled(control)));
    for (const control of controls) {
      control.ariaDisabled = moving.has(control) || control.ariaBusy === 'true' ? 'true' : null;
    }
    clearTimeout(timer);
    if (moving.size === 0) return;
    const earliest = Math.min(...[...moving].map((control) => sightings.get(control)?.since ?? 0));
    timer = window.setTimeout(lookSoon, earliest + SETTLE_MS - performance.now());
  }

  function lookSoon(): void {
    frame ??= requestAnimationFrame(look);
  }

  const observer = new MutationObserver(lookSoon);
  const attributeFilter = ['class', 'style', 'open', 'hidden', 'aria-busy', 'data-subject'];
  observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter });
  for (const name of ['resize', 'input', 'scroll', 'click']) {
    addEventListener(name, lookSoon, { capture: true, signal });
  }
  lookSoon();
  signal.addEventListener('abort', () => {
    observer.disconnect();
    clearTimeout(timer);
    if (frame !== undefined) cancelAnimationFrame(frame);
  });
}

function closestTo({ target }: Event, selector: string): HTMLElement | null {
  return target instanceof Element ? target.closest(selector) : null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function guardClicks(signal: AbortSignal): void {
  let wasSettledAtPress = true;
  let firstButton: HTMLElement | null = null;

  function pressed(event: PointerEvent): void {
    const control = closestTo(event, CONTROLS);
    wasSettledAtPress = !control || isSettled(control);
  }

  function clicked(event: MouseEvent): void {
    // Enter and Space act on what has the focus, wherever that has moved to.
    if (event.detail === 0) return;
    const control = closestTo(event, CONTROLS);
    const button = closestTo(event, 'button');
    if (event.detail > 1) {
      if (control || button !== firstButton) swallow(event);
      return;
    }
    firstButton = button;
    if (!control || (wasSettledAtPress && isSettled(control))) return;
    swallow(event);
    // The blink says that the click was not taken.
    control.animate({ opacity: [1, 0.3, 1] }, SETTLE_MS / 2);
  }

  addEventListener('pointerdown', pressed, { capture: true, signal });
  addEventListener('click', clicked, { capture: true, signal });
}

function guardKeys(signal: AbortSignal): void {
  let last: KeyboardEvent | undefined;

  function pressed(event: KeyboardEvent): void {
    const isSameKey = last?.key === event.key;
    const isSoon = event.timeStamp - (last?.timeStamp ?? 0) < SETTLE_MS;
    followsAnotherKey = last !== undefined && !isSameKey;
    last = event;
    if (!event.repeat && !(isSameKey && isSoon)) return;
    doubledKeys.add(event);
    if ((event.key === 'Enter' || event.key === ' ') && closestTo(event, CONTROLS)) swallow(event);
  }

  addEventListener('keydown', pressed, { capture: true, signal });
  for (const name of ['pointerdown', 'input']) {
    addEventListener(name, () => (last = undefined), { capture: true, signal });
  }
}

/** Guards the whole page, and returns the way to stop. */
export function guardDecisions(): () => void {
  const stopper = new AbortController();
  watchControls(stopper.signal);
  guardClicks(stopper.signal);
  guardKeys(stopper.signal);
  return () => stopper.abort();
}
