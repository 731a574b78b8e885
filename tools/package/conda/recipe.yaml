# Builds this checkout. docs/getting-started.md has the command.
context:
  llvm: "22"

package:
  name: tornado-compiler
  version: 0.1.0

source:
  path: ../../..

build:
  skip: not linux
  script:
    env:
      EXTRA_CMAKE_ARGS: ${{ env.get("EXTRA_CMAKE_ARGS", default="") }}
    content:
      - cmake -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DLLVM_ROOT=$PREFIX
        -DTORNADO_BUILD_SAMPLES=OFF $EXTRA_CMAKE_ARGS
      - cmake --build build-conda --parallel $CPU_COUNT
      - cmake --install build-conda

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
  host:
    - clangdev ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - libclang-cpp ${{ llvm }}.*
    - libllvm${{ llvm }}
    - cli11
    - nlohmann_json
    - opencl-headers
    - rapidjson
    - tomlplusplus
    - xxhash
  run:
    # For Clang's own headers.
    - clang-${{ llvm }}
    # conda's loader of OpenCL, with a link to the machine's own drivers.
    - ocl-icd-system
    - libllvm${{ llvm }}
  ignore_run_exports:
    from_package:
      - xxhash

tests:
  # It builds a marked loop, and runs it on each device.
  - script:
      - tornado doctor
    requirements:
      run:
        - gcc
        - pocl-cpu

about:
  summary: Runs marked C and C++ loops on OpenCL devices
  license: Apache-2.0
  license_file: LICENSE
