"""The language, flags and settings that the programs of one build share."""
from dataclasses import dataclass, replace
from functools import cache
from random import Random

# Seeds keep their flags for this many rounds through the kinds, so that each
# build has enough programs to pay for the compilers' start.
_ROUNDS = 20

_LEVELS = ("-O0", "-O0", "-O1", "-O1", "-O2", "-O2", "-O3", "-Os", "-Og",
           "--optimize=1", "-Ofast -O2")
_C_STANDARDS = ("-std=c99", "-std=c11", "-std=gnu11", "--std=c17", "--std c11")
_CPP_STANDARDS = ("-std=c++11", "-std=c++14", "-std=gnu++17", "-std=c++20",
                  "--std=c++20", "--std c++17")
_CHARACTERS = ("-funsigned-char", "--unsigned-char", "-fno-signed-char",
               "-funsigned-char -fsigned-char")
_WRAPPING = ("-fwrapv", "--wrapv", "-fno-wrapv -fwrapv",
             "-fno-strict-overflow")
_ENUMERATIONS = ("-fshort-enums", "--short-enums",
                 "-fshort-enums -fno-short-enums")
_POSITIONS = ("-fPIC", "-fPIC", "--PIC", "-fPIE")
_ONLY_GCC_KNOWS = ("--unsigned-char", "--wrapv", "--short-enums", "--PIC")


@dataclass(frozen=True)
class Flavour:
    cpp: bool = False
    openmp: bool = False
    several_files: bool = False
    zero_copy: bool = False
    mode: str = "in-order"
    options: tuple[str, ...] = ()

    @property
    def wraps(self) -> bool:
        """Whether signed overflow is defined."""
        return any(option in _WRAPPING for option in self.options)

    @property
    def environment(self) -> dict[str, str]:
        if not self.openmp:
            return {}
        return {"OMP_NUM_THREADS": "3", "OMP_DYNAMIC": "false",
                "OMP_WAIT_POLICY": "passive"}

    @property
    def tornado_flags(self) -> list[str]:
        return (["--tornado-from=openmp"] * self.openmp
                + ["--tornado-whole-program"] * self.several_files)

    def flags(self, host: str) -> list[str]:
        """For both builds."""
        flags = " ".join(self.options).split() + ["-fopenmp"] * self.openmp
        return [f"-f{flag[2:]}" if host != "gcc" and flag in _ONLY_GCC_KNOWS
                else flag for flag in flags]


_KINDS = (Flavour(), Flavour(openmp=True), Flavour(cpp=True),
          Flavour(several_files=True), Flavour(zero_copy=True),
          Flavour(mode="out-of-order"), Flavour(cpp=True, openmp=True),
          Flavour(cpp=True, several_files=True, mode="out-of-order"),
          Flavour(openmp=True, several_files=True),
          Flavour(cpp=True, zero_copy=True))


@cache
def _with_options(kind: int, period: int) -> Flavour:
    random, flavour = Random(period * len(_KINDS) + kind), _KINDS[kind]
    standards = _CPP_STANDARDS if flavour.cpp else _C_STANDARDS
    options = [random.choice(_LEVELS)] + [
        random.choice(group)
        for group, chance in ((standards, 0.6), (_CHARACTERS, 0.35),
                              (_WRAPPING, 0.35), (_ENUMERATIONS, 0.35),
                              (_POSITIONS, 0.3))
        if random.random() < chance]
    random.shuffle(options)
    return replace(flavour, options=tuple(options))


def flavour_of(seed: int) -> Flavour:
    rounds, kind = divmod(seed, len(_KINDS))
    return _with_options(kind, rounds // _ROUNDS)
