"""Where things are, in the repository and in a packed folder."""
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
SCRIPTS = PACKAGE.parent
REPOSITORY = SCRIPTS.parent
SAMPLES = REPOSITORY / "samples"

PACKED_PROGRAMS = SCRIPTS / "programs"
PACKED_LIBRARIES = SCRIPTS / "libraries"
PACKED_SOURCES = SCRIPTS / "sources"
IS_PACKED = PACKED_PROGRAMS.is_dir()

SOURCES = PACKED_SOURCES if IS_PACKED else SAMPLES / "benchmarks"
