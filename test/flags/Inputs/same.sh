#!/usr/bin/env bash
# Usage: same.sh ARGUMENT...
#
# Builds a program, and compares all that it prints with the file `expected`.
set -euo pipefail

asc-clang++ "$@" -o program
ASC_THREADS=4 ./program 2>&1 | diff expected -
