import { DETECTOR_RULES } from '../analysis/detectors/registry.ts';
import { ExpressionError, parseSearch } from '../analysis/search/syntax.ts';
import type { Checks } from '../base/checks.ts';
import { InputError, type Place } from '../base/errors.ts';
import { type CheckResult, type RuleTable, SEVERITIES } from '../base/findings.ts';
import { didYouMean } from '../base/text.ts';
import { GROUND_RULES } from '../ground/heights/hazards.ts';
import { LINT_RULES } from '../lint/registry.ts';
import { PROVOKED_RULES } from './provoke/trial.ts';

export const ALL_RULES: RuleTable = { ...LINT_RULES, ...DETECTOR_RULES, ...PROVOKED_RULES, ...GROUND_RULES };

/** Refuses rules that do not exist and expressions that do not parse, before any time is spent on a run. */
export function checkChecks(
  { expect, errors, silence }: Checks,
  placeOf?: (path: PropertyKey[]) => Place,
): void {
  const named = [
    ...errors.map((rule, i) => ({ rule, path: ['errors', i] })),
    ...silence.map(({ rule }, i) => ({ rule, path: ['silence', i] })),
  ];
  for (const { rule, path } of named)
    if (!Object.hasOwn(ALL_RULES, rule))
      throw new InputError(
        `there is no rule ${rule}${didYouMean(rule, Object.keys(ALL_RULES))}`,
        placeOf?.(path),
      );
  expect.forEach((expected, i) => {
    try {
      for (const text of Object.values(expected)) if (typeof text === 'string') parseSearch(text);
    } catch (error) {
      throw error instanceof ExpressionError ? error.at(placeOf?.(['expect', i])) : error;
    }
  });
}

export const joinResults = (...results: (CheckResult | undefined)[]): CheckResult => ({
  findings: results.flatMap((result) => result?.findings ?? []),
  unchecked: results.flatMap((result) => result?.unchecked ?? []),
});

/** Raises the rules that count as errors, and sets the silenced findings aside. The most severe come first. */
export function judge(
  { findings, unchecked }: CheckResult,
  { errors, strict, silence }: Checks,
): Required<CheckResult> {
  const judged: Required<CheckResult> = { findings: [], unchecked, silenced: [] };
  for (const found of findings) {
    const finding = { ...found, advice: ALL_RULES[found.rule]?.[2] };
    const known = silence.find(
      ({ rule, id }) =>
        rule === finding.rule && (id === undefined || finding.ids.map(String).includes(String(id))),
    );
    const isRaised = errors.includes(finding.rule) || (strict && finding.severity === 'warning');
    if (known) judged.silenced.push({ ...finding, reason: known.reason });
    else judged.findings.push(isRaised ? { ...finding, severity: 'error' } : finding);
  }
  judged.findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return judged;
}
