import { connection, Refusal } from "./api.js";
import { $, h, render } from "./dom.js";
import { on } from "./events.js";
import { button } from "./widgets.js";

const SHOWN_MILLISECONDS = 6000;
let timer;

/** `action` is the wording of a button, and what it does. */
export function tell(text, { action, isProblem } = {}) {
  const hide = () => render($("#notice"));
  const act = () => {
    hide();
    return action[1]();
  };
  render(
    $("#notice"),
    h("div", { class: isProblem && "problem" }, h("span", text), action && button(action[0], act)),
  );
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MILLISECONDS);
}

// So that no caller has to catch a refusal just to show it.
function tellRefusal(event) {
  const error = event.reason ?? event.error;
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  if (!connection.problem) tell(error.message, { isProblem: true });
}

addEventListener("unhandledrejection", tellRefusal);
addEventListener("error", tellRefusal);

on("connection", () => {
  $("#offline").hidden = !connection.problem;
  render($("#offline"), connection.problem);
});
