// Text goes into the page only as text nodes, so that nothing pasted can become markup.

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** For the engine's pictures and our own. */
export function parseSvg(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** Unlike `disabled`, this leaves the focus where it is. */
export function enable(button: HTMLElement, isEnabled: boolean): void {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

/** Shows a dialog, and gives the value of the button that closes it. */
export function ask(id: string): Promise<string> {
  const dialog = find(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (!dialog.open) resolve(dialog.returnValue);
    };
    // The event for closing comes a frame later, by when a quick typist has gone on.
    dialog.onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      resolve(event.submitter?.getAttribute("value") ?? "");
    };
  });
}
