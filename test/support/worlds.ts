// Builds small worlds from SQL, in memory.

import { Pass } from '../../core/analysis/moments.ts';
import { concatBytes } from '../../core/base/bytes.ts';
import { runScript } from '../../core/content/sql/script.ts';
import { Session } from '../../core/content/sql/session.ts';
import { toDisplayCell } from '../../core/content/tables/values.ts';
import { memorySource } from '../../core/recording/chunk-index.ts';
import { Recording } from '../../core/recording/recording.ts';
import { RecordingWriter } from '../../core/recording/writer.ts';
import { planRun } from '../../core/run/plan.ts';
import { record, recordInMemory } from '../../core/run/record.ts';
import { STATES } from '../../core/sim/kernel/state.ts';
import { Simulation } from '../../core/sim/simulation.ts';
import { optionsOf } from '../../core/sim/why-not.ts';
import { readLua } from '../../host/code/webassembly.ts';

export function execute(...scripts) {
  const session = new Session();
  const reports = scripts.map((text, i) => runScript(session, text, `${'abc'[i]}.sql`));
  const rows = (name) => {
    const table = session.database.find(name);
    const record = ({ cells }) =>
      table.columns.map((column, i) => [column.name, toDisplayCell(cells[i], column)]);
    return table.sortedRows().map((row) => Object.fromEntries(record(row)));
  };
  return { database: session.database, notices: session.notices, reports, report: reports.at(-1), rows };
}

export function plan(sql, { groundFiles = [], code = undefined, luaFiles = [], ...settings } = {}) {
  return planRun(
    {
      ...execute(sql),
      title: 'test',
      groundSources: groundFiles.map(({ name, bytes }) => ({ name, read: () => bytes })),
      scenario: undefined,
      code,
      luaFiles,
      readLua,
    },
    settings,
  );
}

/** A run that can be stepped and asked about by guid. */
export class Run {
  events = [];
  setup;
  simulation;

  constructor(sql, settings = {}) {
    this.setup = plan(sql, settings).setup;
    this.simulation = Simulation.start(this.setup);
    this.events.push(...this.simulation.events);
  }

  /** `watch` is called after every tick. Each second goes through a snapshot, so every test also tests those. */
  wait(seconds, watch = () => {}) {
    for (let i = 0; i < Math.round(seconds * 10); i++) {
      if (i % 10 === 0) this.simulation = Simulation.restore(this.setup, this.simulation.snapshot());
      this.simulation.step();
      this.events.push(...this.simulation.events);
      watch();
    }
    return this;
  }

  /** `who` is a guid, an actor's name, or a summon's number such as '1.1'. */
  idOf = (who) =>
    ['creature', 'player', 'summon', 'unit', 'squad', 'team']
      .map((kind) => `${kind}:${who}`)
      .find((id) => this.simulation.world.findEntity(id) !== undefined);
  stateOf = (who) => this.simulation.world.entities[this.simulation.world.entityOf(this.idOf(who))];
  /** The other way round, and null for -1. */
  nameOf = (entity) => this.simulation.world.entities[entity]?.id.split(':')[1] ?? null;
  targetOf = (who) => this.nameOf(this.at(who).target);
  ticksOf = (who, type) => this.eventsOf(who, type).map(({ tick }) => tick);
  /** For each that has entered combat, the tick and the reason. */
  aggroes = () =>
    Object.fromEntries(
      this.events
        .filter(({ type }) => type === 'aggro')
        .reverse()
        .map(({ subject, tick, data }) => [subject.split(':')[1], `${tick} ${data.how}`]),
    );
  whyNot = (who, question) =>
    optionsOf(this.simulation.world, this.idOf(who) ?? who).find((decision) =>
      question.test(decision.question),
    )?.candidates;

  at(guid) {
    const { world } = this.simulation;
    const entity = world.entityOf(this.idOf(guid));
    const values = Object.fromEntries(
      Object.entries(world.columns).map(([name, column]) => [name, column[entity]]),
    );
    return { ...values, guid, state: STATES[values.state] };
  }

