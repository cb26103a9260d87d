// Rows that are too many for localStorage, kept in IndexedDB under a name that starts with the time.

/** @import { Row } from "../core/types.js" */

const STORE = "rows";
/** Another tab may still be open on rows that nothing shared names. */
const GRACE_MS = 30 * 24 * 3600 * 1000;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("svm-playground", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

/**
 * Resolves once the change is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
async function transact(mode, act) {
  database ??= connect();
  const transaction = (await database).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Row[]} rows */
export async function putRows(rows) {
  const name = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  await transact("readwrite", (store) => store.put(JSON.stringify(rows), name));
  return name;
}

/**
 * Null if they are gone.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export const getRows = async (name) =>
  JSON.parse((await transact("readonly", (store) => store.get(name))) ?? "null");

/** @param {string} name */
export const deleteRows = (name) => transact("readwrite", (store) => store.delete(name));

/** @param {(name: string) => boolean} isInUse */
export async function deleteOldRows(isInUse) {
  for (const key of await transact("readonly", (store) => store.getAllKeys())) {
    const name = String(key);
    if (Date.now() - Number.parseInt(name, 10) > GRACE_MS && !isInUse(name)) await deleteRows(name);
  }
}
