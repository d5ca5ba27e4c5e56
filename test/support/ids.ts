import { shortId } from '../../src/core/short-id.ts';

export { shortId };

/** Whether `id`, from a reply or from the store, names the item that has this id in the store. */
export const isIdOf = (storeId, id) => shortId(storeId) === shortId(id);
