// A pool's segments end to end, wrapped into rows like text.

const ROWS = 16;
const LEFT = 68;
const map = document.getElementById('map');
const [pool] = tables;

let total = 0;
const starts = pool.size.map((size) => (total += size) - size);
const rowBytes = 2 ** Math.ceil(Math.log2(Math.max(1, total / ROWS)));
const rows = Math.max(1, Math.ceil(total / rowBytes));
const rowHeight = () => map.clientHeight / rows;
const scale = () => (map.clientWidth - LEFT) / rowBytes;

function draw() {
  const pen = penFor(map);
  const [height, pixelsPerByte] = [rowHeight(), scale()];
  const inks = Object.fromEntries(['live', 'pinned', 'cached', 'pending', 'free', 'text'].map((use) => [use, colour(use)]));
  pen.textAlign = 'right';
  pen.fillStyle = colour('faint');
  for (let row = 0; row < rows; row++) pen.fillText(bytes(row * rowBytes), LEFT - 8, (row + 0.5) * height);
  starts.forEach((start, i) => {
    pen.fillStyle = inks[data.labels[pool.use[i]]];
    const end = start + pool.size[i];
    for (let row = Math.floor(start / rowBytes); row * rowBytes < end; row++) {
      const from = Math.max(0, start - row * rowBytes) * pixelsPerByte;
      const width = Math.min(rowBytes, end - row * rowBytes) * pixelsPerByte - from;
      pen.fillRect(LEFT + from, row * height + 3, width > 3 ? width - 1 : width, height - 6);
    }
    if (pool.offset[i] === 0 && pool.size[i] * pixelsPerByte > 3) {
      pen.fillStyle = inks.text;
      pen.fillRect(LEFT + start % rowBytes * pixelsPerByte - 1, Math.floor(start / rowBytes) * height + 1, 2, height - 2);
    }
  });
}

describeOnHover(map, (x, y) => {
  const at = Math.floor(y / rowHeight()) * rowBytes + (x - LEFT) / scale();
  if (x < LEFT || at < 0 || at >= total) return null;
  const i = starts.findLastIndex((start) => start <= at);
  const [holder, use] = [data.labels[pool.label[i]], data.labels[pool.use[i]]];
  const segment = pool.segment[i];
  return [
    ...(holder ? [holder, `buffer ${pool.id[i]}, ${use}`] : [use]),
    `${bytes(pool.size[i])} at offset ${count(pool.offset[i])}`,
    `segment ${segment + 1} on ${data.labels[pool.device[segment]]}`,
  ];
});

keepDrawn(draw);
