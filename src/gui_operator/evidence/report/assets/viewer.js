// The large view of one image. It shares a module with timeline.js, and moves that file's current step.
const viewer = document.querySelector("dialog");
const part = (name) => document.getElementById(`viewer-${name}`);
const shotsIn = (card) => [...card.querySelectorAll(".shot")];
const hasShots = (step) => shotsIn(step.card).length > 0;
let viewed = null;

function view(shot) {
  if (!shot) return;
  viewed = shot;
  const card = shot.closest(".card");
  const heading = card.querySelector(":scope > header")?.cloneNode(true).children ?? [];
  part("heading").replaceChildren(...heading);
  part("facts").replaceChildren(...(card.querySelector(".facts")?.cloneNode(true).children ?? []));
  part("tabs").replaceChildren(...shotsIn(card).map(tabFor));
  part("stage").replaceChildren(enlarged(shot));
  part("stage").classList.toggle("refused", card.classList.contains("refused"));
  part("file").href = shot.href;
  if (!viewer.open) viewer.showModal();
  part("stage").focus();
}

function enlarged(shot) {
  const copy = shot.cloneNode(true);
  const image = copy.querySelector("img");
  copy.target = "_blank";
  copy.style.setProperty("--shape", image.getAttribute("width") / image.getAttribute("height"));
  image.src = shot.href;
  return copy;
}

function tabFor(shot) {
  const tab = document.createElement("button");
  tab.textContent = shot.querySelector("img").alt;
  tab.setAttribute("aria-pressed", shot === viewed);
  tab.addEventListener("click", () => view(shot));
  return tab;
}

// From a step's last image on to the next step's first, so that one key plays the whole run.
function viewImage(direction) {
  const shots = shotsIn(viewed.closest(".card"));
  const next = shots[shots.indexOf(viewed) + direction];
  if (next) view(next);
  else viewStep(neighbour(direction, hasShots), direction > 0 ? 0 : -1);
}

function viewStep(step, imageIndex = 0) {
  if (!step || !hasShots(step)) return;
  goTo(step);
  view(shotsIn(step.card).at(imageIndex));
}

const viewNext = (direction, wanted = () => true) =>
  viewStep(neighbour(direction, (step) => hasShots(step) && wanted(step)));

bindKeys(document, { Enter: () => viewStep(current ?? steps.find(hasShots)) });
bindKeys(viewer, {
  ArrowRight: () => viewImage(1),
  ArrowLeft: () => viewImage(-1),
  ArrowDown: () => viewNext(1),
  j: () => viewNext(1),
  ArrowUp: () => viewNext(-1),
  k: () => viewNext(-1),
  n: () => viewNext(1, flagged),
  p: () => viewNext(-1, flagged),
  m: () => viewer.classList.toggle("unmarked"),
  t: switchTheme,
});
viewer.addEventListener("keydown", (event) => event.stopPropagation());
viewer.addEventListener("close", () => current?.card.focus({ preventScroll: true }));
part("close").addEventListener("click", () => viewer.close());
for (const shot of shotsIn(document)) {
  shot.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view(shot);
  });
}
