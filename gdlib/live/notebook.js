// The viewer in a notebook: its controls are ipywidgets, and its frames come from viewer.py.
import { keyOf, mount } from "./viewer.js";

/** @typedef {import("./viewer.js").Position} Place */
/** @typedef {import("./viewer.js").Frame & {at: Place}} SentFrame */

const MOST_QUEUED = 2; // requests in the kernel at once, which the learner's next cell waits for
const PAINTING = 20; // ms after a move, for which the browser has the processors to itself
const POLL = 100; // ms between looks at whether the cells have finished
const PATIENCE = 3000; // ms, before a request is taken to be lost
const REST = 700; // ms without a move, before the saved picture is drawn again
const NO_ANSWER = "Waiting for the kernel. If it has restarted or stopped, run this cell again.";

/**
 * Holds the frames that the kernel has sent, and asks for more.
 * @param {any} model
 * @param {() => Place[]} wanted
 * @param {ReturnType<typeof mount>["update"]} show
 */
function supply(model, wanted, show) {
  const { first, reuse } = model.get("plan");
  /** @type {Map<string, SentFrame>} */
  const cache = new Map([[keyOf(first.at), first]]);
  /** @type {Map<number, {urgent: boolean, key: string, time: number}>} */
  const asks = new Map();
  let [timer, overdue] = [0, 0];
  let [fresh, inSight, unanswered] = [true, false, false];
  let done = ""; // the position around which the kernel has nothing more to send
  /** @type {number[]} */
  let pointed = []; // the control, and its button, that the learner is about to use
  let notBefore = 0;
  let roundTrip = Infinity; // the quickest so far
  let turn = 20; // ms that the kernel works on a request. Asking more often would build a queue.

  // A distant kernel needs more requests on their way, to be kept supplied with work.
  const mostAsks = () => MOST_QUEUED + (roundTrip < 500 ? Math.floor(roundTrip / turn) : 0);

  // Cells go first. Besides, ipykernel 7.0 to 7.3 can hang on a message that crosses a cell's reply.
  const cellsAreRunning = () =>
    [...(model.widget_manager.context?.model.cells ?? [])].some(
      cell => cell.executionState === "running",
    );

  /** @param {Place[]} positions @param {boolean} urgent */
  function ask(positions, urgent) {
    const id = Math.random();
    asks.set(id, { urgent, key: keyOf(positions[0]), time: performance.now() });
    model.send({ ask: id, wanted: positions, urgent, fresh, pointed });
    fresh = false;
    overdue ||= setTimeout(() => {
      [overdue, unanswered] = [0, true];
      // A busy kernel will answer in the end. Ask again only for what the learner is waiting for.
      for (const [lost, { urgent }] of asks) if (urgent) asks.delete(lost);
      step();
    }, PATIENCE);
  }

  /** @param {SentFrame} [passed] The frame just sent for a place that a drag may have left. */
  function step(passed) {
    clearTimeout(timer);
    const positions = wanted();
    // Unless `draw` depends only on its arguments, a frame is good only until the next move.
    if (!reuse)
      for (const key of cache.keys()) if (!positions.map(keyOf).includes(key)) cache.delete(key);
    show(unanswered ? NO_ANSWER : undefined, passed);
    const missing = positions.filter(position => !cache.has(keyOf(position)));
    const urgent = [...asks.values()].filter(one => one.urgent);
    const unasked = missing.length && !urgent.some(one => one.key === keyOf(missing[0]));
    if (unasked && urgent.length < 2) {
      ask(missing, true);
      step();
    } else if (
      !unasked &&
      reuse &&
      inSight &&
      !document.hidden &&
      done !== keyOf(positions[0]) &&
      asks.size < mostAsks()
    ) {
      if (performance.now() >= notBefore && cellsAreRunning()) notBefore = performance.now() + POLL;
      if (performance.now() >= notBefore) {
        ask(positions, false);
        notBefore = performance.now() + turn;
      }
      timer = setTimeout(step, Math.ceil(notBefore - performance.now()));
    }
  }

  model.on("msg:custom", (/** @type {any} */ reply) => {
    const needed = wanted().map(keyOf);
    for (const key of reply.forget.map(keyOf)) if (!needed.includes(key)) cache.delete(key);
    for (const frame of reply.frames) cache.set(keyOf(frame.at), frame);
    const asked = asks.get(reply.ask);
    if (asked) roundTrip = Math.min(roundTrip, performance.now() - asked.time);
    if (reply.took) turn = (turn + reply.took) / 2;
    if (asked && !reply.more) done = asked.key;
    // The kernel answers in order, so any request before this one has been lost.
    for (const id of asks.keys()) if (asks.has(reply.ask)) asks.delete(id);
    clearTimeout(overdue);
    [overdue, unanswered] = [0, false];
    notBefore = Math.max(notBefore, performance.now() + (reply.rest ?? 0));
    step(asked?.urgent ? reply.frames[0] : undefined);
  });

  return {
    step,
    /** @param {Place} position */
    frame: position => cache.get(keyOf(position)),
    /** @param {number} control @param {number} button */
    point(control, button) {
      if (keyOf(pointed) === keyOf([control, button])) return;
      [pointed, done] = [[control, button], ""];
      step();
    },
    moved() {
      pointed = [];
      // However busy the machine, the neighbours are worth asking for. The way there takes time too.
      notBefore = performance.now() + Math.max(0, PAINTING - roundTrip / 2);
    },
    /** @param {boolean} visible */
    see(visible) {
      inSight = visible;
      step();
    },
    stop: () => [timer, overdue].forEach(clearTimeout),
  };
}

