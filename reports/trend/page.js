
// A drawing names the run under the pointer. The table of runs has the text, the newest first.
document.addEventListener('pointermove', event => {
  const drawing = event.target.closest('svg.runs');
  if (!drawing) return;
  const { rows } = drawing.closest('.board').querySelector('tbody');
  const { right, width } = drawing.getBoundingClientRect();
  const run = rows[Math.floor((right - event.clientX) / width * rows.length)];
  if (run) drawing.parentElement.title = `${run.cells[0].textContent} UTC ${run.cells[1].textContent}`;
});
