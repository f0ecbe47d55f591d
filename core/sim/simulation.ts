import { runScripts } from '../ai/scripts/script-system.ts';
import { runTasks } from '../ai/tasks/task-system.ts';
import type { LiveColumn } from '../base/columns.ts';
import type { RecordedEvent } from '../base/events.ts';
import { driftFormations } from '../spawn/formation.ts';
import { updatePopulation } from '../spawn/population.ts';
import { HOT_COLUMNS, RECORDED_COLUMNS } from './columns.ts';
import { emptyState } from './empty-state.ts';
import { intervene } from './interventions.ts';
import { moveEveryone } from './movement/movement.ts';
import { decodeSnapshot, encodeSnapshot } from './snapshot.ts';
import { type Setup, World } from './world.ts';

/** Goes up whenever the same setup would give another run. Recordings name the revision that made them. */
export const SIMULATION_REVISION = 1;

/** A deterministic run. Tick 0 is the world just after its first spawns. */
export class Simulation {
  private constructor(readonly world: World) {}

  /** Ground with a navmesh must have been prepared. */
  static start(setup: Setup): Simulation {
    const world = new World(setup, emptyState(setup));
    updatePopulation(world);
    intervene(world);
    const simulation = new Simulation(world);
    simulation.sealTick();
    return simulation;
  }

  static restore(setup: Setup, snapshot: Uint8Array): Simulation {
    return new Simulation(new World(setup, decodeSnapshot(snapshot)));
  }

  get tick(): number {
    return this.world.tick;
  }

  /** Covers this tick and all before it. */
  get hash(): string {
    return this.world.digest.hex();
  }

  get events(): readonly RecordedEvent[] {
    return this.world.events;
  }

  get recordedColumns(): LiveColumn[] {
    return RECORDED_COLUMNS.map((info) => ({ info, values: this.world.columns[info.name] }));
  }

  step(): void {
    const { world } = this;
    world.beginTick();
    intervene(world);
    runScripts(world);
    updatePopulation(world);
    driftFormations(world);
    runTasks(world);
    moveEveryone(world);
    this.sealTick();
  }

  snapshot(): Uint8Array {
    return encodeSnapshot(this.world);
  }

  private sealTick(): void {
    const { digest, columns } = this.world;
    for (const name of HOT_COLUMNS) digest.words(new Int32Array(columns[name].buffer));
  }
}
