const byId = (id) => document.getElementById(id);
const slides = [...document.querySelectorAll(".slide")];
const sections = [...document.querySelectorAll(".section")];

function mark(...chosen) {
  for (const old of document.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  for (const element of chosen) element?.setAttribute("aria-current", "true");
}

// Not scrollIntoView, which would also move a notebook that holds this page.
function reveal(element, margin) {
  const pane = element.closest(".scroll");
  pane.scrollTop += element.getBoundingClientRect().top - pane.getBoundingClientRect().top - margin;
}

function showSlides(numbers, caption) {
  for (const slide of slides) slide.hidden = numbers !== null && !numbers.has(slide.dataset.number);
  byId("showing").textContent = caption;
  byId("show-all").hidden = numbers === null;
  byId("slides").scrollTop = 0;
}

function chooseSlide(slide) {
  const { number, passage, part } = slide.dataset;
  const text = byId(`passage-${passage}`);
  mark(slide, text, sections[part]);
  byId("status").textContent = text
    ? `Slide ${number}: ${slide.querySelector(".label span").textContent}`
    : `Slide ${number} has no passage in this paper`;
  if (text) reveal(text, 70);
}

function chooseSection(section) {
  const numbers = new Set(section.dataset.slides.split(" ").filter(Boolean));
  const name = section.querySelector("span").textContent;
  const count = numbers.size === 1 ? "1 slide" : `${numbers.size || "No"} slides`;
  showSlides(numbers, `${count} on ${name}`);
  const passages = slides.filter((x) => !x.hidden).map((x) => byId(`passage-${x.dataset.passage}`));
  mark(section, ...passages);
  byId("status").textContent = name;
  reveal(byId(`part-${section.dataset.part}`), 10);
}

for (const slide of slides) slide.addEventListener("click", () => chooseSlide(slide));
for (const section of sections) section.addEventListener("click", () => chooseSection(section));
byId("show-all").addEventListener("click", () => {
  const first = document.querySelector(".slide[aria-current]") ?? slides.find((x) => !x.hidden);
  showSlides(null, "All slides");
  if (first) reveal(first, 14);
});
byId("slides").addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const shown = slides.filter((slide) => !slide.hidden);
  const next = step && shown[shown.indexOf(document.activeElement) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  chooseSlide(next);
});
