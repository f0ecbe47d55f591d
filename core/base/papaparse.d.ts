// The part of Papa Parse that Spoor uses. Its published types would bring Node's globals into core/.
declare module 'papaparse/papaparse.js' {
  interface Dialect {
    delimiter: string;
    newline: string;
  }
  const papa: {
    parse(text: string, dialect: Dialect): { data: string[][]; errors: { code: string }[] };
    unparse(rows: string[][], dialect: Dialect): string;
  };
  export default papa;
}
