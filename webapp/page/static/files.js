// The files of taps that are waiting, kept so that they outlast a reload.

const inMemory = new Map();
let database;

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function withStore(work) {
  try {
    if (!database) {
      const opening = indexedDB.open("cribsnap");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      database = settled(opening);
    }
    return await settled(work((await database).transaction("files", "readwrite").objectStore("files")));
  } catch {
    return undefined; // the browser keeps none, so a file lasts as long as the page
  }
}

export function keepFile(name, file) {
  inMemory.set(name, file);
  withStore((store) => store.put(file, name));
}

export const fileNamed = async (name) => inMemory.get(name) ?? withStore((store) => store.get(name));

export function forgetFile(name) {
  inMemory.delete(name);
  withStore((store) => store.delete(name));
}
