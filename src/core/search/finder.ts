/** What an app offers to a search across apps. */
import type { ResultRecord } from '../results/envelope.ts';
import type { Counter } from './explain.ts';
import type { Search } from './query.ts';

export interface Matches {
  records: ResultRecord[];
  total: number;
}

/** A finder reads its app once, and then answers any number of queries. */
export interface Finder {
  count: Counter;
  /** The best few matches. */
  first(search: Search, limit: number): Promise<Matches>;
}
