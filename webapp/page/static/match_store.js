// @ts-check
// The matches are in the database, and their draft is in localStorage. A draft with no taps is a
// copy of the board, so play goes on even if the database is dead when the page is opened.

import { isInDatabase, readTexts, standingOf, writeDraft } from "./match_database.js";
import { Queue } from "./queue.js";
import { localStore, sessionStore } from "./storage.js";

/**
 * @typedef {import("./match_database.js").Draft} Draft
 * @typedef {import("./match_database.js").Texts} Texts
 * @typedef {import("./store.js").Outcome} Outcome
 * @typedef {import("./store.js").Snapshot} Snapshot
 * @typedef {import("./store.js").Store} Store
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

export class MatchStore {
  queue = new Queue("game", localStore, () => this.#draft.taps);
  #willRetry = false;
  #lacksTexts = false; // A screen has been drawn without some text that it asked for.
  /** @type {Store["onRetried"]} */
  onRetried;

  #isFull = false; // That was why the last write failed.

  get isAtRisk() {
    return (this.#isFull || localStore.isInMemory(DRAFT)) && this.#draft.taps.length > 0;
  }

  /** @param {Draft} draft */
  #write(draft) {
    return writeDraft(draft).catch((error) => {
      this.#isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw error;
    });
  }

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
    if (!this.#willRetry) setTimeout(() => this.#tryAgain(), RETRY_MS);
    this.#willRetry = true;
  }

  async #tryAgain() {
    localStore.offerAgain();
    const shown = this.#draft;
    if (shown.taps.length) await this.#write(shown).catch(() => {});
    const isReadable = await readTexts([]).then(Boolean, () => false);
    this.#willRetry = false;
    const { texts } = await this.read([]); // This finds out what has become of the draft.
    if (!isReadable || this.#draft.taps.length) {
      this.#retryLater();
      return this.onRetried?.(true);
    }
    const isAsShown = !this.#lacksTexts && BOARD.every((name) => texts[name] === shown.texts[name]);
    this.#lacksTexts = false;
    this.onRetried?.(isAsShown && !this.queue.taps.length);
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
    try {
      const count = await this.#write(draft);
      if (count === null) return "overtaken";
      this.#release(draft);
      if (localStore.get(DRAFT) === baseText && "game" in draft.texts) this.#copyBoard(count, draft.texts);
    } catch {
      if (this.#isFull && tap?.file === "saved") return "no room"; // It would hold up every later tap.
      if (localStore.get(DRAFT) !== baseText || (tap && tap.key !== this.queue.taps[0]?.key)) return "overtaken";
      this.#keep(draft);
    }
    for (const [name, text] of entries.filter((entry) => !drafted.includes(entry))) {
      if (text) localStore.set(name, text);
      else localStore.remove(name);
    }
    return "kept";
  }
}
