// A question with choices to click, or else an answer to type.
const CHOOSE = `<div class="cc-line cc-choices" role="group"></div>
  <p class="cc-note cc-waiting">The lesson goes on when you have chosen.
    <button type="button" class="cc-skip">Or show all of it now.</button></p>`;
const TYPE = `<div class="cc-line">
    <input aria-label="Your answer" maxlength="100" autocomplete="off" autocapitalize="off" spellcheck="false">
    <button type="button" class="cc-button cc-primary">Check</button>
    <button type="button" class="cc-button cc-give-up">Show me</button>
  </div>`;
const showingAll = new Set(); // the page's questions on which "show all of it" was pressed

function render({ model, el }) {
  const choices = model.get("_choices");
  el.classList.add("cc", "cc-panel", "cc-question", choices.length ? "cc-predict" : "cc-exercise");
  el.dataset.lmSuppressShortcuts = "true";
  el.innerHTML = `<p class="cc-kicker">${choices.length ? "Predict" : "Your turn"}</p>
    <p class="cc-prompt">${model.get("_prompt")}</p>${choices.length ? CHOOSE : TYPE}<div role="status"></div>`;
  const part = (selector) => el.querySelector(selector);

  const set = (trait, value) => {
    model.set(trait, value);
    model.save_changes();
  };
  const buttons = choices.map((html, choice) => {
    const button = Object.assign(document.createElement("button"), { className: "cc-button", innerHTML: `<span>${html}</span>` });
    button.addEventListener("click", () => model.send({ choice }));
    return part(".cc-choices").appendChild(button);
  });
  part(".cc-skip")?.addEventListener("click", () => set("shows_all", true));
  part(".cc-give-up")?.addEventListener("click", () => model.send({}));
  const check = () => model.send({ text: part("input").value });
  part(".cc-primary")?.addEventListener("click", check);
  part("input")?.addEventListener("keydown", ({ key }) => key === "Enter" && check());
  part("input")?.addEventListener("input", ({ target }) => set("text", target.value));

  const reveal = () => {
    el.scrollIntoView({ block: "center" });
    part("input, button").focus({ preventScroll: true });
  };
  let feedback;
  const draw = () => {
    el.dataset.state = model.get("state");
    showingAll[model.get("shows_all") ? "add" : "delete"](model);
    document.body.toggleAttribute("data-cc-shows-all", showingAll.size > 0);
    // Only a change is written, or a screen reader would read the feedback again at every key.
    if (feedback !== model.get("feedback")) part("[role=status]").innerHTML = feedback = model.get("feedback");
    if (part("input") && part("input").value !== model.get("text")) part("input").value = model.get("text");
    buttons.forEach((button, i) => (button.dataset.mark = model.get("_marks")[i] ?? ""));
  };
  model.on("change", draw);
  model.on("msg:custom", reveal);
  draw();
  return () => {
    model.off("change", draw);
    model.off("msg:custom", reveal);
  };
}

export default { render };
