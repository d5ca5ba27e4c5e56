/** What `osascript -l JavaScript` gives a script. Each script declares the terms of its own app with these types. */

/** Calling a property sends one event and gives its value. To set one, use `set` from script.js. */
type JxaProperties<Values> = { readonly [Name in keyof Values]: () => Values[Name] };

/** The elements of an object. A property called on them is one event that gives a column. */
type JxaElements<Element, Values> = { readonly [Name in keyof Values]: () => Values[Name][] } & {
  /** One specifier for each element. */
  (): Element[];
  readonly length: number;
  /** The three lookups never fail: only reading a property shows whether the element exists. */
  at(index: number): Element;
  byId(id: string | number): Element;
  byName(name: string): Element;
  whose(test: object): JxaElements<Element, Values>;
  push(element: Element): number;
};

declare function Application<Terms>(bundleId: string): Terms & { running(): boolean };
declare namespace Application {
  /** `osascript` itself. It understands `displayDialog` only once the standard additions are included. */
  function currentApplication(): {
    includeStandardAdditions: boolean;
    displayDialog(text: string, options: object): { buttonReturned: string; gaveUp?: boolean };
  };
}
declare function Path(path: string): object;
declare function delay(seconds: number): void;

declare const ObjC: { import(library: string): void; unwrap(text: object): string };
declare const $: {
  NSFileHandle: { fileHandleWithStandardInput: { readDataToEndOfFile: object } };
  NSString: { alloc: { initWithDataEncoding(data: object, encoding: number): object } };
  NSUTF8StringEncoding: number;
  alarm(seconds: number): number;
};
