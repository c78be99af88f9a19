// What the headers refuse by themselves.
//
// RUN: %asc_verify %s

#include <asc_builtins.h>

struct Pair {};
// expected-note@+1 {{'Owner' defined here}}
struct Owner {
  ~Owner();
};
// expected-note@+1 {{in instantiation of template class 'asc::GlobalTensor<Pair>' requested here}}
asc::GlobalTensor<Pair> global;
// expected-note@+1 {{in instantiation of template class 'asc::LocalTensor<const float>' requested here}}
asc::LocalTensor<const float> local;
// expected-note@+1 {{in instantiation of template class 'asc::DeviceBuffer<Owner>' requested here}}
asc::DeviceBuffer<Owner> buffer(1);

[[asc::kernel]] void readOnly(const float *in) {
  // expected-note@+1 {{in instantiation of member function 'asc::GlobalTensor<const float>::set_value' requested here}}
  asc::GlobalTensor(in).set_value(0, 1);
}
// expected-error@*:* {{a tensor holds integers or floating-point numbers}}
// expected-error@*:* {{a tensor holds integers or floating-point numbers}}
// expected-error@*:* {{the elements of a DeviceBuffer must be trivially copyable}}
// expected-note@*:* {{'Owner' is not trivially copyable}}
// expected-note@*:* {{because it has a user-provided destructor}}
// expected-error@*:* {{the tensor is read-only}}
