import { CircleAlert, CircleHelp, X } from 'lucide-react';
import type { Request } from '../../host/api/api.ts';
import { showError, useError } from '../base/error.ts';
import { typedNumber } from '../base/typed-number.ts';
import { Chip, IconButton, TextField } from '../controls/controls.tsx';
import { service } from '../service/connection.ts';
import { showSaveDialog } from '../service/files.ts';
import { showDialog } from '../state/layout.ts';
import { useSession } from '../state/session.ts';

const retry = (changes: Request<'retry'>): void => void service.call('retry', changes).catch(showError);

export function FailureBanner() {
  const failure = useSession((state) => state.status?.failure);
  const error = useError((state) => state.error);
  if (!failure && !error) return null;
  const { maps, trace, lockedDatabase, wouldLose, canJoin, scenarios, inputs, isRaw } =
    (!error && failure) || {};
  const isQuestion = maps || canJoin || scenarios;
  const dismiss = (): void =>
    error ? useError.setState({ error: undefined }) : void service.call('dismissFailure', {});
  return (
    <div role="alert" className={isQuestion ? 'banner advice' : 'banner'}>
      {isQuestion ? <CircleHelp size={16} /> : <CircleAlert size={16} />}
      <div>
        {maps ? 'These files have several maps. Which one should run?' : (error ?? failure?.message)}
        {lockedDatabase && (
          <div className="choices">
            <TextField
              key={failure?.id}
              label="Password"
              isSecret
              autoFocus
              onEnter={(password) => retry({ password })}
            />
          </div>
        )}
        {isRaw && (
          <div className="choices">
            <TextField
              key={failure?.id}
              label="Samples in a row"
              onEnter={(text) => retry({ heights: { rawWidth: typedNumber(text) } })}
            />
          </div>
        )}
        {canJoin && (
          <div className="choices">
            <Chip onClick={() => retry({ join: true })}>Add it to what is open</Chip>
            <Chip onClick={() => retry({})}>Open it alone</Chip>
          </div>
        )}
        {wouldLose && (
          <div className="choices">
            <Chip onClick={() => showSaveDialog(wouldLose)}>Save…</Chip>
            <Chip onClick={() => void service.call('discard', {})}>Go on</Chip>
          </div>
        )}
        {trace && (
          <div className="choices">
            {trace.isBadLine && (
              <Chip onClick={() => retry({ trace: { ...trace.options, skipBad: true } })}>
                Skip bad lines
              </Chip>
            )}
            <Chip onClick={() => showDialog('failedTrace')}>Read it another way…</Chip>
          </div>
        )}
        {inputs && (
          <div className="choices">
            <Chip onClick={() => showDialog('failedInputs')}>Reorder or remove inputs…</Chip>
          </div>
        )}
        {scenarios && (
          <div className="choices">
            {scenarios.map((scenarioName, scenario) => (
              <Chip key={scenarioName} onClick={() => retry({ scenario })}>
                {scenarioName}
              </Chip>
            ))}
            <Chip onClick={() => retry({})}>Its files, without a scenario</Chip>
          </div>
        )}
        {maps && (
          <div className="choices">
            {maps.map(({ map, holds }) => (
              <button key={map} type="button" className="chip" onClick={() => retry({ map })}>
                Map {map} · {holds}
              </button>
            ))}
          </div>
        )}
      </div>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}
