#include "../abi.h"
