# shellcheck shell=bash
# Sourced by scripts/sanitize and scripts/fuzz, which set $root.

# Builds the targets into build/sanitize/KIND.
# usage: build_sanitized address|thread TARGET...
build_sanitized() {
  local folder=${root:?}/build/sanitize/$1 options=(-DTORNADO_SANITIZERS=thread)
  if [[ $1 != address && $1 != thread ]]; then
    echo "error: '$1' is neither address nor thread" >&2
    return 2
  elif [[ $1 == address ]]; then
    options=("-DTORNADO_SANITIZERS=address,undefined" -DTORNADO_BUILD_FUZZERS=ON)
  fi
  shift
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    options+=(-G Ninja -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19)
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING -DCMAKE_BUILD_TYPE=Sanitized \
    -DTORNADO_BUILD_TESTS=ON -DTORNADO_BUILD_SAMPLES=OFF "${options[@]}"
  cmake --build "$folder" --target "$@"
}
