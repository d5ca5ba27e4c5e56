/** What the apps that span others, such as the planner, may use of this one. */
export { shortcutFinder } from './read.ts';
