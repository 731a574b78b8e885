# Only Spack has these modules.
# mypy: disable-error-code="import"
from pathlib import Path

from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import depends_on, license, requires, variant, version


class TornadoCompiler(CMakePackage):
    """Runs marked C and C++ loops on OpenCL devices."""

    # The checkout that this file is in.
    git = Path(__file__).resolve().parents[7].as_uri()

    license("Apache-2.0")

    version("main", branch="main")

    variant("translator", default=True,
            description="Build the translator, the only part that needs LLVM")

    requires("platform=linux")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.20:", type="build")
    depends_on("cli11", type="build")
    depends_on("nlohmann-json", type="build")
    depends_on("opencl-c-headers", type="build")
    depends_on("rapidjson", type="build")
    depends_on("tomlplusplus", type="build")
    depends_on("xxhash", type="build")
    # Otherwise Clang's library has a second copy of LLVM.
    depends_on("llvm@19,22:23 +clang +llvm_dylib +link_llvm_dylib",
               when="+translator")

    def cmake_args(self) -> "list[str]":
        arguments = [
            self.define("TORNADO_BUILD_SAMPLES", False),
            self.define_from_variant("TORNADO_BUILD_TRANSLATOR", "translator"),
        ]
        if self.spec.satisfies("+translator"):
            arguments.append(
                self.define("LLVM_ROOT", self.spec["llvm"].prefix))
        return arguments
