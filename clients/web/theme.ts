// Light or dark: the system's choice, until the user makes another.
import { follow, setting } from "./signal";

const system = matchMedia("(prefers-color-scheme: dark)");
const chosen = setting("theme", "");

function systemTheme(): string {
  return system.matches ? "dark" : "light";
}

export function followTheme(): void {
  const apply = (): void => document.documentElement.setAttribute("data-theme", chosen.value || systemTheme());
  system.addEventListener("change", apply);
  follow([chosen], apply);
}

export function switchTheme(): void {
  const next = (chosen.value || systemTheme()) === "dark" ? "light" : "dark";
  chosen.value = next === systemTheme() ? "" : next;
}
