'use strict';
const form = document.getElementById('filters');
const { text, outcome, area, feature, shown } = form.elements;
const scenarios = [...document.querySelectorAll('.scenario')];

function matches(scenario) {
  const data = scenario.dataset;
  const words = `${scenario.firstElementChild.textContent} ${data.rules}`.toLowerCase();
  return (!outcome.value || data.outcome === outcome.value) &&
    (!area.value || data.area === area.value) &&
    (!feature.value || data.features.split(',').includes(feature.value)) &&
    text.value.toLowerCase().split(/\s+/).every(word => words.includes(word));
}

function filter() {
  for (const scenario of scenarios) scenario.hidden = !matches(scenario);
  for (const section of document.querySelectorAll('.outcome')) {
    const count = section.querySelectorAll('.scenario:not([hidden])').length;
    section.hidden = count === 0;
    section.querySelector('.count').textContent = count;
  }
  const count = scenarios.filter(scenario => !scenario.hidden).length;
  shown.textContent = `${count} of ${scenarios.length}`;
  document.getElementById('nothing').hidden = count > 0;
}

// A link must lead somewhere, even to what is filtered out or folded.
function reveal(id) {
  const target = document.getElementById(id);
  if (!target) return;
  if (target.closest('[hidden]')) {
    form.reset();
    filter();
  }
  if (target.matches('.scenario')) {
    target.open = true;
    target.firstElementChild.focus();
  }
  target.scrollIntoView();
}

function step(by) {
  const visible = scenarios.filter(scenario => !scenario.hidden);
  const next = visible[visible.indexOf(document.activeElement.closest('.scenario')) + by];
  next?.firstElementChild.focus();
}

async function copy(button) {
  const command = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(command);
    button.textContent = 'Selected';
  }
  setTimeout(() => { button.textContent = 'Copy'; }, 2000);
}

const keys = { '/': () => text.focus(), j: () => step(1), k: () => step(-1) };
document.addEventListener('keydown', event => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target.matches('input, select')) return;
  event.preventDefault();
  keys[event.key]();
});
document.addEventListener('click', event => {
  if (event.target.matches('.command button')) copy(event.target);
  const link = event.target.closest('.counts a, .lead a');
  if (link) reveal(decodeURIComponent(link.hash.slice(1)));
});
form.addEventListener('input', filter);
form.addEventListener('submit', event => event.preventDefault());
// The fields are cleared only after this event.
form.addEventListener('reset', () => setTimeout(filter));

for (const element of document.querySelectorAll('#filters, #keys, .command button')) element.hidden = false;
const follow = () => reveal(decodeURIComponent(location.hash.slice(1)));
addEventListener('hashchange', follow);
// By then the browser has put back the filters of a page that was left.
addEventListener('pageshow', filter);
filter();
follow();
