"""Fails unless the Spack package agrees with the project's CMake files.

usage: check_spack.py CHECKOUT

The package is run against stand-ins that only record its calls. So this says
nothing of whether Spack accepts it, or has the packages that it names.
"""
import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

# Spack's name for each thing that CMake looks for. The compiler has threads.
PROVIDERS = {
    "CL/cl.h": "opencl-c-headers",
    "CLI11": "cli11",
    "Threads": "c",
    "nlohmann/json.hpp": "nlohmann-json",
    "nlohmann_json": "nlohmann-json",
    "rapidjson/encodedstream.h": "rapidjson",
    "toml++/toml.h": "tomlplusplus",
    "xxhash.h": "xxhash",
}


class Spec(dict):
    """Maps dependencies to their prefixes, for one choice of variants."""

    def __init__(self, variants, conditions):
        self.variants = variants
        super().__init__(
            (name, SimpleNamespace(prefix=f"/{name}"))
            for name, when in conditions.items()
            if not when or self.satisfies(when))

    def satisfies(self, condition):
        return self.variants[condition[1:]] == (condition[0] == "+")


class CMakePackage:
    def __init__(self, spec):
        self.spec = spec

    def define(self, name, value):
        return name, value

    def define_from_variant(self, name, variant):
        return name, self.spec.variants[variant]


class Recipe:
    """What a package.py declares."""

    def __init__(self, path):
        self.variants, self.versions, self.conditions = {}, {}, {}
        sys.modules["spack_repo.builtin.build_systems.cmake"] = (
            SimpleNamespace(CMakePackage=CMakePackage))
        sys.modules["spack.package"] = SimpleNamespace(
            depends_on=self.depends_on,
            license=lambda name: setattr(self, "license", name),
            requires=lambda condition: None,
            variant=lambda name, default, description:
                self.variants.update({name: default}),
            version=lambda name, branch: None)
        # Spack finds the class by the name of its folder.
        class_name = path.parent.name.title().replace("_", "")
        self.package = runpy.run_path(str(path))[class_name]

    def depends_on(self, spec, type=None, when=None):
        name, versions = re.match(r"([\w-]+)@?(\S*)", spec).groups()
        self.versions[name] = versions
        self.conditions[name] = when

    def arguments(self, **variants):
        spec = Spec({**self.variants, **variants}, self.conditions)
        return dict(self.package(spec).cmake_args())


def majors(ranges):
    """Turns `19,22:23` into {19, 22, 23}."""
    ends = (each.split(":") for each in ranges.split(","))
    return {major for each in ends
            for major in range(int(each[0]), int(each[-1]) + 1)}


def comparisons(root):
    """Yields a subject, the package's answer, and the project's."""
    def found(pattern, *globs):
        return {match for glob in globs for path in root.glob(glob)
                for match in re.findall(pattern, path.read_text())}

    [path] = root.glob("tools/package/spack/*/*/packages/*/package.py")
    recipe = Recipe(path)
    top, finder = "CMakeLists.txt", "lib/FindLlvm.cmake"

    yield "git URL", recipe.package.git, root.as_uri()
    yield ("licence", {recipe.license},
           found(r"license: (\S+)", "tools/package/conda/recipe.yaml"))
    yield ("version of CMake", {recipe.versions["cmake"]},
           {f"{least}:" for least in
            found(r"cmake_minimum_required\(VERSION ([\d.]+)", top)})

    [llvm] = found(r"set\(tornado_llvm_versions ([\d ]+)\)", finder)
    yield ("versions of LLVM", majors(recipe.versions["llvm"]),
           set(map(int, llvm.split())))

    needed = found(r"find_(?:package\(|path\(\w+ )(\S+) .*REQUIRED",
                   *(f"{folder}/**/CMakeLists.txt"
                     for folder in ("lib", "runtime", "tools")))
    yield ("dependencies", set(recipe.versions),
           {PROVIDERS.get(name, name) for name in needed}
           | {"c", "cxx", "cmake", "llvm"})

    known = (found(r"option\((\w+)", top)
             | found(r"\$\{(\w+_ROOT)\}", finder))
    for wanted in True, False:
        arguments = recipe.arguments(translator=wanted)
        yield "options", set(arguments), set(arguments) & known
        yield ("choice of the translator",
               arguments.get("TORNADO_BUILD_TRANSLATOR"), wanted)
        yield ("prefix of LLVM", arguments.get("LLVM_ROOT"),
               "/llvm" if wanted else None)


sys.exit("\n".join(
    f"{subject}: the package has {has}, and the project needs {needs}"
    for subject, has, needs in comparisons(Path(sys.argv[1]).resolve())
    if has != needs) or 0)
