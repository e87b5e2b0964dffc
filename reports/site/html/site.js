'use strict';

for (const button of document.querySelectorAll('.command button, figure button')) {
  const text = button.closest('.command, figure').querySelector('pre');
  button.hidden = false;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = 'Copied';
    } catch {
      getSelection().selectAllChildren(text);
      button.textContent = 'Selected';
    }
    setTimeout(() => { button.textContent = 'Copy'; }, 2000);
  });
}

// A build's suffix does not count, as in a target's ranges. A text that is no release gives null.
const release = text => /^v?(\d+)\.(\d+)(?:\.(\d+))?(?:[-+].*)?$/i.exec(text)?.slice(1).map(part => Number(part ?? 0)) ?? null;
const isBefore = (a, b) => (a.map((part, i) => part - b[i]).find(Boolean) ?? 0) < 0;
const bare = text => text.toLowerCase().replace(/^v(?=\d)/, '');
const count = number => `${number} defect${number === 1 ? '' : 's'}`;

// lookUp says how to answer for a version. Its `find` gives a row's fix, or null if the version lacks that defect.
function lookUp(form, typed) {
  const name = `${form.dataset.engine} ${typed}`;
  const column = [...document.querySelectorAll('thead [data-version]')].find(each => bare(each.dataset.version) === bare(typed));
  if (column) {
    return {
      link: column.firstElementChild,
      find(row) {
        const { fix, fixed } = row.cells[column.cellIndex].dataset;
        return fix ? { text: fix, isKnown: fixed !== undefined } : null;
      },
      tell(rows, fixed) {
        const measured = rows.filter(row => row.cells[column.cellIndex].matches('.failed')).length;
        return `${name} has ${count(rows.length)}: ${measured} measured by its published run, and ${rows.length - measured} stated. A fix is known for ${fixed}.`;
      },
    };
  }
  const wanted = release(typed), { first } = form.dataset;
  if (first === undefined) return { tell: () => `No run of ${name} is published, and no range speaks of it. Choose a published version.` };
  if (!wanted) return { tell: () => `Type a whole version, such as ${form.elements.version.list.options[0].value}.` };
  if (first && isBefore(wanted, release(first))) return { tell: () => `Nothing is known of ${name}. The stated ranges start at ${first}.` };
  return {
    find(row) {
      const span = row.dataset.spans.split(' ').filter(Boolean).map(each => each.split('~'))
        .find(([from, until]) => (!from || !isBefore(wanted, release(from))) && (!until || isBefore(wanted, release(until))));
      return span ? { text: span[2] ? `Stated: ${span[2].replaceAll(',', ', ')}` : 'No fix known', isKnown: Boolean(span[2]) } : null;
    },
    tell: (rows, fixed) => `No run of ${name} is published${/^v?\d+\.\d+$/i.test(typed) ? ', so this takes it for the first release of that line' : ''}. ` +
      `By the stated ranges it has ${count(rows.length)}, and a later release fixes ${fixed} of them.`,
  };
}

function setUp(form) {
  const { version, text, harm, shown } = form.elements;
  const fields = [version, text, harm].filter(Boolean);
  const rows = [...document.querySelectorAll('.defect')];
  const usualFix = new Map(rows.map(row => [row, { text: row.lastElementChild.textContent, isKnown: row.lastElementChild.matches('.is-known') }]));
  const answer = document.getElementById('answer');

  function filter() {
    const typed = version?.value.trim();
    const { find = row => usualFix.get(row), tell, link } = typed ? lookUp(form, typed) : {};
    const words = text.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const fix = find(row), own = `${row.cells[0].textContent} ${row.dataset.words}`.toLowerCase();
      row.hidden = !fix || harm.value !== '' && row.parentElement.id !== harm.value || !words.every(word => own.includes(word));
      row.lastElementChild.textContent = fix?.text ?? '';
      row.lastElementChild.classList.toggle('is-known', Boolean(fix?.isKnown));
    }
    for (const group of document.querySelectorAll('.defects tbody')) {
      const left = group.querySelectorAll('.defect:not([hidden])').length;
      group.hidden = left === 0;
      group.querySelector('.count').textContent = left;
    }
    const had = rows.filter(find), left = rows.filter(row => !row.hidden).length;
    answer.textContent = tell?.(had, had.filter(row => find(row).isKnown).length) ?? '';
    if (link) answer.append(' ', Object.assign(link.cloneNode(), { textContent: `The page of ${link.textContent}` }));
    shown.textContent = `${left} of ${rows.length}`;
    document.getElementById('nothing').hidden = left > 0;
  }

  // The address keeps the choices, so that they can be bookmarked.
  function change() {
    const chosen = new URLSearchParams(fields.filter(field => field.value).map(field => [field.name, field.value])).toString();
    history.replaceState(null, '', chosen ? `#${chosen}` : location.pathname);
    filter();
  }

  function follow() {
    const chosen = new URLSearchParams(location.hash.slice(1));
    for (const field of fields) field.value = chosen.get(field.name) ?? '';
    filter();
  }

  form.addEventListener('input', change);
  form.addEventListener('submit', event => event.preventDefault());
  // The fields are cleared only after this event.
  form.addEventListener('reset', () => setTimeout(change));
  addEventListener('hashchange', follow);
  addEventListener('pageshow', follow);
  form.hidden = false;
  follow();
}

document.querySelectorAll('#filters').forEach(setUp);
