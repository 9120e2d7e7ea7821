import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { button, iconButton } from "./widgets.js";

/**
 * Shows `content` until it is closed. With `verb`, it is a form: `act` gets the fields, and a
 * refusal is shown in place. `others` are more buttons, each with its wording and its own `act`.
 */
export function openDialog(title, content, { verb, act, others = [], wide } = {}) {
  const problem = h("p.problem", { role: "alert" });
  const attempt = async (work) => {
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    try {
      await work(Object.fromEntries(new FormData(form)));
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message;
    } finally {
      form.ariaBusy = null;
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (act) attempt(act);
  };
  const close = () => dialog.close();
  const form = h(
    "form",
    { onsubmit },
    h("h2", title),
    h("div.content", content),
    problem,
    verb &&
      h(
        "div.actions",
        others.map(([text, work]) => button(text, () => attempt(work), { class: "danger" })),
        button("Cancel", close, { class: "last" }),
        h("button.primary", { type: "submit" }, verb),
      ),
    iconButton("close", "Close", close, { class: "bare close", autofocus: !verb }),
  );
  const dialog = h(
    "dialog",
    { "aria-label": title, class: wide && "wide", onclose: () => dialog.remove() },
    form,
  );
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector("input, select")?.focus(); // or a list that scrolls would take it, and Enter
  return dialog;
}
