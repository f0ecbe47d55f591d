import { InputError, type Place } from './errors.ts';

type Mark = '.' | ',';

const MARK_NAMES = { '.': 'point', ',': 'comma' };
const WHOLE = /^[-+]?\d+(e[-+]?\d+)?$/i;
const FRACTION = /^[-+]?(\d+[.,]\d*|[.,]\d+)(e[-+]?\d+)?$/i;
/** A thousand and more, or one and a bit. */
const EITHER_WAY = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,' \u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/;

/** The file as a whole is in doubt, so skipping one line would not help. */
class AmbiguousNumberError extends InputError {
  constructor({ text, place }: { text: string; place: Place }, evidence: string) {
    super(
      `"${text}" could be a fraction or have a thousands separator: ${evidence}. Save the numbers with decimal points and no separators`,
      place,
    );
  }
}

/** Reads the numbers of one file, and learns from them whether it has decimal points or commas. */
export class DecimalReader {
  private readonly proven: Partial<Record<Mark, number>> = {};
  private readonly assumed: Partial<Record<Mark, { text: string; place: Place }>> = {};

  constructor(
    private readonly file: string,
    /** Whether a decimal comma needs no proof, as between semicolons. */
    private readonly expectsCommas: boolean,
  ) {}

  /** Undefined for text that is no number. */
  read(cell: string, line: number): number | undefined {
    const text = cell.trim().replace('\u2212', '-');
    if (WHOLE.test(text)) return Number(text);
    if (FRACTION.test(text)) {
      const mark = text.includes(',') ? ',' : '.';
      if (!EITHER_WAY.test(text)) this.proven[mark] ??= line;
      else this.assumed[mark] ??= { text, place: { file: this.file, line } };
      this.refuseContradiction();
      return Number(mark === ',' ? text.replace(',', '.') : text);
    }
    const [, separator, mark] = GROUPED.exec(text) ?? [];
    if (separator === undefined) return undefined;
    if (mark === '.' || mark === ',') this.proven[mark] ??= line;
    this.refuseContradiction();
    return Number(text.replaceAll(separator, '').replace(',', '.'));
  }

  /** Call it after the last number: only then is it known that nothing settles a doubt. */
  end(): void {
    const doubt = this.assumed[','];
    if (doubt && !this.expectsCommas && this.proven[','] === undefined)
      throw new AmbiguousNumberError(doubt, 'no other number settles it');
  }

  private refuseContradiction(): void {
    const other = this.assumed[','] && this.proven['.'] !== undefined ? '.' : ',';
    const [doubt, line] = [this.assumed[other === '.' ? ',' : '.'], this.proven[other]];
    if (doubt && line !== undefined)
      throw new AmbiguousNumberError(doubt, `line ${line} has a decimal ${MARK_NAMES[other]}`);
  }
}
