import { formatPlace, InputError } from '../../core/base/errors.ts';
import { plural } from '../../core/base/text.ts';
import { type Finding, lintContent, type LintResult } from '../../core/lint/lint.ts';
import { planRun } from '../../core/run/plan.ts';
import { gather } from '../files/gather.ts';
import { loadInputs } from '../files/load-inputs.ts';
import { overridesOf, type RunOptions } from './options.ts';
import { toSarif } from './sarif.ts';
import { type OutputOptions, print, showNotices, showProgress } from './terminal.ts';

const describeFinding = ({ file, line, severity, message, rule }: Finding): string =>
  `${file ? `${formatPlace({ file, line })}: ` : ''}${severity}: ${message} [${rule}]`;

function describe({ findings, unchecked }: LintResult): string[] {
  const counts = ['error', 'warning', 'note'].map((level) =>
    plural(findings.filter(({ severity }) => severity === level).length, level),
  );
  return [
    ...findings.map(describeFinding),
    ...unchecked.map(({ what, reason }) => `Not checked: ${what}: ${reason}`),
    counts.join(', '),
  ];
}

export function check(paths: string[], options: RunOptions & OutputOptions & { sarif?: boolean }): void {
  const inputs = loadInputs(gather(paths), showProgress());
  const { database, reports, groundSources, notices, title } = inputs;
  if (reports.length === 0) throw new InputError('it holds no SQL to check', { file: title });
  // Failed statements come back as findings.
  showNotices(notices.list().filter(({ level }) => level !== 'error'));
  const onGround = groundSources.length > 0 ? planRun(inputs, overridesOf(options)).setup : undefined;
  const result = lintContent(database, reports, onGround);
  print({ json: options.json ?? options.sarif }, options.sarif ? toSarif(result) : result, () =>
    describe(result),
  );
  process.exitCode = Number(result.findings.some(({ severity }) => severity === 'error'));
}
