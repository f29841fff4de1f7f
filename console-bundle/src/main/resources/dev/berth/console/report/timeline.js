// Bytes and addresses over time, for one run or several.

const AXES = { left: 68, right: 8, top: 8, bottom: 22 };
const NO_AXES = { left: 0, right: 0, top: 0, bottom: 0 };
const chart = document.getElementById('bytes');
const map = document.getElementById('map');
const reset = document.getElementById('reset');
const thumbnails = [...document.querySelectorAll('nav button')];

// Not Math.max(...values): there are too many for one call.
const most = (values, floor) => values.reduce((a, b) => Math.max(a, b), floor);
const least = (values, ceiling) => values.reduce((a, b) => Math.min(a, b), ceiling);
const summit = (offsets, sizes) => most(offsets.map((offset, i) => offset + sizes[i]), 1);

for (const run of tables) {
  const from = least(run.start, run.time[0] ?? 0);
  const to = most(data.marks, most(run.end, most(run.time, from + 1)));
  run.whole = { from, to, low: 0, high: Math.max(summit(run.offset, run.size), summit(run.gapOffset, run.gapSize)) };
}

let run = tables[0];
let zoom = null;
const visible = () => zoom ?? run.whole;

/** Converts between a range of times and bytes and the pixels inside a canvas's axes. */
function frameOf(canvas, { from, to, low, high }, { left, right, top, bottom }) {
  const width = canvas.clientWidth - left - right;
  const height = canvas.clientHeight - top - bottom;
  return {
    from, to, low, high, left, top, width, height,
    x: (time) => left + (time - from) / (to - from) * width,
    y: (size) => top + (high - size) / (high - low) * height,
    time: (x) => from + Math.min(1, Math.max(0, (x - left) / width)) * (to - from),
    size: (y) => high - Math.min(1, Math.max(0, (y - top) / height)) * (high - low),
    holds: (x, y) => x >= left && x < left + width && y >= top && y < top + height,
  };
}

const mapFrame = () => frameOf(map, visible(), AXES);
const chartFrame = () =>
  frameOf(chart, { ...visible(), low: 0, high: most(run.live, most(run.reserved, 1)) }, AXES);

function multiples(step, from, to) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step + 0);
}

/** Draws the grid and its labels, and then confines the pen to the inside. */
function drawAxes(pen, frame) {
  const byteStep = 2 ** Math.max(0, Math.ceil(Math.log2((frame.high - frame.low) * 26 / frame.height)));
  const decimals = Math.max(2, Math.ceil(Math.log10(frame.high / byteStep)));
  pen.textAlign = 'right';
  for (const size of multiples(byteStep, frame.low, frame.high)) {
    pen.fillStyle = colour('line');
    pen.fillRect(frame.left, Math.round(frame.y(size)), frame.width, 1);
    pen.fillStyle = colour('faint');
    pen.fillText(bytes(size, decimals), frame.left - 6, frame.y(size), frame.left - 6);
  }
  const room = 60 + pen.measureText(count(frame.to)).width;
  const rough = Math.max(1, (frame.to - frame.from) * room / frame.width);
  const power = 10 ** Math.floor(Math.log10(rough));
  const timeStep = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const baseline = frame.top + frame.height + 13;
  pen.fillStyle = colour('faint');
  pen.fillText(data.clock, frame.left - 22, baseline);
  pen.textAlign = 'center';
  for (const time of multiples(timeStep, frame.from, frame.to)) {
    const half = pen.measureText(count(time)).width / 2;
    const x = Math.max(frame.left + half - 8, Math.min(frame.x(time), frame.left + frame.width - half));
    pen.fillText(count(time), x, baseline);
  }
  pen.beginPath();
  pen.rect(frame.left, frame.top, frame.width, frame.height);
  pen.clip();
}

/** A seam keeps large neighbours of one colour apart, and a floor keeps tiny ones from vanishing. */
const legible = (pixels) => (pixels > 3 ? pixels - 0.6 : Math.max(pixels, 0.2));

function drawBuffers(pen, frame, { label, start, end, offset, size }) {
  colour('buffers').split(/\s+/).forEach((ink, hue, inks) => {
    pen.fillStyle = ink;
    for (let i = 0; i < size.length; i++) {
      if (label[i] % inks.length !== hue || end[i] <= frame.from || start[i] >= frame.to) continue;
      const x = frame.x(start[i]);
      const y = frame.y(offset[i] + size[i]);
      const width = frame.x(end[i]) - x;
      const height = frame.y(offset[i]) - y;
      pen.fillRect(x, y, legible(width), legible(height));
    }
  });
}

/** A buffer is live from its event to the next, so the peak lies half a step after its event. */
const peakX = (frame) => frame.x(run.peak[0] + 0.5);

function drawMarks(pen, frame) {
  pen.fillStyle = colour('text');
  for (let y = frame.top; y < frame.top + frame.height; y += 7) pen.fillRect(Math.round(peakX(frame)), y, 1, 4);
  pen.fillStyle = colour('failure');
  for (const time of data.marks) pen.fillRect(frame.x(time) - 2, frame.top, 3, frame.height);
}

