const LINES_LOOKED_AT = 60;

/** Whether the names, in lower case, are those of a trace: a time, and who or where. */
const namesTrace = (names: string[]): boolean =>
  names.some((name) => /^(t|tick|time|frame)$/.test(name)) &&
  (names.includes('id') || (names.includes('x') && names.includes('y')));

function namesIn(line: string): string[] {
  const lower = line.trim().toLowerCase();
  if (lower.startsWith('{')) return [...lower.matchAll(/"(\w+)"\s*:/g)].map(([, name]) => name);
  return lower.split(/[,;\t|]/).map((cell) => cell.replaceAll('"', '').trim());
}

/** For text that is nothing else. Its fields may have other names, which the user can then give. */
export const mentionsTime = (text: string): boolean =>
  namesIn(text.trimStart().split('\n', 1)[0]).some((name) => /^t$|time|tick|frame|seconds/.test(name));

/** Whether the start of a file is that of a trace, in JSON Lines or CSV. The text may be cut off anywhere. */
export function looksLikeTrace(text: string): boolean {
  return text
    .split('\n', LINES_LOOKED_AT)
    .some((line) => /^\s*\{\s*"spoor"\s*:\s*\{/.test(line) || namesTrace(namesIn(line)));
}
