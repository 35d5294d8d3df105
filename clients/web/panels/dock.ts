// The panels under the source, and their tabs.
import type { Page } from "../page";
import { route } from "../route";
import { follow } from "../signal";
import { iconButton, tabs } from "../ui/controls";
import { div, html } from "../ui/dom";
import type { Panel } from "./panel";

export class Dock {
  readonly element: HTMLElement;

  constructor(
    private readonly page: Page,
    readonly panels: Record<string, Panel>,
  ) {
    const { workspace, panel, isDockOpen } = page;
    const elements = Object.fromEntries(Object.entries(panels).map(([name, { element }]) => [name, element]));
    const tabList = tabs("Panels", elements, panel);
    tabList.addEventListener("click", () => (isDockOpen.value = true));
    const hide = iconButton("Hide the panels", () => (isDockOpen.value = false), "down");
    const show = iconButton("Show the panels", () => (isDockOpen.value = true), "up");
    const body = div("dock-body", Object.values(elements));
    this.element = html(
      "section",
      { class: "dock", "aria-label": "Panels" },
      div("bar-row", tabList, hide, show),
      body,
    );
    follow([isDockOpen], () => {
      const hadFocus = this.element.contains(document.activeElement);
      body.hidden = hide.hidden = !isDockOpen.value;
      show.hidden = isDockOpen.value;
      if (hadFocus && !document.activeElement?.checkVisibility()) (isDockOpen.value ? hide : show).focus();
    });
    follow([route], () => route.value.function && page.showPanel("Functions"));
    follow(
      [workspace.profile, workspace.shown, panel, isDockOpen],
      () => isDockOpen.value && panels[panel.value].update(),
    );
  }

  focus(name: string): void {
    this.page.showPanel(name);
    this.panels[name].focus();
  }
}
