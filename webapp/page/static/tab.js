// One of the page's tabs. It sends its taps one at a time and in order, whether or not it is in view.
//
// The host keeps nothing, so a tap can safely be sent again. It takes effect only here, when its
// reply is stored and the tap leaves the queue.

import { NO_ANSWER } from "./database.js";
import { Failure, Unreachable } from "./errors.js";
import { fileNamed } from "./files.js";
import { ask } from "./host.js";
import { Queue } from "./queue.js";
import { localStore, sessionStore } from "./storage.js";
import { readStored, storeReply } from "./stored.js";

const RETRY_MS = 2500;
const UNSAVED = "This browser would not store the game. Older matches are safe. Save this one to a file, from the menu, before you leave.";
const NO_ROOM = "This browser has no room for that file, so nothing was changed. Free some space, and open it again.";
const FILE_GONE = "The browser did not keep that file. Choose it again.";

function unusedTaps(count) {
  if (count < 1) return "";
  return `${count} later ${count > 1 ? "taps were" : "tap was"} not used. Check the screen, and tap again.`;
}

export const isPhoto = (tap) => ["photo", "sample"].includes(tap?.fields.do);

export class Tab {
  html = null; // the last screen, which stays up while the host cannot be reached
  unreachable = null; // why the last request failed, if it is worth sending again
  unused = []; // the labels of taps that were dropped, until the player has seen them
  progress = 0; // of a photo's upload, from 0 to 1
  #wanted = null; // another address, to draw once the taps are done
  #stale = false; // the screen must be drawn again, if no tap does it
  #request = null;
  #retry = null;

  // `uses` names the stored texts that this tab needs. If it changes them, its waiting taps are
  // kept in local storage too, so that closing the browser loses none.
  constructor(link, { uses = [], changesThem = false }, listener) {
    this.name = link.dataset.tab;
    this.home = link.href;
    this.address = sessionStore.get(`address.${this.name}`) ?? link.href;
    this.uses = uses;
    this.changesThem = changesThem;
    this.queue = new Queue(this.name, changesThem ? localStore : sessionStore);
    this.listener = listener;
  }

  get busy() {
    return this.#request !== null;
  }

  // A tap is meant for the screen in view, so it overrules an address that could not be drawn.
  tap(tap, blob) {
    this.#wanted = null;
    this.queue.add(tap, blob);
    this.resume();
  }

  open(address) {
    this.#wanted = address ?? this.#wanted;
    this.#stale = true;
    this.resume();
  }

  // Drops the waiting taps, so that no reply to them is ever used.
  stop() {
    this.unused = [];
    this.queue.clear();
    this.#request?.abort();
    this.open();
  }

  async resume() {
    clearTimeout(this.#retry);
    if (this.busy) return this.listener.changed(this);
    try {
      while (this.queue.taps.length || this.#wanted || this.#stale) await this.#send(this.queue.taps[0]);
      this.unreachable = null;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      this.unreachable = error.message;
      this.#retry = setTimeout(() => this.resume(), RETRY_MS);
    } finally {
      this.#request = null;
      this.listener.changed(this);
    }
  }

  async #ask(address, tap, stored, options) {
    const fields = { ...tap?.fields, stored, clock_ms: Date.now(), utc_offset_minutes: -new Date().getTimezoneOffset() };
    try {
      const file = tap?.file && { field: tap.file, blob: await fileNamed(tap.key) };
      if (file && !file.blob) throw new Error(FILE_GONE);
      return await ask(address, fields, file, options);
    } catch (error) {
      if (!isPhoto(tap) || error instanceof Unreachable || options.signal.aborted) throw error;
      if (error instanceof Failure) this.listener.troubled(error.message, true);
      // The screen must hear of a photo that failed, or it would go on showing the last total.
      return ask(address, { ...fields, photo_error: error.message }, undefined, options);
    }
  }

  // The host may answer that it needs more of the stored texts, and is then asked again with those.
  async #askWithStored(address, tap, options, names = this.uses) {
    const snapshot = await readStored(names);
    const reply = await this.#ask(address, tap, JSON.stringify(snapshot.texts), options);
    if (!reply.needs.length) return { reply, snapshot };
    return this.#askWithStored(address, tap, options, [...names, ...reply.needs]);
  }

  // The taps after a damaged one assumed that it had worked, so they are named and dropped with it.
  #dropDamaged() {
    this.unused.push(...this.queue.taps.map(({ label }) => label).filter(Boolean));
    this.queue.clear();
    this.#stale = true;
  }

  async #send(tap) {
    if (tap?.damagedText !== undefined) return this.#dropDamaged();
    const { signal } = (this.#request = new AbortController());
    const address = tap ? this.address : (this.#wanted ?? this.address);
    const onProgress = (share) => {
      this.progress = share;
      this.listener.changed(this);
    };
    onProgress(0);
    let reply, snapshot;
    try {
      ({ reply, snapshot } = await this.#askWithStored(address, tap, { signal, onProgress }));
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Unreachable) throw error;
      return this.#refused(tap, address, error);
    }
    this.unreachable = null;
    // Another browser tab may have answered this tap, or saved another, while the reply was on its way.
    if (tap && !this.queue.has(tap)) return void (this.#stale = true);
    const options = { tap: this.changesThem ? tap?.key : undefined, dropsIfFull: Boolean(tap?.file) };
    const result = await storeReply(snapshot, reply.store, options);
    if (result === "no room") return this.#refused(tap, address, new Error(NO_ROOM));
    if (result === "used already") {
      this.queue.remove(tap);
      this.#stale = true;
      return;
    }
    const isStillWanted = Boolean(tap) || address === (this.#wanted ?? this.address);
    if (result !== "overtaken" && isStillWanted) this.#accept(tap, reply);
    if (result === "unsaved") this.listener.troubled(UNSAVED);
    else if (this.changesThem && !tap && snapshot.database?.isRecalled) this.listener.troubled(NO_ANSWER);
  }

  #refused(tap, address, error) {
    const later = tap ? this.queue.clear() - 1 : 0;
    this.#stale = false;
    this.#wanted = tap || address === this.home ? null : this.home;
    this.listener.troubled(`${error.message} ${unusedTaps(later)}`, error instanceof Failure);
  }

  #accept(tap, reply) {
    if (tap) this.queue.remove(tap);
    else this.#wanted = null;
    this.#stale = false;
    this.html = reply.html;
    this.address = new URL(reply.url, this.home).href;
    sessionStore.set(`address.${this.name}`, this.address);
    // Taps made after a refused one assumed that it had worked.
    const unused = [...(reply.was_stale ? [tap] : []), ...(reply.refused ? this.queue.taps : [])];
    if (reply.refused) this.queue.clear();
    this.unused.push(...unused.map(({ label }) => label).filter(Boolean));
    this.listener.answered(this, tap, reply);
  }
}
