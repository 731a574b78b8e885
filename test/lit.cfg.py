"""Configures lit. Run it on build/test, or on a path below that."""
import ctypes
import os
import platform
import re

import lit.formats

config = globals()["config"]

config.name = "Tornado"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "cases", "fuzz", "unit"]
config.test_source_root = os.path.join(config.source_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

cache = os.path.join(config.test_exec_root, "cache")
path = [
    os.path.join(config.build_root, "bin"),
    config.llvm_tools,
    config.environment["PATH"],
]
config.environment.update(
    PATH=os.pathsep.join(path),
    LC_ALL="C",
    TORNADO_DEVICE="cpu",
    TORNADO_CACHE_DIR=os.path.join(cache, "tornado"),
    POCL_CACHE_DIR=os.path.join(cache, "pocl"),
    # Otherwise PoCL compiles each kernel again for its group's size.
    POCL_WORK_GROUP_SPECIALIZATION="0",
    CCACHE_DIR=os.path.join(cache, "ccache"),
)

if platform.machine() == "x86_64":
    config.available_features.add("x86-64")
if len(os.sched_getaffinity(0)) > 1:
    config.available_features.add("several-cores")
if 1 < len(os.sched_getaffinity(0)) == os.cpu_count() <= 4:
    config.available_features.add("few-cores")
# Linux 6.7 can report written pages, unless a sandbox forbids userfaultfd.
release = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
if release >= (6, 7) and platform.machine() == "x86_64":
    userfaultfd, user_mode_only = 323, 1
    libc = ctypes.CDLL(None)
    made = libc.syscall(userfaultfd, user_mode_only | os.O_CLOEXEC)
    if made >= 0 and not config.sanitizers:
        config.available_features.add("page-watch")

# scripts/sanitize's runtime loads only into programs with the same sanitizers.
if config.sanitizers:
    config.available_features.update(
        f"sanitize-{name}" for name in config.sanitizers.split(","))
    # The glue's functions have their own names for the runtime's types.
    flag = f"-fsanitize={config.sanitizers} -fno-sanitize=function"
    for_c = "-fsanitize-link-c++-runtime -lstdc++ -Qunused-arguments"
    config.environment.update(
        TORNADO_HOST_CC=f"clang-19 {flag} {for_c}",
        TORNADO_HOST_CXX=f"clang++-19 {flag}",
    )

config.substitutions += [
    ("%{build}", config.build_root),
    ("%{source}", config.source_root),
    # Starts a test in an empty folder of its own.
    ("%{scratch}", "rm -rf %t && mkdir -p %t && cd %t"),
    # The same, with the test's `//--- name` parts as files in it.
    ("%{unpack}", "rm -rf %t && split-file %s %t && cd %t"),
    # Runs a program, and fails unless all of its marked loops, and at least
    # one, ran on the device.
    ("%{offloads}", os.path.join(config.test_source_root, "Inputs/offloads")),
    # Checks a profile: `%{totals} profile.json device_runs=2 host_runs=0`.
    ("%{totals}", os.path.join(config.test_source_root, "Inputs/totals")),
    # The same with conditions: `%{holds} profile.json 'host_runs > 0'`.
    ("%{holds}", os.path.join(config.test_source_root, "Inputs/holds")),
]