/**
 * Has the kernel renew the saved picture, whenever the figure comes to rest.
 * @param {any} model
 * @param {() => Place[]} state
 * @param {AbortSignal} signal
 */
function saver(model, state, signal) {
  const { id, box, first, ghosts } = model.get("plan");
  const { kernel, context } = model.widget_manager; // JupyterLab and Notebook 7 have these
  // After a reload, the picture is whichever the file happened to hold.
  let saved = model.get("seen") ? "" : keyOf([first.at, ...ghosts]);
  let [timer, awaited, saving, saveAgain] = [0, 0, false, false];

  function flush() {
    clearTimeout(timer);
    if (saved === keyOf(state())) return;
    saved = keyOf(state());
    awaited += 1;
    model.send({ save: state() });
  }

  /** @param {unknown} _ @param {string} stage */
  function onSave(_, stage) {
    saving = stage === "started";
    if (saving) {
      flush();
      saveAgain = awaited > 0; // this save is too early for the picture that is on its way
    } else setTimeout(finishSaving);
  }

  // Two saves at once would look to JupyterLab like a change on disk.
  const finishSaving = () => saveAgain && !awaited && !saving && context.save();

  /**
   * JupyterLab forgets where updates go once the page is reloaded, or the cell is moved.
   * @param {unknown} _ @param {any} message
   */
  function onMessage(_, { header, content }) {
    const [owner, offset] = content.transient?.display_id?.split("-") ?? [];
    if (header.msg_type !== "update_display_data" || owner !== id) return;
    for (const { outputs } of context?.model.cells ?? []) {
      for (let index = 0; index < (outputs?.length ?? 0) - 2; index++) {
        if (outputs.get(index).data["application/vnd.jupyter.widget-view+json"]?.model_id !== box)
          continue;
        const { data, metadata } = content;
        const held = outputs.get(index + Number(offset)).data;
        if (Object.keys(data).every(type => held[type] === data[type])) continue;
        outputs.set(index + Number(offset), { output_type: "display_data", data, metadata });
      }
    }
    if (offset === "2" && awaited) awaited -= 1;
    finishSaving();
  }

  context?.saveState.connect(onSave);
  kernel?.iopubMessage.connect(onMessage);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    context?.saveState.disconnect(onSave);
    kernel?.iopubMessage.disconnect(onMessage);
  });
  return {
    flush,
    later() {
      clearTimeout(timer);
      timer = setTimeout(flush, REST);
    },
  };
}

