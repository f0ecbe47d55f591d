// Rows of both EventAI dialects, and a small arena to run them in.
import { insert, player, Run, spawn, template } from './worlds.ts';

const numbered = (prefix, values) =>
  Object.fromEntries(values.map((value, i) => [`${prefix}${i + 1}`, value]));
const head = (id, [event_type, ...parameters], more) => ({
  id,
  creature_id: 1,
  event_type,
  ...numbered('event_param', parameters),
  ...more,
});

/** An event and each action are a type followed by its parameters. */
export const cmangosRow = (id, event, actions = [], more = {}) =>
  insert(
    'creature_ai_scripts',
    Object.assign(
      head(id, event, more),
      ...actions.map(([type, ...parameters], i) => ({
        [`action${i + 1}_type`]: type,
        ...numbered(`action${i + 1}_param`, parameters),
      })),
    ),
  );

/** A command is a number and its `datalong`s, and perhaps an object of other columns. */
export const commands = (table, id, rows) =>
  insert(
    table,
    ...rows.map((row) => {
      const [command, datalong = 0, datalong2 = 0, datalong3 = 0, datalong4 = 0] = row.filter(
        (part) => typeof part === 'number',
      );
      return {
        id,
        command,
        datalong,
        datalong2,
        datalong3,
        datalong4,
        ...row.find((part) => typeof part === 'object'),
      };
    }),
  );

export const vmangosRow = (id, event, script = [[1, 1]], more = {}) =>
  insert('creature_ai_events', head(id, event, { action1_script: id, ...more })) +
  commands('creature_ai_scripts', id, script);

export const PULL = { at: 1, pull: 1, by: 'P' };

/** Creature 1 runs the rows. Creature 2 is a friend 12 yd away, and the players P and Q stand 4 and 20 yd away. */
export const arena = (rows, { actors = [], ...settings } = {}) =>
  new Run(
    template(1, { ai_name: 'EventAI', detection_range: 0, mana_min: 100 }) +
      template(2, { ai_name: 'EventAI', detection_range: 0 }) +
      spawn(1) +
      spawn(2, { id: 2, y: 12 }) +
      rows,
    { actors: [player('P', [4, 0]), player('Q', [20, 0], { invulnerable: false }), ...actors], ...settings },
  );
