import { amount, type Figure, type Reading } from "../figure.ts";

const MARGIN = 20;
const PANEL_WIDTH = 440;
const NAME_WIDTH = 110;
const LONGEST_BAR = 190;
const LINE = 20;
const TITLE = "Earshot beside its peers. Shorter is better.";

// It paints its own background, so it is legible even where the page's theme is not the system's.
const STYLE = `
  svg { font: 12px system-ui, sans-serif; --paper: #fff; --ink: #1f2328; --own: #0969da; --peer: #8c959f }
  @media (prefers-color-scheme: dark) { svg { --paper: #0d1117; --ink: #e6edf3; --own: #4493f8; --peer: #6e7681 } }
  text { fill: var(--ink) } .title { font-weight: 600; font-size: 13px }
  .paper { fill: var(--paper) } .own { fill: var(--own) } .peer { fill: var(--peer) }
`;

function text(x: number, y: number, content: string, attributes = ""): string {
  const escaped = content.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}"${attributes}>${escaped}</text>`;
}

/** Bars on a linear scale from zero. */
function panel({ work, unit, earshot, peers }: Figure): string[] {
  const readings = [earshot, ...peers];
  const largest = Math.max(...readings.map(({ value = 0 }) => value));
  const bar = ({ name, value, note }: Reading, index: number): string[] => {
    const y = (index + 1) * LINE;
    const label = text(NAME_WIDTH - 8, y, name, ' text-anchor="end"');
    if (value === undefined) return [label, text(NAME_WIDTH, y, note ?? "", ' font-style="italic"')];
    const width = Math.max(Math.round((LONGEST_BAR * value) / largest) || 0, 1);
    const kind = index === 0 ? "own" : "peer";
    return [
      label,
      `<rect class="${kind}" x="${NAME_WIDTH}" y="${y - 11}" width="${width}" height="14"/>`,
      text(NAME_WIDTH + width + 6, y, `${amount(value, unit)}${index > 0 && note ? `, ${note}` : ""}`),
    ];
  };
  return [text(0, 0, work, ' class="title"'), ...readings.flatMap(bar)];
}

/** A panel for each figure that has peers, two abreast. */
export function drawChart(figures: readonly Figure[]): string {
  const compared = figures.filter(({ peers }) => peers.length > 0);
  const shapes = [text(MARGIN, MARGIN + 8, TITLE)];
  let top = MARGIN + 2 * LINE;
  for (let first = 0; first < compared.length; first += 2) {
    const pair = compared.slice(first, first + 2);
    for (const [column, figure] of pair.entries()) {
      shapes.push(
        `<g transform="translate(${MARGIN + column * PANEL_WIDTH} ${top})">`,
        ...panel(figure),
        "</g>",
      );
    }
    top += (Math.max(...pair.map(({ peers }) => peers.length)) + 3) * LINE;
  }
  const size = `width="${2 * PANEL_WIDTH + MARGIN}" height="${top - LINE}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${2 * PANEL_WIDTH + MARGIN} ${top - LINE}" role="img">`,
    `<title>${TITLE}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" ${size} rx="6"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
