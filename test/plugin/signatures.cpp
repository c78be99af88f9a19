// What cannot be a kernel, and what a kernel cannot take.
//
// RUN: %asc_verify -ferror-limit=0 %s

#include <asc_builtins.h>

struct Owner {
  ~Owner();
};
struct alignas(128) Aligned {};
struct Borrower {
  int &value;
};
struct Derived : Borrower {};
struct Nested {
  Borrower parts[2];
};
struct Large {
  char bytes[1 << 20];
};

// expected-error@+1 {{a kernel cannot take 'int &', which is a reference}}
[[asc::kernel]] void reference(int &) {}
// expected-error@+1 {{a kernel cannot take 'void (*)()', which is a pointer to a function or member}}
[[asc::kernel]] void function(void (*)()) {}
// expected-error@+1 {{a kernel cannot take 'int Large::*', which is a pointer to a function or member}}
[[asc::kernel]] void member(int Large::*) {}
// expected-error@+1 {{a kernel cannot take '__int128', which is a scalar that the device lacks}}
[[asc::kernel]] void wide(__int128) {}
// expected-error@+1 {{a kernel cannot take '_Complex float', which is neither a scalar, a pointer nor a struct}}
[[asc::kernel]] void complex(_Complex float) {}
// expected-error@+1 {{a kernel cannot take 'Owner', which is not trivially copyable}}
[[asc::kernel]] void owner(Owner) {}
// expected-error@+1 {{a kernel cannot take 'Aligned', which is aligned to more than 64 bytes}}
[[asc::kernel]] void aligned(Aligned) {}
// expected-error@+1 {{a kernel cannot take 'Borrower', which is a struct with a reference}}
[[asc::kernel]] void borrower(Borrower) {}
// expected-error@+1 {{a kernel cannot take 'Derived', which is a struct with a reference}}
[[asc::kernel]] void derived(Derived) {}
// expected-error@+1 {{a kernel cannot take 'Nested', which is a struct with a reference}}
[[asc::kernel]] void nested(Nested) {}
// expected-error@+1 {{the arguments take 1048576 bytes; a kernel may have 32768}}
[[asc::kernel]] void large(Large) {}
// expected-error@+1 {{a kernel cannot be variadic}}
[[asc::kernel]] void variadic(int, ...) {}
// expected-error@+1 {{a kernel must return 'void'}}
[[asc::kernel]] int result();
// expected-error@+1 {{a kernel cannot be 'constexpr'}}
[[asc::kernel]] constexpr void constant() {}
// expected-error@+1 {{a kernel cannot have several versions or be an alias}}
[[asc::kernel, gnu::alias("other")]] void alias();

struct Class {
  // expected-error@+1 {{a kernel cannot be a non-static member function}}
  [[asc::kernel]] void method() {}
  // expected-error@+1 {{a kernel must return 'void'}}
  [[asc::kernel]] friend int befriended() { return 0; }
};

template <class T>
// expected-error@+1 {{a kernel cannot take 'int &', which is a reference}}
[[asc::kernel]] void generic(T) {}
template void generic<int &>(int &);

// expected-error@+1 {{'asc::vector' needs 'asc::kernel' beside it}}
[[asc::vector]] void kindAlone() {}
// expected-error@+1 {{'asc::cube' contradicts 'asc::mix'}}
[[asc::kernel, asc::cube, asc::mix]] void twoKinds() {}
