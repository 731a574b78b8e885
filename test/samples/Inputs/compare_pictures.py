"""Fails unless RGBA PNGs show something, and nearly the same as the first."""
import ctypes
import sys

import numpy as np


def read(path):
    # libpng's png_image, whose format is at byte 20.
    png, image = ctypes.CDLL("libpng16.so.16"), (ctypes.c_uint32 * 32)()
    image[2] = 1
    assert png.png_image_begin_read_from_file(image, path.encode()), path
    width, height, layout = image[3:6]
    assert layout == 3, "not RGBA"
    pixels = np.empty((height, width, 4), np.uint8)
    assert png.png_image_finish_read(
        image, None, ctypes.c_void_p(pixels.ctypes.data), 0, None), path
    return pixels[..., :3].astype(int)


first, *others = map(read, sys.argv[1:])
assert np.mean(first > 80) > 0.6 and first.std() > 20
for other in others:
    assert np.mean(abs(other - first) > 8) < 0.01
