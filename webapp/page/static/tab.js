// @ts-check
// One of the page's tabs. It sends its taps one at a time and in order, whether or not it is in view.
//
// The host keeps nothing, so a tap can safely be sent again. It takes effect only here, when its
// reply is saved. store.js says when it then leaves the queue.

import { Failure, Unreachable } from "./errors.js";
import { fileNamed } from "./files.js";
import { ask } from "./host.js";
import { sessionStore } from "./storage.js";
import { storeOf } from "./store.js";
import { untilAborted } from "./waiting.js";

/**
 * @typedef {import("./queue.js").Tap} Tap
 * @typedef {{ signal: AbortSignal, onProgress: (share: number) => void }} Options
 *
 * @typedef {object} Reply As `Reply` in webapp/page/request.py.
 * @property {string} html
 * @property {string} url
 * @property {[string, string][]} store
 * @property {string} refused
 * @property {boolean} was_stale
 * @property {string[]} needs
 *
 * @typedef {object} Listener
 * @property {(tab: Tab, tap: Tap | undefined, reply: Reply) => void} answered
 * @property {(tab: Tab) => void} changed
 * @property {(message: string, isFailure?: boolean) => void} troubled
 */

const RETRY_MS = 2500;
const NO_ROOM = "This browser has no room for that file, so nothing was changed. Free some space, and open it again.";
const FILE_GONE = "The browser did not keep that file. Choose it again.";
const AT_RISK = "This browser is not storing your play.";
const NO_ANSWER = "Stored matches cannot be reached just now.";

/** @param {number} count */
function unusedTaps(count) {
  if (count < 1) return "";
  return `${count} later ${count > 1 ? "taps were" : "tap was"} not used. Check the screen, and tap again.`;
}

/** @param {import("./queue.js").NewTap} [tap] */
export const isPhoto = (tap) => tap?.fields.do === "photo" || tap?.fields.do === "sample";

/** @param {Tap[]} taps */
const labelsOf = (taps) => taps.flatMap(({ label }) => label || []);

// A tap brings its own time, so that it has the same result however late or often it is answered.
const clock = () => ({ clock_ms: Date.now(), utc_offset_minutes: -new Date().getTimezoneOffset() });

export class Tab {
  /** @type {string | null} The last screen, which stays up while the host cannot be reached. */
  html = null;
  /** @type {string | null} Why the last request failed, if it is worth sending again. */
  unreachable = null;
  /** @type {string[]} The labels of taps that were dropped, until the player has seen them. */
  unused = [];
  progress = 0; // of a photo's upload, from 0 to 1
  #lacksTexts = false; // The screen was drawn without some stored text.
  /** @type {string | null} Another address, to draw once the taps are done. */
  #wanted = null;
  #stale = false; // the screen must be drawn again, if no tap does it
  /** @type {AbortController | null} */
  #request = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {HTMLAnchorElement} link
   * @param {string[]} uses The stored texts that this tab sends with every tap.
   * @param {Listener} listener
   */
  constructor(link, uses, listener) {
    this.name = link.dataset.tab ?? "";
    this.home = link.href;
    this.address = sessionStore.get(`address.${this.name}`) ?? link.href;
    this.uses = uses;
    this.store = storeOf(this.name);
    this.queue = this.store.queue;
    this.listener = listener;
    this.store.onRetried = (isAsShown) => (isAsShown ? listener.changed(this) : this.open());
  }

  // This says what is wrong with the browser's storage, if anything is.
  get warning() {
    const { storage, taps } = this.queue;
    const waitsInMemory = this.unreachable && taps.some(({ key }) => storage.isInMemory(key));
    if (this.store.isAtRisk || waitsInMemory) return AT_RISK;
    return this.#lacksTexts ? NO_ANSWER : "";
  }

  get busy() {
    return this.#request !== null;
  }

  /**
   * A tap is meant for the screen in view, so it overrules an address that could not be drawn.
   * @param {import("./queue.js").NewTap} tap
   * @param {Blob} [blob]
   */
  tap(tap, blob) {
    this.#wanted = null;
    this.queue.add({ ...tap, fields: { ...tap.fields, ...clock() } }, blob);
    this.resume();
  }

  /** @param {string} [address] */
  open(address) {
    this.#wanted = address ?? this.#wanted;
    this.#stale = true;
    this.resume();
  }

  // Drops the taps that have not been answered, so that no reply to them is ever used.
  stop() {
    this.unused = [];
    this.queue.clear();
    this.#request?.abort();
    this.open();
  }

