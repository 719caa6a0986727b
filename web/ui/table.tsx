import type { ReactNode } from 'react';

export interface Column<Row> {
  head: string;
  cell(row: Row): ReactNode;
  number?: boolean;
  /** Dropped where the table is narrow. */
  optional?: boolean;
}

interface TableProps<Row> {
  rows: Row[];
  keyOf(row: Row): string | number;
  columns: Column<Row>[];
  /** Shares the room among all columns. Otherwise the first takes what the others leave. */
  even?: boolean;
}

export function Table<Row>({ rows, keyOf, columns, even }: TableProps<Row>): ReactNode {
  const classOf = ({ number, optional }: Column<Row>): string =>
    [number && 'number', optional && 'optional'].filter(Boolean).join(' ');
  return (
    <table className={even ? 'even' : undefined}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.head} scope="col" className={classOf(column)}>
              {column.head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map((column) => (
              <td key={column.head} className={classOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
