// What Results.cpp includes, so that a test can precompile it.

#ifndef RESULTS_H
#define RESULTS_H

#include <asc_builtins.h>

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <vector>

#endif // RESULTS_H
