// What every picture needs: its data, colours, number formats and the tooltip.

const data = JSON.parse(document.getElementById('data').textContent);
const tables = data.tables.map((table) =>
  Object.fromEntries(Object.entries(table).map(([name, index]) => [name, data.columns[index]])));

const count = (number) => Math.round(number).toLocaleString('en-US');

function bytes(size, decimals = 2) {
  let unit = 0;
  for (; size >= 1023.995 && unit < 6; unit++) size /= 1024;
  return `${+size.toFixed(decimals)} ${unit ? 'KMGTPE'[unit - 1] + 'iB' : 'B'}`;
}

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

/** Clears a canvas, matches it to its size on the screen, and returns a pen in CSS pixels. */
function penFor(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(document.body).fontFamily}`;
  pen.textBaseline = 'middle';
  return pen;
}

/** Shows the lines that `describe(x, y)` returns for the point under the pointer, as text. */
function describeOnHover(canvas, describe) {
  const tip = document.getElementById('tip');
  canvas.addEventListener('pointerleave', () => { tip.hidden = true; });
  canvas.addEventListener('pointermove', (event) => {
    const lines = describe(event.offsetX, event.offsetY);
    tip.hidden = !lines;
    if (!lines) return;
    tip.replaceChildren(...lines.map((textContent) =>
      Object.assign(document.createElement('div'), { textContent })));
    const beside = (at, size, room) => `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
    tip.style.left = '0';
    tip.style.top = beside(event.clientY, tip.offsetHeight, innerHeight);
    tip.style.left = beside(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  });
}

/** Draws now, and again when the window's size or colour scheme changes. */
function keepDrawn(draw) {
  addEventListener('resize', draw);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
  draw();
  performance.mark('drawn');
}
