// What a kernel cannot call, with the chain of calls that leads there.
//
// RUN: %asc_verify -std=c++20 %s

#include <asc_builtins.h>

#include <array>
#include <cmath>
#include <coroutine>
#include <cstdarg>

int odd(int n);
// expected-note@+1 {{called from 'even'}}
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
// expected-error@+1 {{a kernel cannot have recursion, and this call of 'even' is recursive}}
int odd(int n) { return n == 0 ? 0 : even(n - 1); }
// expected-note@+1 {{called from kernel 'recursion'}}
[[asc::kernel]] void recursion(int *out) { *out = even(*out); }

int undefined(int);
// expected-error@+1 {{a kernel cannot call 'undefined', which is not defined in this translation unit}}
int inner(int n) { return undefined(n); }
// expected-note@+1 {{called from 'outer'}}
int outer(int n) { return inner(n); }
// expected-note@+1 {{called from kernel 'chain'}}
[[asc::kernel]] void chain(int *out) { *out = outer(*out); }

[[asc::kernel]] void heap(int **out) {
  // expected-error@+1 {{a kernel has no heap, so it cannot use 'operator delete'}}
  delete *out;
  // expected-error@+1 {{a kernel has no heap, so it cannot use 'operator new'}}
  *out = new int;
}

[[asc::kernel]] void throws(int *out, std::array<int, 2> values) {
  if (*out < 0)
    // expected-error@+1 {{a kernel cannot throw}}
    throw 1;
  // expected-error@+1 {{a kernel cannot throw}}
  *out = values.at(*out);
}

struct Base {
  virtual int get();
};
struct Derived : Base {};
[[asc::kernel]] void dynamic(Base *object, int *out) {
  // expected-error@+1 {{a kernel cannot make an indirect call whose target is known only at run time}}
  out[0] = object->get();
  // expected-error@+1 {{a kernel cannot use 'dynamic_cast'}}
  out[1] = dynamic_cast<Derived *>(object) != nullptr;
}

int first(int count, ...) {
  va_list rest;
  // expected-error@+1 {{a kernel cannot read variadic arguments; use a parameter pack}}
  __builtin_va_start(rest, count);
  const int value = va_arg(rest, int);
  va_end(rest);
  return value;
}
// expected-note@+1 {{called from kernel 'variadic'}}
[[asc::kernel]] void variadic(int *out) { *out = first(1, 2); }

[[asc::kernel]] void math(float *out) {
  // expected-error@+1 {{a kernel cannot call 'pow', which the device's scalar unit lacks}}
  out[0] = std::pow(out[0], out[1]);
  // expected-error@+1 {{a kernel cannot call 'fmod', which the device's scalar unit lacks}}
  out[1] = std::fmod(out[0], out[1]);
}

// NOLINTBEGIN(*-naming): the language has chosen these names.
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
// NOLINTEND(*-naming)
// expected-error@+1 {{a kernel cannot call a coroutine}}
Task task() { co_return; }
// expected-note@+1 {{called from kernel 'coroutine'}}
[[asc::kernel]] void coroutine() { task(); }
