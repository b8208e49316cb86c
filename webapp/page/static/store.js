// @ts-check
// Where each tab's texts are kept. webapp/page/stored.py is the host's side of this.
//
// There is one rule: a tap leaves its queue only when its result is stored for good. Until then its
// result is a draft, from which play goes on. A draft can always be thrown away, because its taps
// are still in the queue, and the host then answers them again.

import { isInDatabase, readTexts, standingOf, writeDraft } from "./match_database.js";
import { Queue } from "./queue.js";
import { localStore, sessionStore } from "./storage.js";

/**
 * @typedef {import("./match_database.js").Texts} Texts
 * @typedef {import("./match_database.js").Draft} Draft
 *
 * @typedef {object} Snapshot
 * @property {Texts} texts
 * @property {boolean} isWhole No text is missing for want of an answer from the database.
 * @property {(changes: Texts, tap?: import("./queue.js").Tap) => Promise<Outcome>} save
 *   Stores what the host made of these texts.
 *
 * @typedef {"kept" | "overtaken" | "no room" | "at risk"} Outcome
 *   If it was "overtaken" by another browser tab, or a file found "no room", nothing has changed.
 *   What is "at risk" is in use, but the browser may never store it.
 *
 * @typedef {object} Store
 * @property {Queue} queue
 * @property {(names: string[]) => Promise<Snapshot>} read
 * @property {(isAsShown: boolean) => void} [onRecovered] It is called when storage that had failed
 *   works again. What is on the screen may be out of date by then.
 */

const BOARD = ["game", "game-screens"];
const DRAFT = "draft";
const OLD = "old."; // before the name of a text that an earlier release kept in localStorage
const RETRY_MS = 2500;

/** @param {string} name */
const localName = (name) => (name.startsWith(OLD) ? name.slice(OLD.length) : name);

/**
 * @param {string[]} names
 * @returns {Texts}
 */
const readLocal = (names) => Object.fromEntries(names.map((name) => [name, localStore.get(localName(name)) ?? ""]));

/**
 * Returns whether the browser took it.
 * @param {string[]} entry
 */
function writeLocal([name, text]) {
  if (text) return localStore.set(localName(name), text);
  localStore.remove(localName(name));
  return true;
}

/**
 * Returns the texts that were asked for, as they are after some changes.
 * @param {Texts} texts
 * @param {Texts} changes
 * @param {string[]} wanted
 */
function withChanges(texts, changes, wanted) {
  const changed = { ...texts };
  for (const each of wanted) {
    const prefix = each.replace(/\*$/, "");
    const entries = Object.entries(changes).filter(([name]) => (prefix.endsWith(".") ? name.startsWith(prefix) : name === each));
    if (prefix === each) {
      Object.assign(changed, Object.fromEntries(entries));
    } else {
      const unchanged = texts[each].split(" ").filter((name) => !(name in changes));
      changed[each] = [...unchanged, ...entries.filter(([, text]) => text).map(([name]) => name)].join(" ");
    }
  }
  return changed;
}

function askForLastingStorage() {
  if (sessionStore.get("asked-for-lasting-storage")) return;
  sessionStore.set("asked-for-lasting-storage", "1");
  navigator.storage?.persist?.().catch(() => {});
}

// The matches are in the database, and their draft is in localStorage. A draft with no taps is a
// copy of the board, so play goes on even if the database is dead when the page is opened.
class MatchStore {
  queue = new Queue("game", localStore, () => this.#draft.taps);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #lacksTexts = false; // A screen has been drawn without some text that it asked for.
  /** @type {Store["onRecovered"]} */
  onRecovered;

  /** @returns {Draft} */
  get #draft() {
    try {
      const { after, taps, texts } = JSON.parse(localStore.get(DRAFT) ?? "");
      return { after: Number.isInteger(after) ? after : null, taps: [...taps], texts: { ...texts } };
    } catch {
      return { after: null, taps: [], texts: {} };
    }
  }

