import { layoutsOf, MIGRATIONS, MODELLED_TABLES } from './layouts.ts';
import { Table } from './table.ts';

/** The modelled tables, and any scratch tables that scripts make on the way. Names are lower case. */
export class Database {
  private readonly tables = new Map<string, Table>();

  constructor() {
    for (const name of MODELLED_TABLES) this.find(name);
  }

  /** The modelled tables and `migrations` always exist, since content files assume the server's schema. */
  find(name: string): Table | undefined {
    const layout = name === 'migrations' ? MIGRATIONS : layoutsOf(name).at(0);
    if (layout && !this.tables.has(name)) this.tables.set(name, new Table(name, layout));
    return this.tables.get(name);
  }

  add(table: Table): void {
    this.tables.set(table.name, table);
  }

  drop(name: string): void {
    this.tables.delete(name);
    this.find(name);
  }

  /** In name order. */
  modelledTables(): Table[] {
    return [...this.tables.keys()]
      .filter((name) => layoutsOf(name).length > 0)
      .sort()
      .flatMap((name) => this.tables.get(name) ?? []);
  }
}
