// The player's preferences. Each is a field of the form in the More dialog, which holds its value.

import { find } from "./dom.js";
import { keep, recall } from "./storage.js";

type Field = HTMLInputElement | HTMLSelectElement;
export type Setting = "theme" | "check" | "peers" | "twins" | "timer" | "digitFirst";

const fields = (): Field[] => [...find("settings", HTMLElement).querySelectorAll<Field>("[name]")];

/** An option's value, or "true" or "false". The style sheets read them from the same place. */
export const setting = (name: Setting): string | undefined =>
  document.documentElement.dataset[name];

const valueOf = (field: Field): string =>
  field instanceof HTMLInputElement ? String(field.checked) : field.value;

/** Only the field that changes is stored, and every tab follows. */
export function startSettings(onChange: () => void): void {
  const follow = (): void => {
    const stored = recall("settings");
    for (const field of fields()) {
      const value = stored[field.name] ?? valueOf(field);
      if (field instanceof HTMLInputElement) field.checked = value === "true";
      else for (const option of field.options) option.selected ||= option.value === value;
      document.documentElement.dataset[field.name] = valueOf(field);
    }
    onChange();
  };
  find("settings", HTMLElement).onchange = ({ target }) => {
    const field = target as Field;
    keep("settings", { ...recall("settings"), [field.name]: valueOf(field) });
    document.documentElement.dataset[field.name] = valueOf(field);
    onChange();
  };
  addEventListener("storage", ({ key }) => key === "ninefold:settings" && follow());
  follow();
}
