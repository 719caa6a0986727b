/** `%` and `_` are wildcards to Postgres, and text to whoever typed them. */
export const literally = (text: string): string => text.replace(/[\\%_]/g, '\\$&');
