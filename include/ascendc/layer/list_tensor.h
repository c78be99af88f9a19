//===- list_tensor.h - Lists of tensors in Ascend C -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_LIST_TENSOR_H
#define ASC_ASCENDC_LAYER_LIST_TENSOR_H

#include "../../asc/list_tensor.h"
#include "tensor.h"

namespace AscendC {

template <class T>
class TensorDesc : public asc::TensorDesc<T> {
public:
  ASC_BUILTIN void SetShapeAddr(uint64_t *shape) {
    this->set_shape_addr(shape);
  }
  ASC_BUILTIN uint64_t GetDim() const { return this->get_dim(); }
  ASC_BUILTIN uint64_t GetIndex() const { return this->get_index(); }
  ASC_BUILTIN T *GetDataPtr() const { return this->get_data_ptr(); }

  ASC_BUILTIN uint64_t GetShape(int64_t axis) const {
    return this->get_shape(axis);
  }

  /// The vendor's code counts the size of the result in bytes.
  ASC_BUILTIN GlobalTensor<T> GetDataObj() const {
    const asc::GlobalTensor<T> elements = this->get_data_obj();
    return asc::GlobalTensor<T>(elements.get_phy_addr(),
                                asc::detail::bytesOf<T>(elements.get_size()));
  }
};

class ListTensorDesc : public asc::ListTensorDesc {
public:
  ListTensorDesc() = default;

  ASC_BUILTIN ListTensorDesc(const void *data, int64_t length = kUnknown,
                             int64_t shapeSize = kUnknown)
      : asc::ListTensorDesc(data, length, shapeSize) {}

  ASC_BUILTIN void Init(const void *data, int64_t length = kUnknown,
                        int64_t shapeSize = kUnknown) {
    init(data, length, shapeSize);
  }

  ASC_BUILTIN uint32_t GetSize() const {
    return static_cast<uint32_t>(get_size());
  }

  template <class T>
  ASC_BUILTIN T *GetDataPtr(int64_t index) const {
    return get_data_ptr<T>(index);
  }

  template <class T>
  ASC_BUILTIN void GetDesc(TensorDesc<T> &desc, int64_t index) const {
    get_desc(desc, index);
  }
};

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_LIST_TENSOR_H
