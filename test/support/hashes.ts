// Runs on every engine, so it uses nothing but core/.
import { runScript } from '../../core/content/sql/script.ts';
import { Session } from '../../core/content/sql/session.ts';
import { Hasher } from '../../core/math/hash.ts';
import { planRun } from '../../core/run/plan.ts';
import { parseScenario } from '../../core/scenario/scenario.ts';
import { Simulation } from '../../core/sim/simulation.ts';

const bytesOf = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));

/** The hash of each tick, for long enough to see a fight, and then of the whole state. */
export async function hashesOf({ ticks, scenario, scripts, ground, luaFiles, lua }) {
  const session = new Session();
  const { setup } = planRun({
    title: '',
    luaFiles,
    readLua: () => bytesOf(lua),
    reports: scripts.map((text) => runScript(session, text, 'content.sql')),
    database: session.database,
    notices: session.notices,
    groundSources: ground.map(({ name, base64 }) => ({
      name,
      read: () => bytesOf(base64),
    })),
    scenario: scenario && parseScenario(scenario, 'scenario.yaml'),
  });
  await setup.ground?.prepare();
  const simulation = Simulation.start(setup);
  const hashes = Array.from({ length: ticks }, () => (simulation.step(), simulation.hash));
  return [...hashes, new Hasher().words(simulation.snapshot()).hex()];
}
