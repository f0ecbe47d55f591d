import { describeProposal } from '../../../core/analysis/propose/sql.ts';
import { formatClock, formatNumber, plural, toUtf8 } from '../../../core/base/text.ts';
import type { Responses } from '../../../host/api/api.ts';
import { Button, Chip, CopyChip } from '../../controls/controls.tsx';
import { LongList } from '../../controls/long-list.tsx';
import { download } from '../../service/files.ts';
import { compare } from '../../state/comparison.ts';
import { visit } from '../../state/selection.ts';

const ROW_HEIGHT = 22;

export function ProposalPanel({
  proposal: { creatures, sql, readTo },
}: {
  proposal: NonNullable<Responses['propose']>;
}) {
  const row = (i: number) => {
    const { name, subject, tick, median } = creatures[i];
    const text = `${name} ${describeProposal(creatures[i])}`;
    return (
      <Button key={subject} className="spread-row" title={text} onClick={() => visit(tick, subject)}>
        <span className="name">{text}</span>
        {median !== undefined && <span title="From its ghost, at the median">{formatNumber(median)} yd</span>}
      </Button>
    );
  };
  return (
    <div className="panel">
      <div className="bar">
        <span className="name">
          Rows for {plural(creatures.length, 'creature')}
          {readTo !== undefined && `, from the first ${formatClock(1000 * readTo)}`}. The ghosts are their
          simulation.
        </span>
        <CopyChip text={sql}>Copy the SQL</CopyChip>
        <Chip onClick={() => download('proposal.sql', toUtf8(sql))}>Save the SQL</Chip>
        <Chip onClick={() => compare(undefined)}>Stop comparing</Chip>
      </div>
      <div className="side-by-side">
        <div className="panel">
          <LongList label="Proposed creatures" count={creatures.length} rowHeight={ROW_HEIGHT} row={row} />
        </div>
        <pre className="scroll proposed-sql">{sql}</pre>
      </div>
    </div>
  );
}
