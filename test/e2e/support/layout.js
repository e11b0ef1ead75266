/** Runs in the page. With a dialog open, only that is looked at. */
function findFaults() {
  const top = document.querySelector('dialog') ?? document.body;
  const controls = [...top.querySelectorAll('button, select, input, textarea, label, h2')].filter(
    (each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !each.closest('.node'),
  );
  const nameOf = (element) => (element.getAttribute('aria-label') ?? element.textContent).trim().slice(0, 40);
  function scrollerOf(element, axis) {
    const { parentElement } = element;
    if (!parentElement) return undefined;
    return /auto|scroll/.test(getComputedStyle(parentElement)[axis]) ? parentElement : scrollerOf(parentElement, axis);
  }
  function overlaps(a, b) {
    const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return width > 1 && height > 1;
  }

  const faults = [];
  const tabs = top.querySelector('.tabs');
  if (tabs && tabs.scrollWidth > tabs.clientWidth + 1) faults.push('cut off: the tabs');
  for (const [index, control] of controls.entries()) {
    const box = control.getBoundingClientRect();
    const scroller = scrollerOf(control, 'overflowY');
    const isOffSide = box.left < -1 || box.right > innerWidth + 1;
    if (isOffSide || (!scroller && box.bottom > innerHeight + 1)) faults.push(`off screen: ${nameOf(control)}`);
    if (scroller && scroller.clientHeight < 24) faults.push(`no room to scroll to: ${nameOf(control)}`);
    const hasOwnLabel = control.matches('.button, .segments button, label');
    if (hasOwnLabel && control.scrollWidth > control.clientWidth + 1) faults.push(`cut off: ${nameOf(control)}`);
    // What scrolls passes under what does not, so only controls that move together can be compared.
    const neighbours = controls.slice(index + 1).filter((other) => scrollerOf(other, 'overflowY') === scroller);
    for (const other of neighbours) {
      if (!control.contains(other) && overlaps(box, other.getBoundingClientRect())) {
        faults.push(`overlap: ${nameOf(control)} / ${nameOf(other)}`);
      }
    }
  }
  return faults;
}

/** The controls that overlap, lie outside the window or cannot show their label. */
export const layoutFaults = (page) => page.evaluate(findFaults);
