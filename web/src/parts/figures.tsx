// A chart, and a table of figures that never scrolls.

import { useEffect, useState } from "preact/hooks";

export function useIsNarrow(): boolean {
  const [query] = useState(() => matchMedia("(max-width: 36rem)"));
  const [isNarrow, setNarrow] = useState(query.matches);
  useEffect(() => {
    const update = () => setNarrow(query.matches);
    query.addEventListener("change", update);
    return () => query.removeEventListener("change", update);
  }, []);
  return isNarrow;
}

/** As an image, a chart can run nothing, whatever a roll's label holds. */
export const Chart = ({ svg }: { svg: string }) => (
  <img
    class="chart"
    src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
    alt="A chart of the odds. The tables below have its figures."
  />
);

interface FiguresProps {
  caption: string;
  corner: string;
  rows: (string | number)[];
  /** A cell's `share`, from 0 to 1, is the length of its bar. */
  columns: { heading: string; cells: { text: string; share?: number }[] }[];
}

/** Columns that do not fit go into further tables, each with the headings of the rows. */
export function Figures({ caption, corner, rows, columns }: FiguresProps) {
  const width = useIsNarrow() ? 3 : 6;
  const parts = Array.from({ length: Math.ceil(columns.length / width) }, (_, part) =>
    columns.slice(part * width, (part + 1) * width),
  );
  return (
    <>
      {parts.map((part, index) => (
        <table key={index} class="figures">
          <caption>{caption}</caption>
          <thead>
            <tr>
              {[corner, ...part.map(({ heading }) => heading)].map((heading, place) => (
                <th key={place} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((heading, row) => (
              <tr key={row}>
                <th scope="row">{heading}</th>
                {part.map(({ cells }, place) => (
                  <td key={place} class="bar" style={{ "--share": cells[row]?.share ?? 0 }}>
                    {cells[row]?.text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </>
  );
}
