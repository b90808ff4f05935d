import { enable, find, make } from "./dom.js";

export interface Action {
  label: string;
  /** Without it, the button is greyed out. */
  run?: () => unknown;
  isPrimary?: boolean;
}

/** A place among some steps, from 1. */
export interface Slider {
  value: number;
  most: number;
  move: (value: number) => void;
}

/** Messages, which a screen reader announces, and what can be done next. */
export class Panel {
  readonly #message = find("message", HTMLElement);
  readonly #actions = find("actions", HTMLElement);
  readonly #slider = find("position", HTMLInputElement);

  show(text: string, actions: Action[] = [], slider?: Slider): void {
    this.#message.replaceChildren(
      ...text
        .split("\n")
        .filter(Boolean)
        .map((line) => make("p", {}, line)),
    );
    // The buttons are reused, so that the focus stays on them.
    const buttons = [...this.#actions.querySelectorAll("button")];
    const hadFocus = this.#actions.contains(document.activeElement);
    for (const spare of buttons.slice(actions.length)) spare.remove();
    actions.forEach(({ label, run, isPrimary = false }, index) => {
      const button = buttons[index] ?? this.#actions.appendChild(make("button", {}));
      button.textContent = label;
      button.classList.toggle("primary", isPrimary);
      button.onclick = run ?? null;
      enable(button, Boolean(run));
    });
    if (hadFocus && !this.#actions.contains(document.activeElement)) this.focus();
    this.#slider.hidden = !slider;
    if (slider) {
      this.#slider.max = String(slider.most);
      this.#slider.valueAsNumber = slider.value;
      this.#slider.oninput = () => {
        slider.move(this.#slider.valueAsNumber);
      };
    }
  }

  focus(): void {
    const button =
      this.#actions.querySelector<HTMLElement>(".primary") ?? this.#actions.querySelector("button");
    button?.focus({ preventScroll: true });
  }
}
