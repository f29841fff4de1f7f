"""Writes the sample files beside this script. They model programs; none was recorded from one."""

import gzip
import pickle
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
MIB = 1 << 20


def training_events() -> Iterator[tuple[str, int]]:
    """Yields (tensor, bytes) for an allocation and (tensor, 0) for a free."""
    layers, batch, width, heads, vocabulary = 4, 8, 256, 4, 4000
    weights = {"qkv": 3 * width, "out": width, "up": 4 * width, "down": 4 * width, "norm": 2}
    for copy in ("weight", "mean", "variance"):
        yield f"{copy}.embedding", 4 * vocabulary * width
        for layer in range(layers):
            for name, rows in weights.items():
                yield f"{copy}.{layer}.{name}", 4 * rows * width

    for length in (96, 176, 64, 208, 144, 192):
        hidden = 4 * batch * length * width
        scores = 4 * batch * heads * length * length
        logits = 4 * batch * length * vocabulary
        saved = {"norm": hidden, "qkv": 3 * hidden, "out": scores, "up": 4 * hidden, "down": hidden}
        yield "tokens", 8 * batch * length
        for layer in range(layers):
            for name, size in saved.items():
                yield "workspace", size
                yield f"saved.{layer}.{name}", size
                yield "workspace", 0
        yield from [("logits", logits), ("loss", 4), ("flowing", logits), ("logits", 0)]
        for layer in reversed(range(layers)):
            for name, size in reversed(saved.items()):
                yield f"gradient.{layer}.{name}", 4 * weights[name] * width
                yield from [("flowing", 0), ("flowing", size), (f"saved.{layer}.{name}", 0)]
        yield from [("flowing", 0), ("loss", 0), ("tokens", 0)]
        for layer in range(layers):
            for name, rows in weights.items():
                yield "update", 4 * rows * width
                yield from [("update", 0), (f"gradient.{layer}.{name}", 0)]


def training_log() -> str:
    rows = ["Thread,Time,Action,Pointer,Size,Stream"]
    live: dict[str, tuple[int, int]] = {}
    for event, (tensor, size) in enumerate(training_events()):
        action = "allocate" if size else "free"
        if size:
            live[tensor] = ((event + 1) << 28, size)
        pointer, size = live[tensor] if size else live.pop(tensor)
        rows.append(f"1,00:00:00.{event * 50:06},{action},{pointer:#x},{size},0x0")
    return "\n".join(rows) + "\n"


def unet_lifetimes() -> str:
    """One inference: each operator's output lives until its last reader has run."""
    tensors: dict[str, list[int]] = {}

    def operator(name: str, side: int, channels: int, *inputs: str) -> str:
        step = len(tensors)
        for read in inputs:
            tensors[read][1] = step + 1
        tensors[name] = [step, step + 1, 4 * side * side * channels]
        return name

    def residual(name: str, side: int, channels: int, x: str) -> str:
        wide = operator(f"{name}.expand", side, 3 * channels, x)
        narrow = operator(f"{name}.project", side, channels, wide)
        return operator(f"{name}.add", side, channels, x, narrow)

    levels = [(128, 8), (64, 40), (32, 96), (16, 320)]
    x = operator("image", 128, 3)
    skips = []
    for level, (side, channels) in enumerate(levels):
        x = residual(f"down{level}", side, channels, operator(f"down{level}.in", side, channels, x))
        skips.append(x)
    for level, (side, channels) in reversed(list(enumerate(levels[:-1]))):
        x = operator(f"up{level}.scale", side, channels, x)
        x = operator(f"up{level}.join", side, 2 * channels, x, skips[level])
        x = residual(f"up{level}", side, channels, operator(f"up{level}.in", side, channels, x))
    operator("mask", 128, 2, x)
    rows = (f"{name},{lower},{upper},{size}\n" for name, (lower, upper, size) in tensors.items())
    return "id,lower,upper,size\n" + "".join(rows)


def fragmented_snapshot() -> bytes:
    """A server on a 2 GiB device, whose caches split the segments that its scores leave."""
    history: list[dict[str, object]] = []
    segments: list[dict[str, object]] = []

    def frames(file: str, line: int, name: str) -> list[dict[str, object]]:
        return [{"filename": file, "line": line, "name": name}]

    def note(action: str, address: int, size: int, stack: list[dict[str, object]]) -> None:
        history.append(dict(action=action, addr=address, size=size, stream=0, frames=stack))

    def segment(total: int, kept: int, holder: list[dict[str, object]]) -> None:
        address = (len(segments) + 16) << 30
        note("segment_alloc", address, total, holder)
        if kept < total:
            for action in ("alloc", "free_requested", "free_completed"):
                note(action, address, total, attend)
        note("alloc", address, kept, holder)
        live = dict(address=address, size=kept, requested_size=kept, state="active_allocated")
        idle = dict(address=address + kept, size=total - kept, requested_size=0, state="inactive")
        blocks = [{**live, "frames": holder}, {**idle, "frames": []}][: 1 + (kept < total)]
        segments.append(dict(device=0, address=address, total_size=total, stream=0, blocks=blocks))

    attend = frames("server/attention.py", 58, "attend")
    for _ in range(6):
        segment(128 * MIB, 128 * MIB, frames("server/model.py", 21, "load_weights"))
    for size in (160, 192, 224, 256, 288):
        segment(size * MIB, size * MIB // 2, frames("server/cache.py", 34, "grow"))
    history.append(dict(action="oom", size=320 * MIB, device_free=160 * MIB, frames=attend))
    snapshot = {"segments": segments, "device_traces": [history]}
    return gzip.compress(pickle.dumps(snapshot, protocol=4), mtime=0)


if __name__ == "__main__":
    (HERE / "train-step.csv").write_bytes(training_log().encode())
    (HERE / "unet-lifetimes.csv").write_bytes(unet_lifetimes().encode())
    (HERE / "out-of-memory.pickle.gz").write_bytes(fragmented_snapshot())
