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
  /** The first takes the room that the others leave. */
  columns: Column<Row>[];
}

export function Table<Row>({ rows, keyOf, columns }: TableProps<Row>): ReactNode {
  const classOf = ({ number, optional }: Column<Row>): string =>
    [number && 'number', optional && 'optional'].filter(Boolean).join(' ');
  return (
    <table>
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
