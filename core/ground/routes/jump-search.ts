// Optimal eight-way search without cutting corners, by jump points: of all equally short routes it looks
// only at those that turn as late as they can, so it stops at few cells. Straight jumps are worked out
// beforehand, which makes each of them one look-up.
import { MinHeap } from './min-heap.ts';

const DIAGONAL_EXTRA = Math.sqrt(2) - 1;
const NONE = -1;

export interface CellRoute {
  /** The cells where it turns, with both ends. Empty when there is no route. */
  corners: number[];
  /** The cells that the search stopped at, in order. */
  searched: number[];
}

/** Inside, the grid has a closed border, so that no step needs a bounds check. Such a cell is a "place". */
export class JumpSearch {
  private readonly width: number;
  private readonly open: Uint8Array;
  /** By direction. Above 0, the steps to the next jump point; otherwise minus the steps that are free. */
  private readonly east: Int32Array;
  private readonly west: Int32Array;
  private readonly north: Int32Array;
  private readonly south: Int32Array;
  private readonly costs: Float64Array;
  private readonly parents: Int32Array;
  /** The search that last reached each place, negated once that search has expanded it. Saves clearing. */
  private readonly visits: Int32Array;
  private readonly frontier = new MinHeap();
  private searchNumber = 0;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;

  constructor(
    openCells: Uint8Array,
    private readonly countX: number,
  ) {
    const width = (this.width = countX + 2);
    const rows = openCells.length / countX;
    const size = width * (rows + 2);
    this.open = new Uint8Array(size);
    for (let row = 0; row < rows; row++) {
      this.open.set(openCells.subarray(row * countX, (row + 1) * countX), (row + 1) * width + 1);
    }
    [this.east, this.west] = [this.jumpsAlong(1, width), this.jumpsAlong(-1, width)];
    [this.north, this.south] = [this.jumpsAlong(width, 1), this.jumpsAlong(-width, 1)];
    this.costs = new Float64Array(size);
    this.parents = new Int32Array(size);
    this.visits = new Int32Array(size);
  }

  /** Both cells must be open. */
  find(fromCell: number, toCell: number): CellRoute {
    const { frontier, visits, parents, width } = this;
    const search = ++this.searchNumber;
    const start = this.placeOf(fromCell);
    const goal = (this.goal = this.placeOf(toCell));
    [this.goalX, this.goalY] = [goal % width, Math.floor(goal / width)];
    [this.costs[start], parents[start], visits[start]] = [0, start, search];
    frontier.size = 0;
    frontier.push(start, 0);

    const searched: number[] = [];
    while (frontier.size > 0 && visits[goal] !== -search) {
      const place = frontier.pop();
      if (visits[place] === -search) continue;
      visits[place] = -search;
      searched.push(this.cellOf(place));
      if (place !== goal) this.expand(place);
    }
    if (visits[goal] !== -search) return { corners: [], searched };
    const corners = [goal];
    for (let place = goal; place !== start; place = parents[place]) corners.push(parents[place]);
    return { corners: corners.reverse().map((place) => this.cellOf(place)), searched };
  }

  private placeOf(cell: number): number {
    return cell + 2 * Math.floor(cell / this.countX) + this.width + 1;
  }

  private cellOf(place: number): number {
    return place - 2 * Math.floor(place / this.width) - this.countX - 1;
  }

  /** Whether arriving by `step` has just passed the end of an obstacle on that `side`. */
  private opensUp(place: number, step: number, side: number): boolean {
    return this.open[place + side] === 1 && this.open[place + side - step] === 0;
  }

  private jumpsAlong(step: number, side: number): Int32Array {
    const { open } = this;
    const jumps = new Int32Array(open.length);
    for (let i = 0; i < open.length; i++) {
      const place = step > 0 ? open.length - 1 - i : i;
      const next = place + step;
      if (!open[place] || !open[next]) continue;
      if (this.opensUp(next, step, side) || this.opensUp(next, step, -side)) jumps[place] = 1;
      else jumps[place] = jumps[next] > 0 ? jumps[next] + 1 : jumps[next] - 1;
    }
    return jumps;
  }

  private expand(place: number): void {
    const { width } = this;
    const parent = this.parents[place];
    const x = place % width;
    const y = (place - x) / width;
    const dx = Math.sign(x - (parent % width));
    const dy = Math.sign(y - Math.floor(parent / width));
    if (parent === place) {
      for (const towardsX of [-1, 0, 1]) {
        for (const towardsY of [-1, 0, 1])
          if (towardsX || towardsY) this.follow(place, x, y, towardsX, towardsY);
      }
      return;
    }
    this.follow(place, x, y, dx, dy);
    if (dx !== 0 && dy !== 0) {
      this.follow(place, x, y, dx, 0);
      this.follow(place, x, y, 0, dy);
      return;
    }
    for (let sign = -1; sign <= 1; sign += 2) {
      const sideX = dx === 0 ? sign : 0;
      const sideY = dy === 0 ? sign : 0;
      if (!this.opensUp(place, dx + dy * width, sideX + sideY * width)) continue;
      this.follow(place, x, y, sideX, sideY);
      this.follow(place, x, y, dx + sideX, dy + sideY);
    }
  }

  /** Jumps from a place, and offers where it lands to the frontier. */
  private follow(place: number, x: number, y: number, dx: number, dy: number): void {
    const isDiagonal = dx !== 0 && dy !== 0;
    const steps = isDiagonal
      ? this.diagonalJump(place, x, y, dx, dy)
      : this.straightJump(place, x, y, dx, dy);
    if (steps === NONE) return;
    const { visits, costs, searchNumber } = this;
    const landing = place + steps * (dx + dy * this.width);
    const cost = costs[place] + (isDiagonal ? steps + steps * DIAGONAL_EXTRA : steps);
    if (visits[landing] === -searchNumber || (visits[landing] === searchNumber && costs[landing] <= cost))
      return;
    visits[landing] = searchNumber;
    costs[landing] = cost;
    this.parents[landing] = place;
    const acrossX = Math.abs(x + steps * dx - this.goalX);
    const acrossY = Math.abs(y + steps * dy - this.goalY);
    this.frontier.push(
      landing,
      cost + Math.max(acrossX, acrossY) + DIAGONAL_EXTRA * Math.min(acrossX, acrossY),
    );
  }

  private straightJump(place: number, x: number, y: number, dx: number, dy: number): number {
    const alongX = dx > 0 ? this.east : this.west;
    const alongY = dy > 0 ? this.north : this.south;
    const jump = dx === 0 ? alongY[place] : alongX[place];
    const inLine = dx === 0 ? x === this.goalX : y === this.goalY;
    const toGoal = inLine ? (this.goalX - x) * dx + (this.goalY - y) * dy : 0;
    if (toGoal > 0 && toGoal <= Math.abs(jump)) return toGoal;
    return jump > 0 ? jump : NONE;
  }

  private diagonalJump(from: number, x: number, y: number, dx: number, dy: number): number {
    const { open } = this;
    const up = dy * this.width;
    for (
      let steps = 1, place = from;
      open[place + dx] && open[place + up] && open[place + dx + up];
      steps++
    ) {
      place += dx + up;
      const hereX = x + steps * dx;
      const hereY = y + steps * dy;
      if (place === this.goal || this.straightJump(place, hereX, hereY, dx, 0) !== NONE) return steps;
      if (this.straightJump(place, hereX, hereY, 0, dy) !== NONE) return steps;
    }
    return NONE;
  }
}
