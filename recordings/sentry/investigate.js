// Goes to where it last saw its target, and waits there a while.
/** @import { Me } from '../../docs/user-code.d.ts' */

/** @param {Me} me */
const seen = ({ target, options }) => (target?.visible && target.distance < options.range ? target : null);

/** @param {Me} me */
export function getPriority(me) {
  return seen(me) || me.active ? 3 : -1;
}

/** @param {Me} me */
export function start(me) {
  me.say('Who goes there?');
}

/** @param {Me} me */
export function update(me) {
  const target = seen(me);
  if (target) me.walkTo(target.x, target.y, 3.5);
  if (target || me.moving) me.memory.givesUpAt = me.time + me.options.patience;
  else if (me.time >= me.memory.givesUpAt) me.finish();
}

/** @param {Me} me */
export function stop(me) {
  me.halt();
}
