/** What the apps that span others, such as the planner, may use of this one. */
export { noteFinder } from './search.ts';
