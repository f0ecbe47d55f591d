// Bug reports give places and creatures as a server's console prints or takes them. Queries come in lower case.

const AROUND_COORDINATES = /^\.go\s+xyzo?\b|\b(?:[xyzo]|map|orientation)\s*[:=]?(?=\s*-?\d)|[()[\]{}]/g;
const BEFORE_A_NUMBER = /^(?:\.go\s+)?(?:creature|guid|entry|id)[\s:=]+(?=\d+$)/;

/** Two or three numbers. A map's number or an orientation may follow them, and is dropped. */
export function coordinatesIn(query: string): number[] | undefined {
  const numbers = query
    .replace(AROUND_COORDINATES, ' ')
    .trim()
    .split(/[\s,;]+/)
    .map(Number);
  return numbers.length >= 2 && numbers.length <= 5 && numbers.every(Number.isFinite)
    ? numbers.slice(0, 3)
    : undefined;
}

export const subjectIn = (query: string): string => query.replace(BEFORE_A_NUMBER, '');
