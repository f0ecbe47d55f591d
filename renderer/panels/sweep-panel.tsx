import { useCallback, useMemo, useState } from 'react';
import type { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import {
  countRules,
  NOT_DRAWN,
  type SeedResult,
  varietiesIn,
  type Variety,
} from '../../core/analysis/sweep-summary.ts';
import { plural } from '../../core/base/text.ts';
import type { Responses } from '../../host/api/api.ts';
import { showError } from '../base/error.ts';
import { Button, Chip, Hint } from '../controls/controls.tsx';
import { LongList } from '../controls/long-list.tsx';
import { useReplay } from '../controls/replay-context.ts';
import { service } from '../service/connection.ts';
import { download } from '../service/files.ts';
import { fork } from '../state/intervene.ts';
import { useAnswer } from '../state/latest.ts';
import { useSession } from '../state/session.ts';

const ROW_HEIGHT = 24;
const MAX_COLUMNS = 4;
const NO_RESULTS: SeedResult[] = [];

function SaveCheck() {
  const replay = useReplay();
  const [saved, setSaved] = useState<Responses['checkScenario']>();
  const save = (check: Responses['checkScenario']): void => {
    download(check.name, new Blob([check.text]));
    setSaved(check);
  };
  return (
    <>
      {saved && (
        <span className="aside">
          Keep it beside {saved.beside}. <code>{saved.command}</code> then fails when a run goes wrong in a
          new way
          {saved.lacksEdits ? ', and so until your files have the edits that you made here.' : '.'}
        </span>
      )}
      <Chip
        title="A scenario that fails on any problem that this run and sweep do not have"
        onClick={() => void replay.ask('checkScenario', {}).then(save, showError)}
      >
        Save as a check
      </Chip>
    </>
  );
}

const nameOf = (lookup: EntityLookup, { subject }: Variety): string =>
  lookup.groupOf(subject)?.name ?? lookup.titleOf(subject);

function Headings({ varieties }: { varieties: Variety[] }) {
  const { lookup } = useReplay();
  return (
    <div className="seed-row headings">
      <span />
      <span className="name">Findings</span>
      {varieties.slice(0, MAX_COLUMNS).map((variety) => (
        <span key={variety.subject} className="name" title={nameOf(lookup, variety)}>
          {lookup.titleOf(variety.subject)}
        </span>
      ))}
    </div>
  );
}

function Varieties({ varieties, total }: { varieties: Variety[]; total: number }) {
  const { lookup } = useReplay();
  return (
    <div className="scroll padded varieties" aria-label="Compositions">
      {varieties.map((variety) => (
        <section key={variety.subject}>
          <h3>{nameOf(lookup, variety)}</h3>
          {variety.draws.map(({ composition, seeds }) => (
            <button
              key={composition}
              type="button"
              className="option"
              title={`Open seed ${seeds[0]}`}
              onClick={() => fork({ seed: seeds[0] })}
            >
              <meter value={seeds.length} max={total} />
              <span className="aside">{plural(seeds.length, 'seed')}</span>
              <span className="name">{composition}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}

export function SweepPanel() {
  const { manifest } = useReplay();
  const sweep = useSession((state) => state.status?.sweep);
  const hasInputs = useSession((state) => !!state.status?.document?.inputs);
  const [seeds, setSeeds] = useState(sweep?.seeds ?? '1-20');
  const [id, done] = [sweep?.id, sweep?.done];
  const readResults = useCallback(
    async () => (id && done ? service.call('sweepResults', {}) : []),
    [id, done],
  );
  const results = useAnswer(readResults) ?? NO_RESULTS;
  const varieties = useMemo(() => varietiesIn(results), [results]);
  const begin = (): void => void service.call('sweep', { seeds });

  const row = ({ seed, findings, compositions }: SeedResult) => (
    <Button
      key={seed}
      className="seed-row"
      aria-current={seed === manifest.simulation?.settings.seed}
      title={findings.map(({ message }) => message).join('\n')}
      onClick={() => fork({ seed })}
    >
      <span>Seed {seed}</span>
      <span className={`name level ${findings[0]?.severity ?? ''}`}>
        {countRules(findings) || 'no findings'}
      </span>
      {varieties.slice(0, MAX_COLUMNS).map(({ subject }) => (
        <span key={subject} className="name aside">
          {compositions[subject] ?? NOT_DRAWN}
        </span>
      ))}
    </Button>
  );
  return (
    <div className="panel">
      <div className="bar">
        <label className="option">
          Seeds
          <input
            value={seeds}
            onChange={({ target }) => setSeeds(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && begin()}
          />
        </label>
        {sweep?.running ? (
          <Chip onClick={() => void service.call('cancel', {})}>Stop the sweep</Chip>
        ) : (
          <Chip onClick={begin}>Run the sweep</Chip>
        )}
        {sweep && (
          <output className="aside">
            {sweep.done} of {plural(sweep.total, 'seed')},{' '}
            {results.filter(({ findings }) => findings.length > 0).length} with findings
          </output>
        )}
        <span className="spacer" />
        {hasInputs && <SaveCheck />}
      </div>
      {!sweep && <Hint>A sweep runs this scenario under many seeds, on all cores, and checks each run.</Hint>}
      <div className="side-by-side">
        <div className="panel">
          {varieties.length > 0 && <Headings varieties={varieties} />}
          <LongList
            label="Sweep"
            count={results.length}
            rowHeight={ROW_HEIGHT}
            row={(i) => row(results[i])}
          />
        </div>
        {varieties.length > 0 && <Varieties varieties={varieties} total={results.length} />}
      </div>
    </div>
  );
}