  aliveGuids = () => this.alive().map(({ guid }) => guid);
  alive = () =>
    this.simulation.world.entities
      .filter(({ id }) => /^creature:\d/.test(id))
      .map(({ id }) => this.at(Number(id.split(':')[1])))
      .filter(({ alive }) => alive);
  eventsOf = (guid, type) =>
    this.events.filter((event) => event.subject === this.idOf(guid) && event.type === type);
}

export const spawn = (guid, { id = 1, x = 0, y = 0, z = 0, o = 0, radius = 0, movement = 0, map = 0 } = {}) =>
  `INSERT INTO creature (guid, id, map, position_x, position_y, position_z, orientation, spawndist, MovementType)
   VALUES (${[guid, id, map, x, y, z, o, radius, movement]});\n`;

/** Points are [x, y, wait, orientation, z]. */
export const path = (table, id, points) =>
  points
    .map(
      ([x, y, wait = 0, o = 100, z = 0], i) =>
        `INSERT INTO ${table} VALUES (${[id, i + 1, x, y, z, o, wait]}, 0, NULL);\n`,
    )
    .join('');

/** Members are [guid, slot, chance]. */
export const group = (id, members, { maxCount = 0, condition = 0, flags = 0 } = {}) =>
  `INSERT INTO spawn_group (Id, Name, Type, MaxCount, WorldState, Flags) VALUES (${id}, 'Group', 0, ${maxCount}, ${condition}, ${flags});
   INSERT INTO spawn_group_spawn VALUES ${members.map(([guid, slot = -1, chance = 0]) => `(${[id, guid, slot, chance]})`)};\n`;

export const formation = (id, type, spread, movement, options = 0) =>
  `INSERT INTO spawn_group_formation VALUES (${[id, type, spread, options, id, movement]}, NULL);\n`;

const literal = (value) => (typeof value === 'string' ? `'${value}'` : value);
export const insert = (table, ...rows) =>
  rows
    .map((row) => `INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.values(row).map(literal)});\n`)
    .join('');

/** In VMaNGOS's columns: level 10, with 1,000 health and swings of 10. It calls for no help unless told to. */
export const template = (entry, columns = {}) =>
  insert('creature_template', {
    entry,
    patch: 0,
    level_min: 10,
    health_min: 1000,
    dmg_min: 10,
    call_for_help_range: 0,
    ai_name: '',
    ...columns,
  });

/** A passive level 10 player who cannot be hurt, unless `more` says otherwise. */
export const player = (name, position, more = {}) => ({
  name,
  kind: 'player',
  position,
  level: 10,
  stance: 'passive',
  invulnerable: true,
  ...more,
});

export async function recordToBytes(runPlan, hooks = {}) {
  const parts = [];
  await record(runPlan, (bytes) => parts.push(bytes.slice()), hooks);
  return concatBytes(parts);
}

/**
 * Records a run as a faulty engine would have. `fault` is given each tick's columns and events to change, and the
 * simulation never sees what it does.
 */
export async function recordWithFault(runPlan, fault) {
  const [sound, parts] = [await recordInMemory(runPlan), []];
  const writer = await RecordingWriter.begin(
    (bytes) => parts.push(bytes.slice()),
    sound.manifest,
    runPlan.files,
  );
  await writer.extendCatalogue(sound.catalogue);
  const pass = new Pass(sound);
  for (let moments = await pass.next(); moments; moments = await pass.next()) {
    for (const {
      frame: { tick, hash, count, columns: recorded },
      events: own,
    } of moments) {
      const columns = [...recorded.values()].map(({ info, values }) => ({
        info,
        values: Array.from(values, (value) => value * info.quantum),
      }));
      const events = [...own];
      const emit = (subject, type, text = type) =>
        events.push({ id: `${tick}/${subject}/99`, tick, subject, type, text });
      fault({ tick, emit, ...Object.fromEntries(columns.map(({ info, values }) => [info.name, values])) });
      await writer.addTick({ hash, count, columns, events });
    }
    await writer.flush();
  }
  await writer.end();
  return openBytes(concatBytes(parts));
}

export const openBytes = (bytes) => Recording.open(memorySource(bytes, 'run.spoor'));
