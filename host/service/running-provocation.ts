import type { Checks } from '../../core/base/checks.ts';
import type { Finding } from '../../core/base/findings.ts';
import { judge } from '../../core/review/judge.ts';
import { type ProvokedFinding, settingsOfTrial, type Trial } from '../../core/review/provoke/trial.ts';
import type { Settings } from '../../core/scenario/settings.ts';
import type { Status } from '../api/status.ts';
import { provoke } from '../sweep/pool.ts';
import type { SweepJob } from '../sweep/sweep-worker.ts';

let nextId = 1;

/** The trials that the window has asked for. They outlast the run that they were planned on, while one is replayed. */
export class RunningProvocation {
  private findings: ProvokedFinding[] = [];
  private readonly id = nextId++;
  private readonly stopper = new AbortController();
  private done = 0;
  private running = true;

  constructor(
    job: SweepJob,
    private readonly trials: Trial[],
    /** Of the run that is provoked. */
    private readonly settings: Settings,
    onChange: (error?: unknown) => void,
  ) {
    const onResult = (): void => (this.done++, onChange());
    const end = (error?: unknown): void => ((this.running = false), onChange(error));
    provoke(job, trials, { signal: this.stopper.signal, onResult }).then((findings) => {
      this.findings = findings;
      end();
    }, end);
  }

  get status(): NonNullable<Status['provocation']> {
    const { id, done, trials, running } = this;
    return { id, done, total: trials.length, running };
  }

  /** Each has the number by which its trial is asked for. */
  judged(checks: Checks): (Finding & { trial: number })[] {
    const findings = this.findings.map((finding, trial) => ({ ...finding, trial }));
    return judge({ findings, unchecked: [] }, checks).findings as typeof findings;
  }

  /** Without a trial, those of the whole run. */
  settingsOf(trial: number | undefined): Settings {
    const found = trial === undefined ? undefined : this.findings.at(trial);
    return found ? settingsOfTrial(this.settings, found.trial) : this.settings;
  }

  stop(): void {
    this.stopper.abort();
  }
}