  async resume() {
    clearTimeout(this.#retry);
    if (this.busy) return this.listener.changed(this);
    if (this.unreachable) this.queue.storage.offerAgain();
    try {
      while (this.queue.taps.length || this.#wanted || this.#stale) {
        this.#stale = false; // Another browser tab may set it again while this one waits.
        if (!(await this.#send(this.queue.taps[0]))) this.#stale = true;
      }
      this.unreachable = null;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      this.#stale = true;
      this.unreachable = error.message;
      this.#retry = setTimeout(() => this.resume(), RETRY_MS);
    } finally {
      this.#request = null;
      this.listener.changed(this);
    }
  }

  /**
   * @param {string} address
   * @param {Tap | undefined} tap
   * @param {string} stored
   * @param {Options} options
   * @returns {Promise<Reply>}
   */
  async #ask(address, tap, stored, options) {
    const fields = { ...clock(), ...tap?.fields, stored };
    try {
      const file = tap?.file ? { field: tap.file, blob: await fileNamed(tap.key) } : undefined;
      if (file && !file.blob) throw new Error(FILE_GONE);
      return await ask(address, fields, file, options);
    } catch (error) {
      if (!(error instanceof Error) || !isPhoto(tap) || error instanceof Unreachable || options.signal.aborted) throw error;
      if (error instanceof Failure) this.listener.troubled(error.message, true);
      // The screen must hear of a photo that failed, or it would go on showing the last total.
      return ask(address, { ...fields, photo_error: error.message }, undefined, options);
    }
  }

  /**
   * Resolves to the host's reply, or to null if the tap is no longer the next to be answered:
   * another browser tab may have answered it, or it may have been stored before a reload.
   * @param {string} address
   * @param {Tap | undefined} tap
   * @param {Options} options
   */
  async #answer(address, tap, options) {
    const isNext = () => tap?.key === this.queue.taps[0]?.key;
    for (let names = this.uses; ; ) {
      const snapshot = await this.store.read(names);
      if (!isNext()) return null;
      const reply = await this.#ask(address, tap, JSON.stringify(snapshot.texts), options);
      if (tap && !isNext()) return null;
      if (!reply.needs.length) return { reply, snapshot };
      names = [...names, ...reply.needs];
    }
  }

  /**
   * Resolves to whether the player was given an answer, which is a screen or a refusal.
   * @param {Tap | undefined} tap
   * @returns {Promise<boolean>}
   */
  async #send(tap) {
    // The taps after a damaged one assumed that it had worked, so they are named and dropped with it.
    if (tap?.damagedText !== undefined) {
      this.unused.push(...labelsOf(this.queue.clear()));
      return false;
    }
    const { signal } = (this.#request = new AbortController());
    const address = tap ? this.address : (this.#wanted ?? this.address);
    /** @param {number} share */
    const onProgress = (share) => {
      this.progress = share;
      this.listener.changed(this);
    };
    onProgress(0);
    let answer;
    try {
      answer = await untilAborted(signal, this.#answer(address, tap, { signal, onProgress }));
    } catch (error) {
      if (signal.aborted) return false;
      if (error instanceof Unreachable || !(error instanceof Error)) throw error;
      return this.#refused(tap, address, error);
    }
    if (!answer) return false;
    const { reply, snapshot } = answer;
    this.unreachable = null;
    const outcome = await snapshot.save(Object.fromEntries(reply.store), tap);
    if (outcome === "no room") return this.#refused(tap, address, new Error(NO_ROOM));
    if (outcome === "overtaken" || (!tap && address !== (this.#wanted ?? this.address))) return false;
    this.#lacksTexts = !snapshot.isWhole;
    this.#show(tap, reply);
    return true;
  }

  /**
   * @param {Tap | undefined} tap
   * @param {string} address
   * @param {Error} error
   */
  #refused(tap, address, error) {
    const later = tap ? this.queue.clear().length - 1 : 0;
    this.#wanted = tap || address === this.home ? null : this.home;
    this.listener.troubled(`${error.message} ${unusedTaps(later)}`, error instanceof Failure);
    return true;
  }

  /**
   * @param {Tap | undefined} tap
   * @param {Reply} reply
   */
  #show(tap, reply) {
    if (!tap) this.#wanted = null;
    this.html = reply.html;
    this.address = new URL(reply.url, this.home).href;
    sessionStore.set(`address.${this.name}`, this.address);
    // Taps made after a refused one assumed that it had worked.
    const unused = [...(tap && reply.was_stale ? [tap] : []), ...(reply.refused ? this.queue.clear() : [])];
    this.unused.push(...labelsOf(unused));
    this.listener.answered(this, tap, reply);
  }
}
