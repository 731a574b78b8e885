# shellcheck shell=bash
# Sourced by the other scripts, for install_packages.

# Prints debian, fedora, arch, suse or other. A derived distribution counts as its parent.
distribution_family() {
  local name
  # shellcheck source=/dev/null
  for name in $(source "${OS_RELEASE:-/etc/os-release}" 2>/dev/null && echo "${ID-} ${ID_LIKE-}"); do
    case $name in
      debian | ubuntu) echo debian ;;
      fedora | rhel | centos) echo fedora ;;
      arch) echo arch ;;
      suse | opensuse*) echo suse ;;
      *) continue ;;
    esac
    return
  done
  echo other
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if [[ $(distribution_family) != debian ]]; then
    echo "note: this is not Debian, so see to the equivalents of these yourself: $*" >&2
    return
  fi

  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "error: there is no sudo here; as root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}"
  "${apt[@]}" update -qq

  # An older release lacks some, such as LLVM 19. CMake says so if no other copy is there.
  local available=()
  for package in "${missing[@]}"; do
    if apt-cache show "$package" >/dev/null 2>&1; then
      available+=("$package")
    else
      echo "note: this release has no package $package" >&2
    fi
  done
  ((${#available[@]})) || return 0
  "${apt[@]}" install -y -qq --no-install-recommends "${available[@]}"
}
