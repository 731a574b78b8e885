"""Writes PNG files into the current folder, without the sample's writer."""
import struct
import zlib
from pathlib import Path

PALETTE, RGBA = 3, 6


def chunk(kind: bytes, data: bytes) -> bytes:
    return (struct.pack(">I", len(data)) + kind + data
            + struct.pack(">I", zlib.crc32(kind + data)))


def png(width: int, height: int, colour_type: int, rows: list[bytes],
        palette: bytes = b"", interlaced: bool = False) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0,
                         interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + (chunk(b"PLTE", palette) if palette else b"")
            + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + r for r in rows)))
            + chunk(b"IEND", b""))


# The first three hold the picture in step.ppm.
LEFT, RIGHT = bytes([10, 200, 50]), bytes([90, 100, 50])
ROW = bytes([0, 0, 1, 1])
with_alpha = png(4, 2, RGBA,
                 [(LEFT + b"\x20") * 2 + (RIGHT + b"\xf0") * 2] * 2)
FILES = {
    "alpha": with_alpha,
    "palette": png(4, 2, PALETTE, [ROW, ROW], LEFT + RIGHT),
    "interlaced": png(4, 2, PALETTE, [ROW[:1], ROW[2:3], ROW[1::2], ROW],
                      LEFT + RIGHT, interlaced=True),
    "truncated": with_alpha[:-20],
    "corrupt": with_alpha.replace(b"IHDR\0\0\0\4", b"IHDR\0\0\0\5"),
    "huge": png(900000, 900000, RGBA, []),
}
for name, content in FILES.items():
    Path(f"{name}.png").write_bytes(content)
