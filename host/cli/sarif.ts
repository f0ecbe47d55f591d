// Findings as SARIF 2.1.0, which code review tools show beside the lines.
import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { LintResult } from '../../core/lint/lint.ts';
import { LINT_RULES } from '../../core/lint/rules.ts';
import { version } from '../../package.json';

/** Relative where it can be, so that a checkout anywhere matches it. */
function uriOf(file: string): string {
  const path = relative('.', file);
  const steps = path.split(sep);
  return steps[0] === '..' || isAbsolute(path)
    ? pathToFileURL(file).href
    : steps.map(encodeURIComponent).join('/');
}

/** Viewers take brackets for links, and braces for placeholders. */
const plainMessage = (text: string): { text: string } => ({
  text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'),
});

export function toSarif({ findings, unchecked }: LintResult): object {
  const rules = Object.entries(LINT_RULES).map(([id, [level, text]]) => ({
    id,
    shortDescription: { text },
    defaultConfiguration: { level },
  }));
  const results = findings.map(({ rule, severity, message, file, line }) => ({
    ruleId: rule,
    level: severity,
    message: plainMessage(message),
    locations: file
      ? [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line ?? 1 } } }]
      : [],
  }));
  const toolExecutionNotifications = unchecked.map(({ what, reason }) => ({
    level: 'note',
    message: plainMessage(`Not checked: ${what}: ${reason}`),
  }));
  const invocations = [{ executionSuccessful: true, toolExecutionNotifications }];
  return {
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'Spoor', version, rules } }, invocations, results }],
  };
}
