import { TaskQueue } from '../base/collections.ts';
import { InputError, messageOf } from '../base/errors.ts';
import type { Decision } from '../base/events.ts';
import type { SubjectId, Tick } from '../base/ids.ts';
import { formatClock, formatNumber } from '../base/text.ts';
import { SIMULATION_REVISION } from '../content/rows/revision.ts';
import { flatDistance } from '../math/geometry.ts';
import type { Checkpoint } from '../recording/checkpoints.ts';
import type { Frame } from '../recording/frame.ts';
import type { Recording } from '../recording/recording.ts';
import { STATES } from '../sim/kernel/state.ts';
import type { Setup } from '../sim/setup.ts';
import { Simulation } from '../sim/simulation.ts';
import { keepCallOuts, type LuaView, viewLua } from '../sim/systems/skirmish/inspect.ts';
import { optionsOf } from '../sim/why-not.ts';
import { describeRevision, isOutdatedAt, revisionAt } from './revisions.ts';
import { type Runtime, setupOf } from './setup.ts';

/** Awaited between ticks, so that a host can attend to other things. It may throw to give up. */
type OnStep = (fraction: number) => Promise<void> | undefined;

/** How the subject is by today's rules, where that is not as it was recorded. */
function departureOf(world: Simulation['world'], frame: Frame, subject: SubjectId): string {
  const entity = world.findEntity(subject);
  if (entity === undefined || entity >= frame.count) return '';
  const [state, recorded] = [STATES[world.columns.state[entity]], frame.label('state', entity)];
  const away = flatDistance(world.positionOf(entity), frame.position(entity));
  const differences = [
    state !== recorded && `its state is ${state}, not ${recorded}`,
    away >= 0.1 && `it is ${formatNumber(away, 1)} yd from where it was recorded`,
  ].filter(Boolean);
  return differences.length > 0 ? `, by which ${differences.join(', and ')}` : '';
}

/** Brings back the whole state of a recorded tick, by simulating from the checkpoint before it. */
export class TimeMachine {
  private setup: Promise<Setup> | undefined;
  /** Kept, so that the next tick costs one step. */
  private simulation: Simulation | undefined;
  /** Where that simulation began, unless at tick 0. */
  private origin: Checkpoint | undefined;
  private readonly queue = new TaskQueue();

  constructor(
    private readonly recording: Recording,
    private readonly options: Runtime = {},
  ) {}

  /** Reads the content and the ground, which the first question would otherwise wait for. */
  prepare(): Promise<Setup> {
    return (this.setup ??= setupOf(this.recording, this.options));
  }

  /** Everything that the subject could have done at a tick, and what stopped each. */
  whyNot(subject: SubjectId, tick: Tick, onStep?: OnStep): Promise<Decision[]> {
    return this.queue.run(async () => {
      const simulation = await this.goTo(tick, onStep, true);
      const options = this.blamingOrigin(() => optionsOf(simulation.world, subject));
      if (!isOutdatedAt(this.recording, tick)) return options;
      return [this.caveat(simulation, await this.recording.frameAt(tick), subject), ...options];
    });
  }

  /** For answers by other rules than those of the recording. */
  private caveat({ world, hash }: Simulation, frame: Frame, subject: SubjectId): Decision {
    const since = formatClock((this.origin?.tick ?? 0) * world.settings.tickMs);
    const reason = `${describeRevision(revisionAt(this.recording, frame.tick))}. These answers come from going on by today's rules from its checkpoint at ${since}${hash === frame.hash ? ', which give the recorded positions' : departureOf(world, frame, subject)}`;
    const label = 'The rules have changed since';
    return {
      question: 'Are these the recorded reasons?',
      winner: hash === frame.hash ? 'Most likely' : 'Perhaps not',
      candidates: [{ label, verdict: 'unknown', reason }],
    };
  }

  /** The variables and call-outs of a unit's group. */
  lua(subject: SubjectId, tick: Tick, onStep?: OnStep): Promise<LuaView | undefined> {
    return this.look(tick, (world) => viewLua(world, subject), onStep);
  }

  /** `read` must change nothing, and keep nothing of the world. */
  look<Answer>(tick: Tick, read: (world: Simulation['world']) => Answer, onStep?: OnStep): Promise<Answer> {
    return this.queue.run(async () => {
      const { world } = await this.goTo(tick, onStep);
      return this.blamingOrigin(() => read(world));
    });
  }

  /** A checkpoint has no schema, so one that was made by hand shows only when the simulation trips over it. */
  private blamingOrigin<Result>(act: () => Result): Result {
    const { origin, recording, options } = this;
    // Lua's memory can be forged so that it loops where no step is counted.
    const mayHang = !!origin && !!recording.manifest.skirmish;
    try {
      return mayHang && options.withinTime ? options.withinTime(act) : act();
    } catch (error) {
      if (!origin || error instanceof InputError) throw error;
      const reason = `simulating on from it fails: ${messageOf(error)}`;
      origin.discard(reason);
      this.simulation = undefined;
      throw new InputError(`the checkpoint at tick ${origin.tick} is damaged: ${reason}`, {
        file: recording.name,
      });
    }
  }

  /** The latest state at hand that leads up to a tick. A damaged checkpoint gives way to the one before. */
  private async startFor(tick: Tick, setup: Setup): Promise<Simulation> {
    const { recording, simulation: kept } = this;
    this.simulation = undefined;
    // A snapshot lacks events and call-outs, so the last two ticks are always simulated. A later Spoor's may not read.
    const { simulation: made, skirmish } = recording.manifest;
    const fits = (made?.revision ?? Infinity) <= SIMULATION_REVISION;
    // Today's rules must simulate as little as they can of what earlier ones made.
    const lastOutdated = isOutdatedAt(recording, tick)
      ? skirmish
        ? 0
        : tick
      : (made?.inherited?.until ?? -2);
    for (;;) {
      const checkpoint = fits ? recording.checkpoints.latestAt(Math.max(tick - 2, lastOutdated)) : undefined;
      if (kept && kept.tick <= tick && kept.tick >= (checkpoint?.tick ?? 0)) return kept;
      this.origin = checkpoint;
      if (!checkpoint) return Simulation.start(setup);
      const snapshot = await checkpoint.read();
      const restored = snapshot && this.blamingOrigin(() => Simulation.restore(setup, snapshot));
      if (restored?.tick === checkpoint.tick) return restored;
      checkpoint.discard('it holds another tick');
    }
  }

  private async goTo(tick: Tick, onStep?: OnStep, mayDiffer = false): Promise<Simulation> {
    const { recording } = this;
    const [hash, setup] = [await recording.hashAt(tick), await this.prepare()];
    const simulation = await this.startFor(tick, setup);
    keepCallOuts(simulation.world);
    for (const start = simulation.tick; simulation.tick < tick;) {
      this.blamingOrigin(() => simulation.step());
      const pause = onStep?.((simulation.tick - start) / (tick - start));
      if (pause) await pause;
    }
    this.simulation = simulation;
    const isOutdated = isOutdatedAt(recording, tick);
    if (simulation.hash === hash || (isOutdated && mayDiffer)) return simulation;
    const cause = isOutdated ? describeRevision(revisionAt(recording, tick)) : '"spoor verify" says where';
    throw new InputError(`simulating again has departed from the recording by tick ${tick}; ${cause}`, {
      file: recording.name,
    });
  }
}
