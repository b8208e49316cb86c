// @ts-check
// Makes the browser's database fail as Safari's can. A test names the fault in `sessionStorage.fault`,
// so it lasts through a reload, and holds in one browser tab only.
//
//   abort    each transaction that writes is aborted
//   full     there is no room for the last entry of a write, so the others must be rolled back
//   hang     a transaction does nothing, and never ends
//   silent   a write is stored, but the page never hears of it
//   closed   each connection is closed when it is first used, but another can be opened
//   dead     no connection works, and none can be opened
{
  const { transaction } = IDBDatabase.prototype;
  const { put } = IDBObjectStore.prototype;
  const { open } = IDBFactory.prototype;
  const dead = () => new DOMException("Connection to Indexed Database server lost", "UnknownError");
  /** @type {any} Each of its methods gives a request that is never answered. */
  const hungStore = new Proxy({}, { get: () => () => ({}) });

  IDBFactory.prototype.open = function (...parameters) {
    if (sessionStorage.fault === "dead") throw dead();
    return open.apply(this, parameters);
  };

  IDBDatabase.prototype.transaction = function (names, mode, options) {
    const { fault } = sessionStorage;
    if (fault === "dead") throw dead();
    if (fault === "hang") return /** @type {any} */ ({ objectStore: () => hungStore, abort() {} });
    if (fault === "closed") {
      sessionStorage.fault = "";
      this.close();
    }
    const begun = transaction.call(this, names, mode, options);
    if (fault === "silent" && mode === "readwrite") begun.addEventListener("complete", (event) => event.stopImmediatePropagation());
    return begun;
  };

  IDBObjectStore.prototype.put = function (value, name) {
    const isLast = name === "writes";
    if (isLast && sessionStorage.fault === "full") throw new DOMException("Full", "QuotaExceededError");
    const request = put.call(this, value, name);
    if (isLast && sessionStorage.fault === "abort") request.onsuccess = () => this.transaction.abort();
    return request;
  };
}
