import { isRecord } from '../../base/collections.ts';
import { quoted, refuse } from '../bad-line.ts';
import { namesPosition } from '../column-names.ts';
import { COMMENT, namesIn, namesTrace, type TraceSource } from './source.ts';

const ARRAY_FAULT =
  'this is a JSON array, and a trace has one object on each line. `jq -c ".[]"` makes one of it';

export const JSON_LINES: TraceSource = {
  matches: (line) =>
    /^\s*\{\s*"(spoor|tree)"\s*:\s*\{/.test(line) || (/^\s*\{/.test(line) && namesTrace(namesIn(line))),
  open({ reading, beginsData, takeRecord, flush }) {
    /** They would have been a title, had a table followed. */
    const above: [text: string, line: number][] = [];
    const read = (text: string, line: number): void => {
      const record = objectIn(text);
      if (!isRecord(record)) {
        if (!text.trim() || COMMENT.test(text)) return;
        refuse(
          `it is not a ${/^\s*\{/.test(text) ? `whole JSON object: ${describeJsonFault(text)}` : 'JSON object'}`,
        );
      }
      if (!('spoor' in record)) return takeRecord(record, line);
      flush();
      reading.declare(record.spoor);
    };
    return {
      claims(text, line) {
        if (/^\s*\[\s*(\{|$)/.test(text)) reading.fail(ARRAY_FAULT, line);
        const isData = /^\s*\{/.test(text) && beginsData(namesIn(text), 'json');
        if (!isData) above.push([text, line]);
        return isData;
      },
      read(text, line) {
        for (const [earlier, at] of above.length > 0 ? above.splice(0) : above)
          if (isRecord(objectIn(earlier)) && !namesPosition(namesIn(earlier)))
            reading.note('assumed', 'Lines above the data are a title', quoted(earlier), at);
          else reading.tryLine(at, () => read(earlier, at));
        read(text, line);
      },
      isWhole: (text) => isRecord(objectIn(text)),
    };
  },
};

export function objectIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The ways in which hand-written JSON writers go wrong. */
function describeJsonFault(text: string): string {
  if (/:\s*-?(nan|inf)/i.test(text)) return 'JSON has no NaN or Infinity';
  if (/:\s*-?\d+,\d/.test(text))
    return "a number has a decimal comma. Format numbers without the user's locale";
  if (text.trimStart().startsWith('{') && !text.includes('}'))
    return 'it is cut off, or goes on in the next line';
  return `it reads ${text.trim().slice(0, 80)}`;
}