function drawChart() {
  const pen = penFor(chart);
  const frame = chartFrame();
  drawAxes(pen, frame);
  for (const series of ['reserved', 'live']) {
    pen.beginPath();
    pen.moveTo(frame.x(run.time[0]), frame.y(0));
    run.time.forEach((time, i) => {
      pen.lineTo(frame.x(time), frame.y(run[series][i]));
      pen.lineTo(frame.x(run.time[i + 1] ?? run.whole.to), frame.y(run[series][i]));
    });
    pen.lineTo(frame.x(run.whole.to), frame.y(0));
    pen.fillStyle = colour(series);
    pen.fill();
  }
  drawMarks(pen, frame);
}

function drawMap() {
  const pen = penFor(map);
  const frame = mapFrame();
  drawAxes(pen, frame);
  drawBuffers(pen, frame, run);
  drawMarks(pen, frame);
  pen.fillStyle = colour('gap');
  run.gapOffset.forEach((offset, i) => {
    const y = frame.y(offset + run.gapSize[i]);
    pen.fillRect(peakX(frame) - 4, y, 9, frame.y(offset) - y);
  });
}

function drawThumbnails() {
  thumbnails.forEach((button, i) => {
    const canvas = button.querySelector('canvas');
    const pen = penFor(canvas);
    const frame = frameOf(canvas, tables[i].whole, NO_AXES);
    pen.fillStyle = colour('page');
    pen.fillRect(0, 0, frame.width, frame.height);
    drawBuffers(pen, frame, tables[i]);
  });
}

function show(chosen, range) {
  run = chosen;
  zoom = range;
  reset.hidden = !zoom;
  thumbnails.forEach((button, i) => button.setAttribute('aria-pressed', tables[i] === run));
  document.querySelectorAll('.peak').forEach((part, i) => { part.hidden = tables[i] !== run; });
  drawChart();
  drawMap();
}

describeOnHover(chart, (x, y) => {
  const frame = chartFrame();
  const i = run.time.findLastIndex((time) => time <= frame.time(x));
  return frame.holds(x, y) && i >= 0 &&
    [`${data.clock} ${count(run.time[i])}`, `${bytes(run.live[i])} live`, `${bytes(run.reserved[i])} reserved`];
});

describeOnHover(map, (x, y) => {
  const frame = mapFrame();
  if (!frame.holds(x, y)) return null;
  const time = frame.time(x);
  const address = frame.size(y);
  const exactly = (size) => (size < 1024 ? bytes(size) : `${bytes(size)} (${count(size)} bytes)`);
  const gap = Math.abs(x - peakX(frame)) > 5 ? -1 :
    run.gapOffset.findIndex((offset, i) => offset <= address && address < offset + run.gapSize[i]);
  if (gap >= 0) return ['Gap at the peak', exactly(run.gapSize[gap]), `at offset ${count(run.gapOffset[gap])}`];
  const i = run.offset.findIndex((offset, j) =>
    run.start[j] <= time && time < run.end[j] && offset <= address && address < offset + run.size[j]);
  return i >= 0 && [
    data.labels[run.label[i]],
    exactly(run.size[i]),
    `at offset ${count(run.offset[i])}`,
    `from ${data.clock} ${count(run.start[i])} to ${count(run.end[i])}`,
  ];
});

let drag = null;
map.addEventListener('pointerdown', (event) => {
  if (event.button !== 0) return;
  map.setPointerCapture(event.pointerId);
  drag = { x: event.offsetX, y: event.offsetY, picture: map.getContext('2d').getImageData(0, 0, map.width, map.height) };
});
map.addEventListener('pointermove', (event) => {
  if (!drag) return;
  const pen = map.getContext('2d');
  pen.putImageData(drag.picture, 0, 0);
  pen.strokeStyle = colour('text');
  pen.strokeRect(drag.x, drag.y, event.offsetX - drag.x, event.offsetY - drag.y);
});
map.addEventListener('pointercancel', () => { drag = null; drawMap(); });
map.addEventListener('pointerup', (event) => {
  if (!drag) return;
  const frame = mapFrame();
  // A drag along one axis leaves the other as it is.
  const span = (a, b, convert, whole) => {
    const ends = [Math.floor(Math.min(convert(a), convert(b))), Math.ceil(Math.max(convert(a), convert(b)))];
    return Math.abs(a - b) > 8 && ends[0] < ends[1] ? ends : whole;
  };
  const [from, to] = span(drag.x, event.offsetX, frame.time, [frame.from, frame.to]);
  const [low, high] = span(drag.y, event.offsetY, frame.size, [frame.low, frame.high]);
  const moved = Math.hypot(drag.x - event.offsetX, drag.y - event.offsetY) > 8;
  drag = null;
  show(run, moved ? { from, to, low, high } : zoom);
});
map.addEventListener('dblclick', () => show(run, null));
reset.addEventListener('click', () => show(run, null));
thumbnails.forEach((button, i) => button.addEventListener('click', () => show(tables[i], null)));

keepDrawn(() => {
  drawThumbnails();
  show(run, zoom);
});
