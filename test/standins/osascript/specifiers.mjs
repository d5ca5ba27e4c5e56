// JXA's lazy specifiers, over any app's dictionary. An app is a module in ./apps whose default export takes its
// state (JSON that a test can seed and read, saved after each change) and returns:
//
//   root         the application's own object. Objects are anything but arrays
//   classes      { application: Class, note: Class, outgoingMessage: Class, … }; a script makes one with `app.Note({…})`
//   commands     { name(target, parameters) }, given objects for specifiers; may return `reference(className, object)`
//   afterChange  called after each event that is not a read, for an app that keeps its data elsewhere
//
// A Class is { properties: { name: Property }, elements: { plural: Elements } }.
// A Property is { get(object), set?(object, value), of?: className }. Without `set` it is read-only.
// Elements are { of: className, list(owner), add?(owner, properties) -> object, byId?(owner, id) -> object }.
// Events are logged as `get note.body`, `set note.body`, `get note`, `count note`, `make note` and `command delete`.

const INSIDE = Symbol('specifier');

/** As on a Mac, the number is not in the message. */
export function appleError(errorNumber) {
  return Object.assign(new Error('An error occurred.'), { errorNumber });
}

export function reference(of, object) {
  return { [INSIDE]: { of, resolve: () => object } };
}

function raise(number) {
  throw appleError(number);
}

/** A specifier that passes through elements stands for a list of objects, or a list of lists. */
function each(tree, visit) {
  return Array.isArray(tree) ? tree.map((branch) => each(branch, visit)) : visit(tree);
}

const comparable = (value) => (typeof value === 'string' ? value.toLowerCase() : value?.valueOf());
const OPERATORS = {
  _equals: (a, b) => a === b,
  _contains: (a, b) => a?.includes(b),
  _beginsWith: (a, b) => a?.startsWith(b),
  _greaterThan: (a, b) => a > b,
  _lessThan: (a, b) => a < b,
};

export function application({ root, classes, commands = {}, send }, realm) {
  const propertyOf = (of, name) => classes[of].properties?.[name];
  const read = (of, name, object) => (propertyOf(of, name) ?? raise(-1728)).get(object);

  function toScript(value) {
    if (value?.[INSIDE]) return specifier(value[INSIDE]);
    if (Array.isArray(value)) return realm.Array.from(value, toScript);
    return value instanceof Date ? new realm.Date(value) : (value ?? null);
  }

  function toApp(value) {
    if (value === null || value === undefined) return raise(-1700);
    if (value[INSIDE]) return value[INSIDE].resolve();
    if (value instanceof realm.Date) return new Date(value);
    if (Array.isArray(value)) return Array.from(value, toApp);
    if (!(value instanceof realm.Object)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, toApp(inner)]));
  }

  function passes(of, object, test) {
    return Object.entries(test).every(([name, wanted]) => {
      if (name === '_and') return wanted.every((inner) => passes(of, object, inner));
      if (name === '_or') return wanted.some((inner) => passes(of, object, inner));
      const isPlain = typeof wanted !== 'object' || wanted instanceof realm.Date;
      const [[operator, operand]] = isPlain ? [['_equals', wanted]] : Object.entries(wanted);
      return (OPERATORS[operator] ?? raise(-1726))(comparable(read(of, name, object)), comparable(operand));
    });
  }

  function command(name, target, parameters) {
    const given = (value) => (value === undefined ? undefined : toApp(value));
    return toScript(send(`command ${name}`, () => commands[name](given(target), given(parameters) ?? {})));
  }

  function push({ of, owner, elements }, element) {
    const made = element?.[INSIDE];
    send(`make ${of}`, () => {
      if (!made?.properties || made.of !== of) raise(-1700);
      if (!elements.add || Object.keys(made.properties).some((name) => !propertyOf(of, name))) raise(-10000);
      const object = elements.add(owner(), toApp(made.properties));
      made.resolve = () => object ?? raise(-1728);
    });
    return 1;
  }

  function ofElements(inside, name) {
    const { of, resolve, owner, elements } = inside;
    const one = (find, number) => specifier({ of, resolve: () => find() ?? raise(number) });
    const having = (key, value) => resolve().find((object) => comparable(read(of, key, object)) === comparable(value));
    const at = (index) => one(() => resolve().at(index), -1719);
    if (/^\d+$/.test(name)) return at(Number(name));
    if (name === 'length') return send(`count ${of}`, () => resolve().length);
    return {
      at,
      byId: (id) => one(() => (elements.byId ? elements.byId(owner(), id) : having('id', id)), -1728),
      byName: (wanted) => one(() => having('name', wanted), -1728),
      whose: (test) => specifier({ ...inside, resolve: () => resolve().filter((object) => passes(of, object, test)) }),
      push: (element) => push(inside, element),
    }[name];
  }

  function ofApplication(name) {
    const className = name.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
    if (name === 'running') return () => true;
    if (commands[name]) return (target, parameters) => command(name, target, parameters);
    if (className === name || !classes[className]) return undefined;
    // It does not exist until it is pushed.
    return (properties = new realm.Object()) => specifier({ of: className, properties, resolve: () => raise(-1728) });
  }

  function member(inside, name, self) {
    const { of } = inside;
    const special = inside.elements ? ofElements(inside, name) : of === 'application' ? ofApplication(name) : undefined;
    if (special !== undefined) return special;
    const elements = classes[of].elements?.[name];
    const owner = () => inside.resolve();
    if (elements) return specifier({ of: elements.of, elements, owner, resolve: () => each(owner(), elements.list) });
    const property = propertyOf(of, name);
    if (!property) return commands[name] ? (parameters) => command(name, self, parameters) : () => raise(-1700);
    const resolve = () => each(owner(), property.get);
    const event = `get ${of}.${name}`;
    if (property.of) return specifier({ of: property.of, event, resolve });
    // Uncalled, a property can be the place that a command acts on.
    const place = { resolve: () => ({ owner: owner(), property: name }) };
    return Object.assign(() => toScript(send(event, resolve)), { [INSIDE]: place });
  }

  function specifier(inside) {
    const { of, event = `get ${of}` } = inside;
    return new Proxy(() => {}, {
      apply: () => toScript(send(event, () => each(inside.resolve(), (object) => object && reference(of, object)))),
      get(_target, name, self) {
        if (name === INSIDE) return inside;
        return typeof name === 'symbol' ? undefined : member(inside, name, self);
      },
      set(_target, name, value) {
        const write = (object) => (propertyOf(of, name)?.set ?? raise(-10006))(object, toApp(value));
        send(`set ${of}.${name}`, () => each(inside.resolve(), write));
        return true;
      },
    });
  }

  return specifier({ of: 'application', resolve: () => root });
}