/** @param {{model: any, el: HTMLElement}} view */
async function render({ model, el }) {
  const plan = model.get("plan");
  const manager = model.widget_manager;
  /** @type {[any, string][]} */
  const dials = await Promise.all(
    plan.dials.map(async (/** @type {string[]} */ [id, trait]) => [
      await manager.get_model(id),
      trait,
    ]),
  );
  if (dials.some(([dial]) => dial.comm_live === false)) return; // restored from a file, with no kernel
  const life = new AbortController();
  const { signal } = life;

  const position = () =>
    dials.map(([dial, trait]) =>
      typeof dial.get(trait) === "boolean" ? Number(dial.get(trait)) : dial.get(trait),
    );
  const viewer = mount(el, plan, {
    position,
    move(number, place) {
      const [dial, trait] = dials[number];
      dial.set(trait, typeof dial.get(trait) === "boolean" ? Boolean(place) : place);
      dial.save_changes();
    },
    kept: () => model.get("kept"),
    keep(kept) {
      model.set("kept", kept);
      model.save_changes();
    },
    frame: at => frames.frame(at),
  });
  const frames = supply(model, viewer.wanted, viewer.update);
  const still = saver(model, () => [position(), ...model.get("kept")], signal);

  let due = false;
  function changed() {
    // Reset and dragging move several dials at once. The positions between need no frames.
    if (due || signal.aborted) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      frames.step();
      still.later();
    });
  }
  model.on("change:kept", changed);
  dials.forEach(([dial, trait]) => {
    const onChange = () => {
      frames.moved();
      changed();
    };
    dial.on(`change:${trait}`, onChange);
    signal.addEventListener("abort", () => dial.off(`change:${trait}`, onChange));
  });

  const sight = new IntersectionObserver(entries => {
    dress(el, plan.limits);
    frames.see(entries[entries.length - 1].isIntersecting);
  });
  sight.observe(/** @type {Element} */ (el.querySelector(".gd-screen")));
  document.addEventListener("visibilitychange", changed, { signal });
  // A hand reaches a button before it presses it, which is often time enough to draw its frame.
  for (const name of ["pointerover", "focusin"]) {
    window.addEventListener(
      name,
      event => {
        const part = /** @type {Element} */ (event.target);
        const controls = [...(el.parentElement?.children ?? [])].filter(child => child !== el);
        const control = controls.findIndex(child => child.contains(part));
        if (control < 0) return;
        const buttons = [...controls[control].querySelectorAll("button")];
        frames.point(
          control,
          buttons.findIndex(button => button.contains(part)),
        );
      },
      { signal, capture: true },
    );
  }
  // A click elsewhere may be on Restart, Close or Download.
  for (const name of ["pointerdown", "focusin"]) {
    window.addEventListener(
      name,
      event => el.parentElement?.contains(/** @type {Node} */ (event.target)) || still.flush(),
      { signal, capture: true },
    );
  }
  // Notebook 7 would take the arrow keys from a slider. Shortcuts such as Ctrl+S must still work.
  for (const name of ["focusin", "keydown", "keyup"]) {
    window.addEventListener(
      name,
      event => {
        const { ctrlKey, metaKey, shiftKey } = /** @type {KeyboardEvent} */ (event);
        const part = /** @type {Element} */ (event.target);
        if (!el.parentElement?.contains(part)) return;
        part.toggleAttribute("data-lm-suppress-shortcuts", !(ctrlKey || metaKey || shiftKey));
      },
      { signal, capture: true },
    );
  }

  // Without a kernel the saved picture takes the figure's place, and says that the cell needs running.
  const end = () => life.abort();
  /** @param {unknown} _ @param {string} status */
  const onStatus = (_, status) => /restarting|dead/.test(status) && end();
  const { kernel } = manager;
  kernel?.statusChanged.connect(onStatus);
  kernel?.disposed.connect(end);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged.disconnect(onStatus);
    kernel?.disposed.disconnect(end);
    model.off();
    sight.disconnect();
    frames.stop();
    viewer.stop();
    el.classList.remove("gd-alive");
    el.replaceChildren();
  });
  el.classList.add("gd-alive", "tex2jax_ignore", "mathjax_ignore");
  changed();
  return end;
}

/**
 * What ipywidgets has no setting for: a slider's red stretch, and its name for a screen reader.
 * @param {HTMLElement} el
 * @param {number[]} limits
 */
function dress(el, limits) {
  limits.forEach((limit, number) => {
    const control = /** @type {HTMLElement | undefined} */ (el.parentElement?.children[number]);
    control?.style.setProperty("--gd-limit", `${limit}%`);
    const label = control?.querySelector("label")?.textContent ?? "";
    control?.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
  });
}

export default { render };
