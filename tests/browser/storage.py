"""These functions break the browser's storage, copy it, and put such a copy back.

Copying goes round the page's own scripts, so it takes a page from `Phone.open_plain_page`.
"""

from pathlib import Path

FAULTS_SCRIPT = Path(__file__).with_name("database_faults.js").read_text("utf-8")
_WITH_STORE = """async (argument) => {
    const opening = indexedDB.open("cribsnap-matches");
    opening.onupgradeneeded = () => opening.result.createObjectStore("texts");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("texts", "readwrite");
    const finish = (WORK)(transaction.objectStore("texts"), argument);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    opening.result.close();
    return finish?.();
}"""
_READ = """(store) => {
    const [names, values] = [store.getAllKeys(), store.getAll()];
    return () => Object.fromEntries(names.result.map((name, n) => [name, values.result[n]]));
}"""
# JSON has no `undefined`, which a release stored among the taps, so it is null in a copy.
_WRITE = """(store, entries) => {
    if (entries.writes) entries.writes.taps = entries.writes.taps.map((tap) => tap ?? undefined);
    for (const [name, value] of Object.entries(entries)) store.put(value, name);
}"""


def set_fault(phone, fault):
    """Name a fault of `FAULTS_SCRIPT` for a browser tab that runs it, or none with ""."""
    phone.page.evaluate("(fault) => void (sessionStorage.fault = fault)", fault)
    return phone


def read_database(page):
    return page.evaluate(_WITH_STORE.replace("WORK", _READ))


def copy_storage(page):
    return {"local": page.evaluate("({ ...localStorage })"), "database": read_database(page)}


def restore_storage(page, copy):
    page.evaluate("(texts) => void Object.assign(localStorage, texts)", copy["local"])
    if copy["database"]:
        page.evaluate(_WITH_STORE.replace("WORK", _WRITE), copy["database"])