  /**
   * Returns whether it will outlast the page.
   * @param {Draft} draft
   */
  #keep(draft) {
    if (draft.taps.length) this.#retryLater();
    return localStore.set(DRAFT, JSON.stringify(draft));
  }

  /**
   * Notes the board as the database has it. A copy that is out of date would be worse than none.
   * @param {number} count
   * @param {Texts} texts
   */
  #copyBoard(count, { game = "", "game-screens": screens = "" }) {
    const copy = { after: count, taps: [], texts: { game, "game-screens": screens } };
    if (this.#keep(copy)) return;
    localStore.remove(DRAFT);
    this.#keep(copy);
  }

  /**
   * Lets go of what was needed until a draft was stored.
   * @param {Draft} draft
   */
  #release(draft) {
    for (const key of draft.taps) this.queue.remove(key);
    for (const name of Object.keys(draft.texts)) if (name.startsWith(OLD)) localStore.remove(localName(name));
    if (draft.texts.game) askForLastingStorage();
  }

  #retryLater() {
    this.#retry ??= setTimeout(() => this.#tryAgain(), RETRY_MS);
  }

  async #tryAgain() {
    const shown = this.#draft;
    if (shown.taps.length) await writeDraft(shown).catch(() => {});
    const isReadable = await readTexts([]).then(Boolean, () => false);
    this.#retry = undefined;
    const { texts } = await this.read([]); // This finds out what has become of the draft.
    if (!isReadable || this.#draft.taps.length) return this.#retryLater();
    const isAsShown = !this.#lacksTexts && BOARD.every((name) => texts[name] === shown.texts[name]);
    this.#lacksTexts = false;
    this.onRecovered?.(isAsShown && !this.queue.taps.length);
  }

  /** @param {string[]} names */
  async read(names) {
    const wanted = [...new Set([...BOARD, ...names.filter(isInDatabase)])];
    const before = localStore.get(DRAFT);
    const stored = await readTexts(wanted).catch(() => null);
    // What was read is no guide to a draft that has been made since.
    if (localStore.get(DRAFT) !== before) return /** @type {Store} */ (this).read(names);

    let draft = this.#draft;
    if (stored) {
      const standing = draft.taps.length ? standingOf(draft, stored.history) : "stored";
      if (standing === "stored") this.#release(draft);
      if (standing === "stored" || standing === "overtaken") {
        for (const key of stored.history.taps) this.queue.remove(key);
        this.#copyBoard(stored.history.count, stored.texts);
        draft = this.#draft;
      }
    }

    const isWhole = Boolean(stored) || wanted.every((name) => name in draft.texts);
    const localNames = names.filter((name) => !isInDatabase(name));
    const texts = { ...readLocal(localNames), ...(stored?.texts ?? Object.fromEntries(wanted.map((name) => [name, ""]))) };
    this.#lacksTexts ||= !isWhole;
    if (draft.taps.length || this.#lacksTexts) this.#retryLater();
    const baseText = localStore.get(DRAFT);
    /** @type {Snapshot} */
    const snapshot = {
      texts: withChanges(texts, draft.texts, [...wanted, ...localNames]),
      isWhole,
      save: async (changes, tap) => (localStore.get(DRAFT) === baseText ? this.#save(draft, isWhole, changes, tap) : "overtaken"),
    };
    return snapshot;
  }

  /**
   * @param {Draft} base
   * @param {boolean} isWhole
   * @param {Texts} changes
   * @param {import("./queue.js").Tap} [tap]
   * @returns {Promise<Outcome>}
   */
  async #save(base, isWhole, changes, tap) {
    const entries = Object.entries(changes);
    if (!tap && !entries.length) return "kept";
    // An old text is deleted only when the database holds what it became.
    const drafted = entries.filter(([name]) => isInDatabase(name) || name.startsWith(OLD));
    const taps = [...base.taps, tap?.key ?? `migration.${Math.random()}`];
    const isBlind = !isWhole && drafted.some(([name]) => name.startsWith("match."));
    const draft = { after: isBlind ? null : base.after, taps, texts: { ...base.texts, ...Object.fromEntries(drafted) } };
    const baseText = localStore.get(DRAFT);
    /** @type {Outcome} */
    let outcome = "kept";
    try {
      const count = await writeDraft(draft);
      if (count === null) return "overtaken";
      this.#release(draft);
      if (localStore.get(DRAFT) === baseText) this.#copyBoard(count, draft.texts);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (isFull && tap?.file === "saved") return "no room"; // It would hold up every later tap.
      if (localStore.get(DRAFT) !== baseText || (tap && tap.key !== this.queue.taps[0]?.key)) return "overtaken";
      if (!this.#keep(draft) || isFull) outcome = "at risk";
    }
    entries.filter((entry) => !drafted.includes(entry)).forEach(writeLocal);
    return outcome;
  }
}

// Practice is in localStorage, which answers at once. What that refuses is a draft in memory.
class PracticeStore {
  /** @type {{ taps: string[], texts: Texts }} */
  #draft = { taps: [], texts: {} };
  queue = new Queue("practice", localStore, () => this.#draft.taps);
  /** @type {Store["onRecovered"]} */
  onRecovered;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {string[]} names
   * @returns {Promise<Snapshot>}
   */
  async read(names) {
    const texts = readLocal(names);
    const isCurrent = () => JSON.stringify(readLocal(names)) === JSON.stringify(texts);
    return {
      texts: { ...texts, ...this.#draft.texts },
      isWhole: true,
      save: async (changes, tap) => (isCurrent() ? this.#save(changes, tap) : "overtaken"),
    };
  }

  /**
   * @param {Texts} changes
   * @param {import("./queue.js").Tap} [tap]
   * @returns {Outcome}
   */
  #save(changes, tap) {
    Object.assign(this.#draft.texts, changes);
    if (tap) this.#draft.taps.push(tap.key);
    // They are written in order, since a later one may replace what an earlier one sets aside.
    clearTimeout(this.#retry);
    if (!Object.entries(this.#draft.texts).every(writeLocal)) {
      this.#retry = setTimeout(() => this.#save({}) === "kept" && this.onRecovered?.(true), RETRY_MS);
      return "at risk";
    }
    for (const key of this.#draft.taps) this.queue.remove(key);
    this.#draft = { taps: [], texts: {} };
    return "kept";
  }
}

export const matches = new MatchStore();

/**
 * Returns the store of a tab whose whole state is in its address, though it may look at the board.
 * @param {string} tab
 * @returns {Store}
 */
function addressStore(tab) {
  const queue = new Queue(tab, sessionStore);
  /** @type {Snapshot["save"]} */
  async function save(_changes, tap) {
    if (tap) queue.remove(tap.key);
    return "kept";
  }
  return { queue, read: async (names) => ({ texts: names.length ? (await matches.read(names)).texts : {}, isWhole: true, save }) };
}

/**
 * @param {string} tab
 * @returns {Store}
 */
export function storeOf(tab) {
  if (tab === "game") return matches;
  return tab === "practice" ? new PracticeStore() : addressStore(tab);
}
