export type SerialQueue = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Makes a function that runs each piece of work after the one before has finished or failed. */
export function serialQueue(): SerialQueue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const turn = last.then(work);
    last = turn.catch(() => {});
    return turn;
  };
}
