# shellcheck shell=bash disable=SC2034
# Where things are, for the scripts that source this file.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$(realpath -m "${ASC_BUILD_DIR:-$root/build}")
llvm=${ASC_LLVM_DIR:-/usr/lib/llvm-22}

# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"
