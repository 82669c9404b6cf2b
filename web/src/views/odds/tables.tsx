// The figures behind the chart.

import { Table } from "../../parts/fields";
import type { Output } from "../../tasks/run";

interface TablesProps {
  comparison: Output<"compareRolls">;
  measure: string;
}

export function Tables({
  comparison: { rolls, rows, contests, hasMoreRows },
  measure,
}: TablesProps) {
  const likeliest = Math.max(
    ...rows.flatMap(({ chances }) => chances.map(({ probability }) => probability)),
  );
  const nameOf = (place: number) => <code>{rolls[place]?.name}</code>;
  return (
    <>
      <ul class="plain summaries">
        {rolls.map(
          ({ min, max, expectedText, spreadText, mostLikelyText, exact, notes }, place) => (
            <li key={place}>
              {nameOf(place)} from {min} to {max} · average <b>{expectedText}</b> · spread{" "}
              {spreadText} · {mostLikelyText}
              {!exact && " (approximate)"}
              {notes.map((note) => (
                <p key={note} class="quiet">
                  {note}
                </p>
              ))}
            </li>
          ),
        )}
      </ul>
      {contests.length > 0 && (
        <ul class="plain summaries">
          {contests.map(({ first, second, firstWins, tie, secondWins }) => (
            <li key={`${first} ${second}`}>
              {nameOf(first)} beats {nameOf(second)} <b>{firstWins.percentage}</b> of the time, ties{" "}
              {tie.percentage}, and loses {secondWins.percentage}.
            </li>
          ))}
        </ul>
      )}
      <Table label={`${measure}: the chance of each total`}>
        <thead>
          <tr>
            <th scope="col">{measure}</th>
            {rolls.map((_, place) => (
              <th key={place} scope="col">
                {nameOf(place)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ total, chances }) => (
            <tr key={total}>
              <th scope="row">{total}</th>
              {chances.map(({ probability, percentage }, place) => (
                <td key={place} class="bar" style={{ "--share": probability / likeliest }}>
                  {percentage}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {hasMoreRows && (
        <p class="quiet">The least likely totals are left out here. The CSV file has them all.</p>
      )}
    </>
  );
}
