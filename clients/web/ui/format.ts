// Numbers and long text, for people.

const exact = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function formatCount(count: number): string {
  return exact.format(count);
}

/** At most five characters. */
export function formatShortCount(count: number): string {
  return compact.format(count);
}

export function formatFrequency(frequency: number): string {
  return `×${frequency < 0.001 ? frequency.toExponential(0) : (frequency < 1000 ? rough : compact).format(frequency)}`;
}

/** Never rounds to none or all. */
export function formatShare(part: number, whole: number): string {
  const percent = (100 * part) / (whole || 1);
  if (percent > 0 && percent < 1) return "<1%";
  return percent > 99 && percent < 100 ? ">99%" : `${Math.round(percent)}%`;
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
