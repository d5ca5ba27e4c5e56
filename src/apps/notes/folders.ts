/** Which folders a name means. The script runs this too, so that hidden folders never come back from Notes. */
import { type Allowlist, matchName } from '../../core/names.ts';

export interface Folder {
  id: string;
  account: string;
  /** The names of the enclosing folders, then the folder's own. */
  path: string[];
  parentId?: string;
  isDefault: boolean;
}

export interface VisibleFolder extends Folder {
  /** The folder's path, without the names of hidden folders that the allowlist does not itself spell out. */
  title: string;
  /** The ids of the visible folders that enclose this one, at any depth. */
  within: string[];
}

export interface FolderTree {
  folders: VisibleFolder[];
  /** Entries of the allowlist that allow nothing. */
  unmatched: string[];
}

function spelled<Each extends Folder>(folders: Each[], name: string, spell: (folder: Each) => string): Each[] {
  const named = folders.map((folder) => ({ id: folder.id, title: spell(folder), folder }));
  return matchName(named, name).map(({ folder }) => folder);
}

/** Finds folders by id or path, with or without the account in front, or else by a nested folder's own name. */
export function foldersNamed<Each extends Folder>(
  folders: Each[],
  name: string,
  pathOf = (folder: Each): string => folder.path.join('/'),
): Each[] {
  const byPath = spelled(folders, name, pathOf);
  const byAccount = spelled(folders, name, (folder) => `${folder.account}/${pathOf(folder)}`);
  const whole = folders.filter((folder) => byPath.includes(folder) || byAccount.includes(folder));
  return whole.length > 0 ? whole : spelled(folders, name, ({ path }) => path[path.length - 1] ?? '');
}

/** An entry may allow one path in several accounts, but allows nothing if it matches different paths. */
function allowedByEntry(folders: Folder[], name: string): Folder[] {
  const matches = foldersNamed(folders, name);
  return new Set(matches.map(({ path }) => JSON.stringify(path).normalize())).size === 1 ? matches : [];
}

/** A folder's subfolders stay hidden unless its entry ends in `/*`. Parents must come before their subfolders. */
export function visibleFolders(all: Folder[], allowlist: Allowlist): FolderTree {
  const titles = new Map(allowlist ? [] : all.map(({ id, path }) => [id, path.join('/')]));
  const withSubfolders = new Set<string | undefined>();
  const unmatched = (allowlist ?? []).filter((entry) => {
    const name = entry.replace(/\/\*$/, '');
    const matches = allowedByEntry(all, name);
    for (const { id, path } of matches) {
      const spellsPath = name !== id && name.includes(path.join('/'));
      titles.set(id, path.slice(spellsPath ? 0 : -1).join('/'));
      if (name !== entry) withSubfolders.add(id);
    }
    return matches.length === 0;
  });
  const folders: VisibleFolder[] = [];
  const ancestors = new Map<string | undefined, string[]>();
  for (const folder of all) {
    const { id, parentId } = folder;
    const within = [...(ancestors.get(parentId) ?? []), ...(parentId && titles.has(parentId) ? [parentId] : [])];
    ancestors.set(id, within);
    if (withSubfolders.has(folder.parentId)) withSubfolders.add(folder.id);
    if (!titles.has(folder.id) && !withSubfolders.has(folder.id)) continue;
    const above = titles.get(folder.parentId ?? '');
    const title = above === undefined ? (titles.get(folder.id) ?? '') : [above, ...folder.path.slice(-1)].join('/');
    titles.set(folder.id, title);
    folders.push({ ...folder, title, within });
  }
  return { folders, unmatched };
}
