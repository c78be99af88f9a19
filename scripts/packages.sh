# shellcheck shell=bash
# Installs Debian packages. Source this file, then call install_packages.

# install_packages NAME...: installs those of the packages that are missing.
# Everything it prints goes to stderr.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "note: this is not Debian; assuming the equivalents of: $*" >&2
    return
  fi

  local name missing=()
  for name in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$name" 2>/dev/null) != \
      ?(* )installed\ * ]]; then
      missing+=("$name")
    fi
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive
    apt-get -qq -o DPkg::Lock::Timeout=600)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "error: packages are missing, and there is no sudo. As root, run:" >&2
      echo "  apt-get update && apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi

  echo "Installing with apt-get: ${missing[*]}" >&2
  # One unreachable source fails the update, yet may not be one that we need.
  "${apt[@]}" update </dev/null >&2 || true
  if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" \
    </dev/null >&2; then
    echo "error: could not install: ${missing[*]}" >&2
    echo "note: Debian 12 has LLVM 22 in its bookworm-security suite" >&2
    return 1
  fi
}
