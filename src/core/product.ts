import { name, version } from '../../package.json';

export const PRODUCT = { name, version };
