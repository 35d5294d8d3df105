// A bar chart as SVG, readable on a light or a dark page.

const [LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, TOP] = [250, 400, 26, 40];

/**
 * @param {string} title
 * @param {{ label: string, value: number, isOurs: boolean }[]} bars
 * @returns {string}
 */
export function barChart(title, bars) {
  const longest = Math.max(...bars.map(({ value }) => value));
  const rows = bars.map(({ label, value, isOurs }, row) => {
    const y = TOP + row * ROW_HEIGHT;
    const width = Math.round((value / longest) * BAR_WIDTH);
    return `<text x="${LABEL_WIDTH - 8}" y="${y + 14}" text-anchor="end">${label}</text>
<rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="19" fill="${isOurs ? "#2f6fde" : "#a5adba"}"/>
<text x="${LABEL_WIDTH + width + 6}" y="${y + 14}">${value.toFixed(2)}</text>`;
  });
  const size = `width="${LABEL_WIDTH + BAR_WIDTH + 60}" height="${TOP + bars.length * ROW_HEIGHT + 10}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1c2330">
<rect ${size} fill="#fff"/>
<text x="12" y="22" font-weight="bold">${title}</text>
${rows.join("\n")}
</svg>
`;
}
