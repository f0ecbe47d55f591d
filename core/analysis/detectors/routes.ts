import { asClause } from '../explain.ts';
import type { Detector, Watch } from './watch.ts';

/** Our own event, and what a trace might call the same. */
const ROUTE_FAULT = /^(route|path|nav)[-_ ]?(fault|fail|partial|invalid)|^no[-_ ]?(path|route)|^unreachable/i;

export function routeFailures(watch: Watch): Detector {
  return {
    columns: [],
    look({ frame, events }) {
      for (const event of events) {
        if (!ROUTE_FAULT.test(event.type)) continue;
        const { subject, source, data } = event;
        const shortfall = data?.status === 'partial' ? Number(data.shortfall) : undefined;
        if (shortfall !== undefined && shortfall <= watch.limit('routeShortfall')) continue;
        watch.report(frame, {
          rule: 'route-failed',
          subjects: [subject],
          // On a navmesh, a point just off it is walked to in a straight line, as the server does.
          ...(data?.status === 'failed' ? { severity: 'note' } : { key: source }),
          source,
          ...(shortfall !== undefined && { measured: shortfall, limit: 'routeShortfall' }),
          says: watch.isSimulated ? asClause(event) : `reports "${event.text}"`,
        });
      }
    },
  };
}
