#include "acl/acl.h"

#include <stdio.h>

void runFirst(int *x);
void runSecond(int *x);

int main() {
  aclrtSetDevice(0);
  int *x = nullptr, result = 0;
  aclrtMalloc((void **)&x, sizeof(int), ACL_MEM_MALLOC_HUGE_FIRST);
  runFirst(x);
  runSecond(x);
  const aclError error = aclrtSynchronizeDevice();
  aclrtMemcpy(&result, sizeof(int), x, sizeof(int), ACL_MEMCPY_DEVICE_TO_HOST);
  printf("digits %d\n", result);
  return error != ACL_SUCCESS;
}
