"""Writes the corner of a room, seen by a moving camera, in each layout."""
import struct
import zlib
from pathlib import Path

import numpy as np

PLACES = [(0, 0, 0), (0.02, 0.03, 0.01), (0.04, 0.05, 0.03)]
ROLLS = [0.3, 0.31, 0.32]


def view(frame, fx, fy):
    """Depths, and the lengths of their rays. y points up if fy < 0."""
    u, v = np.meshgrid(np.arange(640) - 319.5, np.arange(480) - 239.5)
    x, y = u / fx, v / fy
    cosine, sine = np.cos(ROLLS[frame]), np.sin(ROLLS[frame])
    rays = [cosine * x - sine * y, sine * x + cosine * y, np.ones_like(x)]
    walls = np.array([(1, 0.5, 1), (-1, 0.5, 1), (0, -1, 1)])
    depth = np.min([(2 - wall @ PLACES[frame]) / np.tensordot(wall, rays, 1)
                    .clip(0.01) for wall in walls], axis=0)
    return depth, np.sqrt(x * x + y * y + 1)


def pose_line(time, frame):
    half = ROLLS[frame] / 2
    numbers = (time, *PLACES[frame], 0, 0, np.sin(half), np.cos(half))
    return " ".join(map(str, numbers)) + "\n"


def write(path, data):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)


def png(depth):
    def chunk(data):
        return (struct.pack(">I", len(data) - 4) + data
                + struct.pack(">I", zlib.crc32(data)))

    rows = b"".join(b"\0" + row.tobytes()
                    for row in np.rint(depth * 5000).astype(">u2"))
    header = struct.pack(">IIBBBBB", *depth.shape[::-1], 16, 0, 0, 0, 0)
    # The gamma must not be applied to depths.
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [
        b"IHDR" + header, b"gAMA" + struct.pack(">I", 45455),
        b"IDAT" + zlib.compress(rows, 1), b"IEND"]))


frames = range(len(PLACES))
times = [1305031102.16 + frame / 30 for frame in frames]
for frame in frames:
    write(f"tum/depth/{frame}.png", png(view(frame, 525, 525)[0]))
    depth, lengths = view(frame, 481.2, -480)
    write(f"icl/depth/{frame}.png", png(depth))
    write(f"text/scene_00_{frame:04}.depth",
          " ".join(map("{:.4f}".format, (depth * lengths).flat)))
write("tum/depth.txt", "# depth maps\n\n" + "".join(
    f"{times[frame]} depth/{frame}.png\r\n" for frame in frames))
write("tum/groundtruth.txt", "# timestamp tx ty tz qx qy qz qw\n" + "".join(
    pose_line(times[frame] + 0.004, frame) for frame in frames))
write("icl/associations.txt", "".join(
    f"{frame} depth/{frame}.png {frame} rgb/{frame}.png\n"
    for frame in frames))
# As in the real files, frame 0 has no pose.
for folder in ("icl", "text"):
    write(f"{folder}/room.gt.freiburg",
          "".join(pose_line(frame, frame) for frame in frames[1:]))
write("blank.png", png(np.zeros((480, 640))))
write("small.png", png(np.zeros((48, 64))))
